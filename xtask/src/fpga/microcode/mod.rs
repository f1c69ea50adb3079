//! Generates the ROMs of the co-processor from `sike-curve`'s formulas.
//!
//! A `formula` is recorded as a `graph`, and several together are `schedule`d into a block of
//! microcode. A `walk` is `plan`ned as a series of such blocks. The `isogenies` of each operation
//! become part of a program for the `controller`, or tables for the `firmware`.

mod assembler;
mod controller;
mod encoding;
mod firmware;
mod formula;
mod graph;
mod isogenies;
mod layout;
mod library;
mod machine;
mod plan;
mod recorder;
mod schedule;
mod walk;

pub(crate) use machine::Machine;

use encoding::{CONSTANT_BYTES, Command};
use layout::Layout;
use library::Library;
use sike_kem::{SikeP434, SikeP503, SikeP610, SikeP751};
use std::ops::Range;

/// By the set's number.
const LAYOUTS: [fn(&mut Vec<u8>, usize) -> Layout; 4] = [
    Layout::new::<SikeP434>,
    Layout::new::<SikeP503>,
    Layout::new::<SikeP610>,
    Layout::new::<SikeP751>,
];

/// The contents of one ROM.
pub(super) struct Image {
    pub(super) name: &'static str,
    pub(super) words: Vec<u64>,
    pub(super) size: usize,
}

/// The ROMs of a configuration with the SIKE controller, for the sets with these numbers.
pub(super) fn for_controller(machine: Machine, sets: Range<usize>) -> Vec<Image> {
    let (mut library, mut constants) = (Library::new(machine), Vec::new());
    // The controller starts at 4·set + operation.
    let mut commands = vec![Command::Stop; 4 * LAYOUTS.len()];
    for set in sets {
        let layout = LAYOUTS[set](&mut constants, machine.montgomery_bits);
        for (operation, program) in (1..).zip(controller::programs(&mut library, &layout)) {
            commands[4 * set + operation] = Command::Jump(commands.len());
            commands.extend(program);
        }
    }
    let mut images = shared_images(library, &constants);
    let words = commands.into_iter().map(Command::encode).collect();
    images.push(Image { name: "program.hex", words, size: machine.program_words });
    images
}

/// The ROMs of the RISC-V configuration's co-processor, and the source of the firmware's tables.
pub(super) fn for_firmware() -> (Vec<Image>, String) {
    let machine = Machine::UNCONVENTIONAL;
    let (mut library, mut constants) = (Library::new(machine), Vec::new());
    let layouts = LAYOUTS.map(|layout| layout(&mut constants, machine.montgomery_bits));
    let source = firmware::source(&mut library, &layouts, &constants);
    (shared_images(library, &constants), source)
}

fn shared_images(library: Library, constants: &[u8]) -> Vec<Image> {
    let constants = constants.iter().map(|&byte| byte.into()).collect();
    vec![
        Image { name: "microcode.hex", words: library.rom, size: library.machine.microcode_words },
        Image { name: "constants.hex", words: constants, size: CONSTANT_BYTES },
    ]
}
