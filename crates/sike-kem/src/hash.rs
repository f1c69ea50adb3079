//! The three hash functions of the KEM.

use crate::params::{ParameterSet, Version};
use cshake::{CShake256, digest::CustomizedInit};
use shake::{ExtendableOutput, Shake256};

/// The functions that the specification calls G, H and F, by their round-1 customisation.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Scalar = 0,
    SharedSecret = 1,
    Mask = 2,
}

/// Fills `output` with the hash of the concatenated `parts`.
#[inline(never)]
pub(crate) fn hash<S: ParameterSet>(purpose: Purpose, parts: &[&[u8]], output: &mut [u8]) {
    match S::VERSION {
        Version::Final => absorb(Shake256::default(), parts, output),
        Version::Round1 => absorb(CShake256::new_customized(&[purpose as u8, 0]), parts, output),
    }
}

fn absorb(mut hasher: impl ExtendableOutput, parts: &[&[u8]], output: &mut [u8]) {
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize_xof_into(output);
}
