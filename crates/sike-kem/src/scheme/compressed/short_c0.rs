//! Bob's key in compressed SIDH: a c0 whose residues are divided by a₀ or b₀, which is left out.

use super::fields::{decode_residues_vartime, encode_residues};
use super::public_key::BY_SECOND;
use crate::error::Error;
use sike_compress::Modulus;

/// The room for a c0, whose length generic code cannot name.
pub(super) const MAX_C0_BYTES: usize = 378;

/// Writes the key of a c0 that was computed here over zeros.
pub(super) fn shorten_vartime(modulus: &Modulus, c0: &[u8], key: &mut [u8]) {
    let mut residues = [Modulus::ZERO; 4];
    let curve_and_hints = decode_residues_vartime(modulus, c0, &mut residues).ok();
    let curve_and_hints = curve_and_hints.expect("computed residues are reduced");
    let [a0, b0, a1, b1] = residues;
    let (divisor, other, flag) =
        if modulus.is_unit_vartime(&a0) { (a0, b0, 0) } else { (b0, a0, BY_SECOND) };
    let inverse = modulus.invert(&divisor);
    let ratios = [other, a1, b1].map(|residue| modulus.mul(&residue, &inverse));
    let rest = &mut encode_residues(modulus, &ratios, key)[..curve_and_hints.len()];
    rest.copy_from_slice(curve_and_hints);
    rest[rest.len() - 2] |= flag;
}

/// Writes a c0 with the ratios of a key.
pub(super) fn expand_vartime(modulus: &Modulus, key: &[u8], c0: &mut [u8]) -> Result<(), Error> {
    let mut ratios = [Modulus::ZERO; 3];
    let rest = decode_residues_vartime(modulus, key, &mut ratios)?;
    let [other, a1, b1] = ratios;
    let length = c0.len() - 4 * modulus.bits().div_ceil(8);
    // What follows the third hint is not read, because Microsoft's library does not write it.
    let (class, third_hint) = (rest[length - 2], rest[length]);
    if third_hint != 0 {
        return Err(Error::InvalidHint);
    }
    let [a0, b0] =
        if class & BY_SECOND == 0 { [Modulus::ONE, other] } else { [other, Modulus::ONE] };
    let curve_and_hints = encode_residues(modulus, &[a0, b0, a1, b1], c0);
    curve_and_hints.copy_from_slice(&rest[..length]);
    curve_and_hints[length - 2] &= !BY_SECOND;
    Ok(())
}
