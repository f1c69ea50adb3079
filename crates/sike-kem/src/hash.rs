//! The three hash functions of the KEM.

use cshake::{CShake256, digest::CustomizedInit};
use shake::{ExtendableOutput, Shake256};

/// The functions that the specification calls G, H and F, by their round-1 customisation.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Scalar = 0,
    SharedSecret = 1,
    Mask = 2,
}

/// Fills `output` with the hash of the concatenated `parts`. A program links only those of its sets.
pub(crate) type Hash = fn(Purpose, parts: &[&[u8]], output: &mut [u8]);

pub(crate) fn final_version(_: Purpose, parts: &[&[u8]], output: &mut [u8]) {
    absorb(Shake256::default(), parts, output);
}

pub(crate) fn round_1(purpose: Purpose, parts: &[&[u8]], output: &mut [u8]) {
    absorb(CShake256::new_customized(&[purpose as u8, 0]), parts, output);
}

fn absorb(mut hasher: impl ExtendableOutput, parts: &[&[u8]], output: &mut [u8]) {
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize_xof_into(output);
}
