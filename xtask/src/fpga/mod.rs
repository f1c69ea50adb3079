//! The co-processor in hw/: its microcode, simulation, tests and synthesis.

#[cfg(unix)]
pub(crate) mod checks;
mod configuration;
pub(crate) mod lint;
mod microcode;
mod riscv;
mod simulator;
pub(crate) mod synthesis;
#[cfg(unix)]
pub(crate) mod terminal;
pub(crate) mod units;
mod verilator;
mod waveform;

use configuration::Configuration;
pub(crate) use configuration::Design;

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

fn hardware_directory() -> PathBuf {
    crate::workspace_root().join("hw")
}

/// Where everything that is built from hw/ goes.
fn output_directory() -> PathBuf {
    crate::workspace_root().join("target/fpga")
}

/// The files that a list such as `rtl/core.f` names. All paths are relative to hw/.
fn listed_sources(list: &str) -> Result<Vec<PathBuf>> {
    let path = hardware_directory().join(list);
    let text = std::fs::read_to_string(&path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let names = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with("//"));
    Ok(names.map(|name| hardware_directory().join(name)).collect())
}

/// Leaves an unchanged file alone: a simulation may be reading it, and a build goes by its date.
fn update_file(path: &Path, text: &str) -> Result<()> {
    if std::fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

#[derive(clap::Subcommand)]
pub(crate) enum Task {
    /// Simulate the co-processor behind a pseudo-terminal, whose path is the first line of output
    #[cfg(unix)]
    FpgaSim(Design),
    /// Check the simulated co-processor through its UART and PCIe, and print its cycles
    #[cfg(unix)]
    FpgaTest(checks::Options),
    /// Write the co-processor's ROM images, and print their folder
    FpgaRom(Design),
    /// Compare the co-processor's multiplier, adder and SHAKE256 with software
    FpgaUnits(Design),
    /// Run Verilator's -Wall on every top module and configuration
    FpgaLint,
    /// Synthesise the co-processor for the 7 series with Yosys, and report its area and cell delay
    FpgaSynth(Design),
    /// Run the RISC-V co-design on official records and rejected ciphertexts
    #[cfg(unix)]
    RiscvSim {
        /// Only this parameter set, such as SIKEp434
        #[arg(long, value_name = "S")]
        set: Option<String>,
    },
}

pub(crate) fn run(task: Task) -> Result<()> {
    match task {
        #[cfg(unix)]
        Task::FpgaSim(design) => terminal::serve(&design),
        #[cfg(unix)]
        Task::FpgaTest(options) => checks::run(&options),
        Task::FpgaRom(design) => {
            design.configuration()?.write_roms().map(|folder| println!("{}", folder.display()))
        }
        Task::FpgaUnits(design) => units::run(&design),
        Task::FpgaLint => lint::run(),
        Task::FpgaSynth(design) => synthesis::run(&design),
        #[cfg(unix)]
        Task::RiscvSim { set } => checks::run(&Design::riscv(set).into()),
    }
}
