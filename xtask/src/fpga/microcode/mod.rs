//! Generates the ROMs of the co-processor from `sike-curve`'s formulas.
//!
//! A `formula` is recorded as a `graph`, and several together are `schedule`d into a block of
//! microcode. A `walk` is `plan`ned as a series of such blocks, which the `kem` programs call.

mod assembler;
mod encoding;
mod formula;
mod graph;
mod kem;
mod layout;
mod library;
mod plan;
mod recorder;
mod schedule;
mod walk;

use anyhow::{Context, Result, ensure};
use encoding::{CONSTANT_BYTES, Command, MICROCODE_WORDS, PROGRAM_WORDS};
use kem::Program;
use layout::Layout;
use library::Library;
use schedule::Pipelines;
use sike_kem::{SikeP434, SikeP503, SikeP610, SikeP751};
use std::fs;
use std::path::{Path, PathBuf};

/// As hw/rtl/core/datapath.sv has them.
const PIPELINES: Pipelines = Pipelines { sum_latency: 6, product_latency: 30, product_interval: 3 };

/// Writes the three images, and returns their folder.
pub(crate) fn write_roms() -> Result<PathBuf> {
    let mut constants = Vec::new();
    let layouts = [
        Layout::new::<SikeP434>(&mut constants),
        Layout::new::<SikeP503>(&mut constants),
        Layout::new::<SikeP610>(&mut constants),
        Layout::new::<SikeP751>(&mut constants),
    ];

    let mut library = Library::new(PIPELINES);
    // The controller starts at 4·set + operation.
    let mut commands = vec![Command::Stop; 4 * layouts.len()];
    for (set, layout) in layouts.iter().enumerate() {
        let programs = [
            Program::new(&mut library, layout).key_generation(),
            Program::new(&mut library, layout).encapsulation(),
            Program::new(&mut library, layout).decapsulation(),
        ];
        for (operation, program) in (1..).zip(programs) {
            commands[4 * set + operation] = Command::Jump(commands.len());
            commands.extend(program);
        }
    }

    let directory = super::output_directory().join("rom");
    fs::create_dir_all(&directory)?;
    let program = commands.into_iter().map(Command::encode).collect();
    let constants = constants.into_iter().map(u64::from).collect();
    write_image(&directory.join("microcode.hex"), library.rom, MICROCODE_WORDS)?;
    write_image(&directory.join("program.hex"), program, PROGRAM_WORDS)?;
    write_image(&directory.join("constants.hex"), constants, CONSTANT_BYTES)?;
    Ok(directory)
}

fn write_image(path: &Path, mut words: Vec<u64>, size: usize) -> Result<()> {
    ensure!(words.len() <= size, "{} needs {} words of {size}", path.display(), words.len());
    words.resize(size, 0);
    let text: String = words.iter().map(|word| format!("{word:x}\n")).collect();
    // A running simulation may be reading it.
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
