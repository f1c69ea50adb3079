//! The parts of the RISC-V co-design that are not RTL of ours: the core, and the firmware.

use super::microcode::Image;
use super::{Configuration, hardware_directory, output_directory, update_file};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const TARGET: &str = "riscv32i-unknown-none-elf";
/// As hw/rtl/riscv/shared_memory.sv has it.
const FIRMWARE_WORDS: usize = 49152;

/// Installs the pinned package of PicoRV32 under target/, and returns the core's source.
pub(super) fn core() -> Result<PathBuf> {
    let directory = output_directory().join("packages");
    let source = directory.join("pythondata_cpu_picorv32/verilog/picorv32.v");
    if !source.exists() {
        let mut pip = Command::new("python3");
        pip.args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-deps",
            "--no-compile",
            "--require-hashes",
        ])
        .args(["--disable-pip-version-check", "--root-user-action=ignore", "--target"])
        .arg(&directory)
        .arg("--requirement")
        .arg(hardware_directory().join("rtl/riscv/requirements.txt"));
        sike_process::output(&mut pip)?;
    }
    Ok(source)
}

/// Builds firmware/riscv around the generated schedule.
pub(super) fn firmware(schedule: &str) -> Result<Image> {
    let directory = Configuration::RiscV.directory()?;
    update_file(&directory.join("schedule.rs"), schedule)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(crate::workspace_root().join("firmware/riscv"))
        .args(["build", "--quiet", "--locked", "--release", "--target-dir"])
        .arg(&directory);
    sike_process::output(&mut cargo)?;

    let mut bytes = fs::read(directory.join(TARGET).join("release/sike-riscv"))?;
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).into()).collect();
    Ok(Image { name: "firmware.hex", words, size: FIRMWARE_WORDS })
}
