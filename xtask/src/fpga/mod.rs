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
