//! What keys and ciphertexts share: residues, then the curve's A, then hint bytes.

use crate::scheme::encoding;
use crate::{declassify, error::Error};
use sike_compress::{Modulus, Residue, is_odd};
use sike_curve::Curve;
use sike_fp::{Arithmetic, Field, Fp2, Prime};
use subtle::{Choice, ConditionallySelectable};

/// Reads `residues`, checks them and that the curve is smooth, and returns its A and the hints.
#[inline(never)]
pub(super) fn decode_vartime<'a, P: Prime, B: Arithmetic<P>>(
    backend: B,
    modulus: &Modulus,
    bytes: &'a [u8],
    residues: &mut [Residue],
) -> Result<(Fp2<P, B>, &'a [u8]), Error> {
    let rest = decode_residues_vartime(modulus, bytes, residues)?;
    let a = encoding::decode(backend, rest, 0)?;
    if a * a == Fp2::from_u64(backend, 4, 0) {
        return Err(Error::SingularCurve);
    }
    Ok((a, &rest[Fp2::<P, B>::BYTES..]))
}

pub(super) fn decode_residues_vartime<'a>(
    modulus: &Modulus,
    mut bytes: &'a [u8],
    residues: &mut [Residue],
) -> Result<&'a [u8], Error> {
    for residue in residues {
        let (field, rest) = bytes.split_at(modulus.bits().div_ceil(8));
        (*residue, bytes) = (modulus.decode_vartime(field).ok_or(Error::ResidueOutOfRange)?, rest);
    }
    Ok(bytes)
}

/// Fills `bytes`.
pub(super) fn encode<P: Prime, B: Arithmetic<P>>(
    modulus: &Modulus,
    residues: &[Residue],
    a: &Fp2<P, B>,
    hints: &[u8],
    bytes: &mut [u8],
) {
    let rest = encode_residues(modulus, residues, bytes);
    encoding::encode(a, rest);
    rest[Fp2::<P, B>::BYTES..].copy_from_slice(hints);
}

pub(super) fn encode_residues<'a>(
    modulus: &Modulus,
    residues: &[Residue],
    mut bytes: &'a mut [u8],
) -> &'a mut [u8] {
    for residue in residues {
        let (field, rest) = bytes.split_at_mut(modulus.bits().div_ceil(8));
        field.iter_mut().zip(residue.bytes()).for_each(|(slot, byte)| *slot = byte);
        bytes = rest;
    }
    bytes
}

/// An element that its caller has a reason to call public. Reducing it below p hides which of its
/// two representatives the secret computation gave.
#[inline(never)]
pub(super) fn publish<P: Prime, B: Arithmetic<P>>(backend: B, value: &Fp2<P, B>) -> Fp2<P, B> {
    Fp2::from_montgomery(backend, declassify::value(value.to_montgomery()))
}

/// A sign of a point, from its pairing values: negating the point changes it.
pub(super) fn sign_of<P: Prime, B: Arithmetic<P>>(values: &[Fp2<P, B>; 2]) -> Choice {
    is_odd(&Fp2::new(values[0].imaginary(), values[1].imaginary()))
}

/// Turns the pairing values of a point into those of its negative, if `flip` is set.
#[inline(never)]
pub(super) fn negate_point_if<P: Prime, B: Arithmetic<P>>(
    values: &mut [Fp2<P, B>; 2],
    flip: Choice,
) {
    for value in values {
        value.conditional_assign(&Fp2::new(value.real(), -value.imaginary()), flip);
    }
}

/// The A of the curve at the end of a walk.
#[inline(never)]
pub(super) fn published_coefficient<P: Prime, B: Arithmetic<P>>(
    backend: B,
    curve: &Curve<Fp2<P, B>>,
) -> Fp2<P, B> {
    let a24 = curve.a24().to_affine();
    let half = a24 + a24 - a24.one();
    // Public: A is part of the key or the ciphertext.
    publish(backend, &(half + half))
}
