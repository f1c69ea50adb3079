//! Compiles `sike-curve`'s formulas into the ROMs of the co-processor. **SIKE is broken.**
//!
//! A `formula` is recorded as a `graph`, and several together are `schedule`d into a block of
//! microcode. A `walk` is `plan`ned as a series of such blocks. The `isogenies` of each operation
//! become part of a program for the `controller`, or tables for the `firmware`. The RTL and the
//! firmware get their instruction `formats` from here too.

mod assembler;
mod controller;
mod encoding;
mod firmware;
mod formats;
mod formula;
mod graph;
mod image;
mod isogenies;
mod layout;
mod library;
mod machine;
#[cfg(test)]
mod model;
mod plan;
mod recorder;
mod schedule;
mod walk;

pub use formats::{firmware_formats, verilog_package};
pub use image::{Image, Overflow};
pub use machine::Machine;

use encoding::Command;
use formats::isa::CONSTANT_BYTES;
use layout::Layout;
use library::Library;
use sike_device::registers::SET_NAMES;
use std::ops::Range;

/// The controller starts at this many words for each set's number, plus the operation's number.
const ENTRIES_PER_SET: usize = 4;

/// The ROMs of a configuration with the SIKE controller, for the sets with these numbers.
///
/// # Panics
///
/// If a device has no set with one of the numbers.
pub fn for_controller(machine: Machine, sets: Range<usize>) -> Vec<Image> {
    let (mut library, mut constants) = (Library::new(machine), Vec::new());
    let mut commands = vec![Command::Stop; ENTRIES_PER_SET * SET_NAMES.len()];
    for set in sets {
        let layout = Layout::of_set(set, &mut constants, machine.montgomery_bits);
        for (operation, program) in (1..).zip(controller::programs(&mut library, &layout)) {
            commands[ENTRIES_PER_SET * set + operation] = Command::Jump(commands.len());
            commands.extend(program);
        }
    }
    let mut images = shared_images(library, &constants);
    let words = commands.into_iter().map(Command::encode).collect();
    images.push(Image::new("program.hex", words, machine.program_words));
    images
}

/// The ROMs of the RISC-V configuration's co-processor, and the source of the firmware's tables.
pub fn for_firmware() -> (Vec<Image>, String) {
    let machine = Machine::UNCONVENTIONAL;
    let (mut library, mut constants) = (Library::new(machine), Vec::new());
    let layouts: Vec<_> = (0..SET_NAMES.len())
        .map(|set| Layout::of_set(set, &mut constants, machine.montgomery_bits))
        .collect();
    let source = firmware::source(&mut library, &layouts, &constants);
    (shared_images(library, &constants), source)
}

fn shared_images(library: Library, constants: &[u8]) -> Vec<Image> {
    let constants = constants.iter().map(|&byte| byte.into()).collect();
    vec![
        Image::new("microcode.hex", library.rom, library.machine.microcode_words),
        Image::new("constants.hex", constants, CONSTANT_BYTES),
    ]
}
