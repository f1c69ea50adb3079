//! The parts of the RISC-V co-design that are not RTL of ours: the core, and the firmware.

use crate::files::workspace_root;
use crate::{Configuration, python};
use anyhow::Result;
use sike_microcode::Image;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const TARGET: &str = "riscv32i-unknown-none-elf";
/// As hw/rtl/riscv/shared_memory.sv has it.
const FIRMWARE_WORDS: usize = 49152;

/// Installs the pinned package of PicoRV32, and returns the core's source.
pub(crate) fn core() -> Result<PathBuf> {
    Ok(python::install("rtl/riscv")?.join("pythondata_cpu_picorv32/verilog/picorv32.v"))
}

/// Builds firmware/riscv.
pub(crate) fn firmware() -> Result<Image> {
    let directory = Configuration::RiscV.directory()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(workspace_root().join("firmware/riscv"))
        .args(["build", "--quiet", "--locked", "--release", "--target-dir"])
        .arg(&directory);
    sike_process::output(&mut cargo)?;

    let mut bytes = fs::read(directory.join(TARGET).join("release/sike-riscv"))?;
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).into()).collect();
    Ok(Image::new("firmware.hex", words, FIRMWARE_WORDS))
}
