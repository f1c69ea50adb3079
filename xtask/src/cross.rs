//! Builds for Linux on another architecture, and runs the tests there under QEMU.

use anyhow::{Context, Result, ensure};
use sike_process::{output, run};
use std::{env, process::Command};

/// A Linux target with Debian's cross tools.
pub(crate) struct Target {
    pub(crate) triple: &'static str,
    /// The short name, which is also the estimator's.
    pub(crate) name: &'static str,
    /// Every back end that the emulated CPU must offer.
    pub(crate) backends: &'static [&'static str],
    gnu_triple: &'static str,
    qemu: &'static str,
}

impl Target {
    pub(crate) const AARCH64: Self = Self {
        triple: "aarch64-unknown-linux-gnu",
        name: "aarch64",
        backends: &["portable", "a64", "a64-asimd"],
        gnu_triple: "aarch64-linux-gnu",
        qemu: "qemu-aarch64 -cpu cortex-a72",
    };

    pub(crate) const ARMV7: Self = Self {
        triple: "armv7-unknown-linux-gnueabihf",
        name: "armv7",
        backends: &["portable", "neon"],
        gnu_triple: "arm-linux-gnueabihf",
        qemu: "qemu-arm -cpu cortex-a15",
    };

    /// The big-endian target.
    pub(crate) const S390X: Self = Self {
        triple: "s390x-unknown-linux-gnu",
        name: "s390x",
        backends: &["portable"],
        gnu_triple: "s390x-linux-gnu",
        qemu: "qemu-s390x",
    };

    /// The target with this triple or short name.
    pub(crate) fn named(name: &str) -> Result<Self> {
        let targets = [Self::AARCH64, Self::ARMV7, Self::S390X];
        let triples = targets.each_ref().map(|target| target.triple).join(", ");
        let found = targets.into_iter().find(|target| [target.triple, target.name].contains(&name));
        found.with_context(|| format!("{name} is not {triples} or a Cortex-M target"))
    }

    /// The command line that runs a program, without the program.
    pub(crate) fn runner(&self) -> String {
        format!("{} -L /usr/{}", self.qemu, self.gnu_triple)
    }

    /// The C compiler, which also links.
    pub(crate) fn compiler(&self) -> String {
        format!("{}-gcc", self.gnu_triple)
    }

    /// A Cargo command for this target. A linker or runner in the environment is kept.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(crate::workspace_root()).args([subcommand, "--target", self.triple]);
        let prefix = format!("CARGO_TARGET_{}", self.triple.to_uppercase().replace('-', "_"));
        default_env(&mut cargo, &format!("{prefix}_LINKER"), &self.compiler());
        default_env(&mut cargo, &format!("{prefix}_RUNNER"), &self.runner());
        cargo
    }
}

fn default_env(command: &mut Command, name: &str, value: &str) {
    if env::var_os(name).is_none() {
        command.env(name, value);
    }
}

/// Runs the test suite, or the tests that match `filters`, on every back end of the target.
pub(crate) fn test(triple: &str, filters: &[String]) -> Result<()> {
    let target = Target::named(triple)?;
    // The test harness succeeds when a filter matches nothing, as after a test is renamed.
    let list = output(suite(&target, filters).arg("--list"))?;
    let names: Vec<&str> = list.lines().filter_map(|line| line.strip_suffix(": test")).collect();
    ensure!(!names.is_empty(), "the suite has no test for {triple}");
    for filter in filters {
        ensure!(names.iter().any(|name| name.contains(filter)), "no test's name contains {filter}");
    }
    run(suite(&target, filters).args(filters))
}

/// The command of a suite that has the tests for `filters`, ready for the harness's arguments.
fn suite(target: &Target, filters: &[String]) -> Command {
    let mut cargo = target.cargo("test");
    default_env(&mut cargo, "SIKE_RECORDS", "1");
    default_env(&mut cargo, "SIKE_BACKENDS", &target.backends.join(" "));
    cargo.args(["--profile", "emulated", "--package", "sike-workspace", "--test", "suite"]);
    let is_of_back_ends = |filter: &String| {
        ["answers::", "backends::", "field::"].iter().any(|module| filter.starts_with(module))
    };
    if !filters.is_empty() && filters.iter().all(is_of_back_ends) {
        cargo.args(["--features", "back-end-tests-only"]);
    }
    cargo.arg("--");
    cargo
}
