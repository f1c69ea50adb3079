//! Turns SystemVerilog and a C++ harness into a program.

use super::{Configuration, hardware_directory};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

/// One top module and the C++ that drives it. Relative paths start at hw/.
#[derive(Clone, Copy, Debug)]
pub(super) struct Model<'a> {
    pub(super) configuration: Configuration,
    /// The harness includes `V<top>.h`.
    pub(super) top: &'a str,
    /// Those beside the configuration's own. Packages come before their users.
    pub(super) sources: &'a [PathBuf],
    pub(super) harness: &'a str,
    /// Values for the top's parameters, as SystemVerilog literals: a string needs its quotes.
    pub(super) parameters: &'a [(&'a str, String)],
}

impl Model<'_> {
    /// Builds what is out of date, and returns the program's path. Prints nothing on stdout.
    pub(super) fn build(&self) -> Result<PathBuf> {
        let directory = self.configuration.directory()?.join(self.top);
        fs::create_dir_all(&directory)?;
        let lock = File::create(directory.join("lock"))?;
        lock.lock().context("cannot wait for another build of the same model")?;

        let mut verilator = Command::new("verilator");
        verilator
            .args(["--cc", "--exe", "-O3", "--x-assign", "fast"])
            // Other versions have other warnings. CI lints the designs separately.
            .args(["-Wall", "-Wno-fatal"])
            // Every file parses Verilator's headers again, so few large ones build fastest.
            .args(["--output-split", "200000", "--output-split-cfuncs", "2000"])
            .args(["--top-module", self.top, "-o", self.top, "--Mdir"])
            .arg(&directory)
            .args(self.parameters.iter().map(|(name, value)| format!("-G{name}={value}")))
            .args(self.configuration.verilator_arguments()?)
            .args(self.sources.iter().map(|source| hardware_directory().join(source)))
            .arg(hardware_directory().join(self.harness));
        sike_process::output(&mut verilator)?;

        let mut make = Command::new("make");
        make.current_dir(&directory)
            .arg(format!("--file=V{}.mk", self.top))
            .arg(format!("--jobs={}", std::thread::available_parallelism()?))
            .args(["VM_PARALLEL_BUILDS=1", "OPT_FAST=-O2", "OPT_GLOBAL=-O0"]);
        sike_process::output(&mut make)?;
        Ok(directory.join(self.top))
    }
}
