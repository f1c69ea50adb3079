//! Builds the programs of xtask/bochs, and runs them on this CPU or an emulated one.

use super::bochs::{self, Cpu};
use anyhow::{Context, Result};
use sike_process::{output_for_input, run};
use std::io::{Seek, Write};
use std::{fmt, path::PathBuf, process::Command};

/// Not a bare-metal target, on which `cpufeatures` would detect nothing.
const TRIPLE: &str = "x86_64-unknown-linux-gnu";

/// A back end that the programs can be built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Backend {
    Ifma,
    Adx,
}

impl Backend {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Ifma => "ifma",
            Self::Adx => "adx",
        }
    }
}

/// Where a program runs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Machine {
    Native,
    Bochs(Cpu),
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Native => f.write_str("this CPU"),
            Self::Bochs(Cpu { model, without, xcr0 }) => {
                let without = without.map(|name| format!(" without {name}")).unwrap_or_default();
                write!(f, "Bochs's {model}{without} (XCR0 = {xcr0:#x})")
            }
        }
    }
}

pub(super) struct Program {
    path: PathBuf,
    backend: Backend,
}

impl Program {
    pub(super) fn build(name: &str, backend: Backend) -> Result<Self> {
        let target_dir = crate::workspace_root().join("target/bochs");
        run(Command::new(env!("CARGO"))
            .current_dir(crate::workspace_root().join("xtask/bochs"))
            .args(["build", "--quiet", "--locked", "--release", "--target", TRIPLE, "--bin", name])
            .args((backend == Backend::Adx).then_some("--features=adx"))
            .env("CARGO_TARGET_DIR", &target_dir)
            // This also overrides a user's `target-cpu`, which would turn detection into a constant.
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+crt-static"))?;
        Ok(Self { path: target_dir.join(TRIPLE).join("release").join(name), backend })
    }

    /// What the program prints for this standard input. It must succeed.
    pub(super) fn output(&self, machine: Machine, input: &str) -> Result<String> {
        match machine {
            Machine::Bochs(cpu) => bochs::output(cpu, &self.path, input),
            Machine::Native => {
                let mut file = tempfile::tempfile()?;
                file.write_all(input.as_bytes())?;
                file.rewind()?;
                output_for_input(&mut Command::new(&self.path), file)
            }
        }
    }

    /// The answers to some lines of requests, from a program that first names its back end.
    pub(super) fn ask(&self, machine: Machine, requests: &str) -> Result<String> {
        let (output, name) = (self.output(machine, requests)?, self.backend.name());
        let answers = output.strip_prefix(&format!("{name}\n"));
        Ok(answers.with_context(|| format!("the back end is not {name}:\n{output}"))?.to_owned())
    }
}
