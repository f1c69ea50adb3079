//! Has the co-processor's compiler write the firmware's tables and instruction formats.

use sike_device::registers::SET_NAMES;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let directory = PathBuf::from(std::env::var("OUT_DIR")?);
    let (_roms, schedule) = sike_microcode::for_firmware();
    std::fs::write(directory.join("schedule.rs"), schedule)?;
    std::fs::write(directory.join("formats.rs"), sike_microcode::firmware_formats())?;
    std::fs::write(directory.join("sets.rs"), sets())?;
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}

/// A call of `with_device_sets!`, with the type and the number of each set, from the last to the first.
fn sets() -> String {
    let row = |(number, name): (usize, &&str)| {
        format!("sike_kem::{} = {number}", name.replacen("SIKEp", "SikeP", 1))
    };
    let rows: Vec<_> = SET_NAMES.iter().enumerate().rev().map(row).collect();
    format!("with_device_sets!({});\n", rows.join(", "))
}
