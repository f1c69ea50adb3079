//! Builds for ARM Linux on another machine, and runs the tests there under QEMU.

use anyhow::{Context, Result, bail, ensure};
use std::{env, process::Command};

/// An ARM Linux target with Debian's cross tools.
pub(crate) struct Target {
    pub(crate) triple: &'static str,
    /// The short name, which is also the estimator's.
    pub(crate) name: &'static str,
    /// Every back end that the emulated CPU must offer.
    pub(crate) backends: &'static [&'static str],
    gnu_triple: &'static str,
    qemu: &'static str,
}

const AARCH64: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    name: "aarch64",
    backends: &["portable", "a64", "a64-asimd"],
    gnu_triple: "aarch64-linux-gnu",
    qemu: "qemu-aarch64 -cpu cortex-a72",
};

const ARMV7: Target = Target {
    triple: "armv7-unknown-linux-gnueabihf",
    name: "armv7",
    backends: &["portable", "neon"],
    gnu_triple: "arm-linux-gnueabihf",
    qemu: "qemu-arm -cpu cortex-a15",
};

impl Target {
    /// The target with this triple or short name.
    pub(crate) fn named(name: &str) -> Result<Self> {
        match [AARCH64, ARMV7]
            .into_iter()
            .find(|target| [target.triple, target.name].contains(&name))
        {
            Some(target) => Ok(target),
            None => {
                bail!("{name} is not {}, {} or a Cortex-M target", AARCH64.triple, ARMV7.triple)
            }
        }
    }

    /// A Cargo command for this target. A linker or runner in the environment is kept.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(crate::workspace_root()).args([subcommand, "--target", self.triple]);
        let prefix = format!("CARGO_TARGET_{}", self.triple.to_uppercase().replace('-', "_"));
        default_env(&mut cargo, &format!("{prefix}_LINKER"), &format!("{}-gcc", self.gnu_triple));
        let runner = format!("{} -L /usr/{}", self.qemu, self.gnu_triple);
        default_env(&mut cargo, &format!("{prefix}_RUNNER"), &runner);
        cargo
    }
}

fn default_env(command: &mut Command, name: &str, value: &str) {
    if env::var_os(name).is_none() {
        command.env(name, value);
    }
}

/// Runs `command` to a successful end.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status}); docs/arm.md lists the tools needed");
    Ok(())
}

/// Runs the test suite, or the tests that match `filters`, on every back end of the target.
pub(crate) fn test(triple: &str, filters: &[String]) -> Result<()> {
    let target = Target::named(triple)?;
    let mut cargo = target.cargo("test");
    default_env(&mut cargo, "SIKE_RECORDS", "1");
    default_env(&mut cargo, "SIKE_BACKENDS", &target.backends.join(" "));
    cargo.args(["--profile", "emulated", "--package", "sike-workspace", "--test", "suite"]);
    run(cargo.arg("--").args(filters))
}
