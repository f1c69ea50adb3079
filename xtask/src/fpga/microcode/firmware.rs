//! The routines of the RISC-V firmware, as Rust for firmware/riscv/src/schedule.rs to include.

use super::assembler::{Call, Feed, Step};
use super::isogenies::Isogenies;
use super::layout::{CONSTANTS, INVARIANT, Layout, RECODED};
use super::library::Library;
use std::array;

pub(super) fn source(library: &mut Library, layouts: &[Layout], constants: &[u8]) -> String {
    let schedules: String =
        layouts.iter().map(|layout| schedule(library, layout, constants)).collect();
    format!(
        "pub(crate) const INVARIANT: u16 = {INVARIANT};\n\
         pub(crate) const RECODED: u16 = {RECODED};\n\
         pub(crate) static SCHEDULES: [Schedule; {}] = [\n{schedules}];\n",
        layouts.len()
    )
}

fn schedule(library: &mut Library, layout: &Layout, constants: &[u8]) -> String {
    let public_key = routine(&Isogenies::new(library, layout).public_key());
    let encryption = routine(&Isogenies::new(library, layout).encrypt());
    let [validation, decryption, confirmation] =
        Isogenies::new(library, layout).decrypt().map(|steps| routine(&steps));
    // An inversion takes one step more than p has bits.
    let mut exponent = constants[layout.exponent - CONSTANTS..][..layout.fp_bytes].to_vec();
    exponent.push(0);
    format!(
        "Schedule {{ exponent: &{exponent:?},\npublic_key: {public_key},\nencryption: {encryption},\n\
         validation: {validation},\ndecryption: {decryption},\nconfirmation: {confirmation} }},\n"
    )
}

fn routine(steps: &[Step]) -> String {
    let calls: Vec<&Call> = (steps.iter())
        .filter_map(|step| if let Step::Call(call) = step { Some(call) } else { None })
        .collect();
    let groups = calls.chunk_by(|a, b| matches!((a.feed, b.feed), (Feed::Nothing, Feed::Nothing)));
    let steps = groups.map(|group| {
        let rounds = group.iter().map(|call| round(call)).collect::<Vec<_>>().join(",\n");
        match group[0].feed {
            Feed::Nothing => format!("Step::Rounds(&[{rounds}]),\n"),
            Feed::Bits { address: CONSTANTS.. } => format!("Step::Inversion({rounds}),\n"),
            Feed::Bits { .. } => format!("Step::Ladder({rounds}),\n"),
            Feed::Bytes { address, stride, descending } => format!(
                "Step::Bytes {{ round: {rounds}, cursor: {address}, stride: {stride}, step: {} }},\n",
                if descending { -1 } else { 1 }
            ),
        }
    });
    format!("&[{}]", steps.collect::<String>())
}

fn round(Call { words, windows, count, .. }: &Call) -> String {
    let [a, b, c]: [u32; 3] = array::from_fn(|word| {
        let slots = windows.iter().skip(5 * word).take(5).rev();
        slots.fold(0, |packed, slot| packed << 6 | u32::from(slot.0))
    });
    format!("Round::new([{a}, {b}, {c}], {count}, {}, {})", words.start, words.end - 1)
}
