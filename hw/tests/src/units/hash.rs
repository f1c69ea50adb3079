//! SHAKE256 on every length up to two blocks, so that the padding falls everywhere.

use super::stream;
use crate::verilator::simulate;
use anyhow::{Result, ensure};
use std::path::Path;

const RATE: usize = 136;

pub(super) fn check(program: &Path) -> Result<()> {
    let mut random = stream(b"inputs");
    let mut inputs: Vec<_> = (0..=2 * RATE + 1).map(&mut random).collect();
    inputs.extend([vec![0; RATE], vec![0xff; 5 * RATE - 1]]);
    let output_length = |input: &[u8]| 1 + 7 * input.len() % (3 * RATE);
    let lines: Vec<_> = inputs
        .iter()
        .map(|input| format!("hash {} {}", output_length(input), hex::encode(input)))
        .collect();
    for (input, answer) in inputs.iter().zip(simulate(program, &lines)?) {
        let expected = hex::encode(stream(input)(output_length(input)));
        ensure!(answer == expected, "SHAKE256 of {} bytes is wrong", input.len());
    }
    println!("ok  {} hashes", inputs.len());
    Ok(())
}
