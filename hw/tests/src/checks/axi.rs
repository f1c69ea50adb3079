//! The AXI4-Lite slave. The master in hw/sim/axi_master.h checks every handshake.

use super::raw::{self, read_word};
use crate::simulator::{Access, Simulator};
use anyhow::{Result, ensure};
use sike_device::registers::{CIPHERTEXT, IDENTITY, PUBLIC_KEY, SIKE, TOKEN, WORD_BYTES};

const OKAY: u32 = 0;
const SLVERR: u32 = 2;
/// Within the buffers of every set.
const WORDS: usize = 80;

pub(super) fn check(simulator: &mut Simulator) -> Result<()> {
    for stall_percent in [0, 20, 50, 90] {
        overlapping_accesses(simulator, stall_percent)?;
    }
    partial_words(simulator)?;
    raw::clear(simulator)
}

/// Writes one buffer while reading the other.
fn overlapping_accesses(simulator: &mut Simulator, stall_percent: u8) -> Result<()> {
    let [old, new] = [0, 100].map(|salt| raw::pattern(salt + u32::from(stall_percent), WORDS));
    simulator.write(PUBLIC_KEY, &old)?;
    let accesses = (0..).step_by(WORD_BYTES).zip(&new).flat_map(|(offset, &data)| {
        let write = Access::Write { address: CIPHERTEXT + offset, data, strobes: 0xF };
        [write, Access::Read { address: PUBLIC_KEY + offset }]
    });
    let results = simulator.axi(&accesses.collect::<Vec<_>>(), stall_percent)?;
    ensure!(results == [vec![OKAY; WORDS], old].concat(), "wrong reads at {stall_percent}% stalls");
    ensure!(simulator.read(CIPHERTEXT, WORDS)? == new, "wrong writes at {stall_percent}% stalls");
    Ok(())
}

fn partial_words(simulator: &mut Simulator) -> Result<()> {
    simulator.write(TOKEN, &[0])?;
    let partial = (0..0xF).map(|strobes| (TOKEN, strobes));
    for (address, strobes) in partial.chain((1..4).map(|offset| (TOKEN + offset, 0xF))) {
        let write = Access::Write { address, data: u32::MAX, strobes };
        ensure!(simulator.axi(&[write], 50)? == [SLVERR], "{write:x?} was not refused");
        ensure!(read_word(simulator, TOKEN)? == 0, "{write:x?} had an effect");
    }
    for offset in 1..4 {
        ensure!(read_word(simulator, IDENTITY + offset)? == SIKE, "wrong unaligned read");
    }
    Ok(())
}
