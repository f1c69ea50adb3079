//! The co-processor in hw/: simulation and tests.

#[cfg(unix)]
pub(crate) mod checks;
mod microcode;
mod simulator;
#[cfg(unix)]
pub(crate) mod terminal;
mod verilator;
mod waveform;

pub(crate) use microcode::write_roms;

use anyhow::{Context, Result};
use std::path::PathBuf;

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
