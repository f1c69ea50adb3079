//! For the checks that go below the host crate: one exchange on SIKEp434, as register words.

use crate::simulator::Simulator;
use anyhow::{Result, ensure};
use sike_device::registers::{
    CIPHERTEXT, COMMAND, IDLE, MESSAGE, Operation, PUBLIC_KEY, REJECTION_SECRET, SCALAR, STATUS,
    WINDOW_BYTES, WORD_BYTES,
};
use sike_kem::{Fastest, SikeP434, Software, kat};

pub(super) const WINDOW_WORDS: usize = WINDOW_BYTES / WORD_BYTES;
pub(super) const CLEAR: u32 = Operation::Clear.command(0);

/// The official record with this index, from software.
pub(super) fn record(index: usize) -> kat::Record<SikeP434> {
    let seed = kat::seeds().nth(index).expect("the seeds never end");
    let Ok(record) = kat::Record::compute(&mut Software(Fastest), &seed);
    record
}

/// Little-endian, with zeros to fill the last word.
pub(super) fn words(bytes: &[u8]) -> Vec<u32> {
    let word = |chunk: &[u8]| chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    bytes.chunks(WORD_BYTES).map(word).collect()
}

/// The public key and the ciphertext of a record, by address.
pub(super) fn public_inputs(record: &kat::Record<SikeP434>) -> [(u16, Vec<u32>); 2] {
    [
        (PUBLIC_KEY, words(record.key.public_key().as_ref())),
        (CIPHERTEXT, words(record.ciphertext.as_ref())),
    ]
}

/// s and k of a record, and some bytes of its seed as a message, by address.
pub(super) fn secret_inputs(record: &kat::Record<SikeP434>) -> [(u16, Vec<u32>); 3] {
    const MESSAGE_BYTES: usize = 16;
    let (rejection_secret, scalar) = record.key.seed().as_bytes().split_at(MESSAGE_BYTES);
    [
        (REJECTION_SECRET, words(rejection_secret)),
        (SCALAR, words(scalar)),
        (MESSAGE, words(&record.seed[..MESSAGE_BYTES])),
    ]
}

pub(super) fn load(simulator: &mut Simulator, inputs: &[(u16, Vec<u32>)]) -> Result<()> {
    inputs.iter().try_for_each(|(address, words)| simulator.write(*address, words))
}

pub(super) fn read_word(simulator: &mut Simulator, address: u16) -> Result<u32> {
    Ok(simulator.read(address, 1)?[0])
}

pub(super) fn expect_status(simulator: &mut Simulator, expected: u32, when: &str) -> Result<()> {
    let status = read_word(simulator, STATUS)?;
    ensure!(status == expected, "the status is {status} instead of {expected} {when}");
    Ok(())
}

pub(super) fn clear(simulator: &mut Simulator) -> Result<()> {
    simulator.write(COMMAND, &[CLEAR])?;
    simulator.finish()?;
    expect_status(simulator, IDLE, "after Clear")
}

/// Distinct words that look random.
pub(super) fn pattern(salt: u32, count: usize) -> Vec<u32> {
    (1..).take(count).map(|index: u32| (salt << 16 | index).wrapping_mul(0x9E37_79B1)).collect()
}
