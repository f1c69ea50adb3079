//! What keys and ciphertexts share: residues, then the curve's A, then hint bytes.

use crate::params::ParameterSet;
use crate::walks::{self, Element};
use crate::{Error, declassify};
use sike_compress::{Modulus, Residue};
use sike_curve::Curve;
use sike_fp::{Arithmetic, Field, Fp2};

pub(super) struct Fields<S: ParameterSet, B, const RESIDUES: usize, const HINTS: usize> {
    pub(super) residues: [Residue; RESIDUES],
    pub(super) a: Element<S, B>,
    pub(super) hints: [u8; HINTS],
}

impl<S: ParameterSet, B: Arithmetic<S::Prime>, const RESIDUES: usize, const HINTS: usize>
    Fields<S, B, RESIDUES, HINTS>
{
    /// Reads from the start of `bytes`, and checks the ranges and that the curve is smooth.
    pub(super) fn decode_vartime(
        backend: B,
        modulus: &Modulus,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let (mut residues, size) = ([Modulus::ZERO; RESIDUES], modulus.bits().div_ceil(8));
        for (i, residue) in residues.iter_mut().enumerate() {
            *residue = modulus
                .decode_vartime(&bytes[i * size..][..size])
                .ok_or(Error::ResidueOutOfRange)?;
        }
        let (a, hints) = bytes[RESIDUES * size..].split_at(Element::<S, B>::BYTES);
        let a = Fp2::from_bytes(backend, a).ok_or(Error::CoordinateOutOfRange)?;
        if a * a == Fp2::from_u64(backend, 4, 0) {
            return Err(Error::SingularCurve);
        }
        Ok(Self { residues, a, hints: core::array::from_fn(|i| hints[i]) })
    }

    /// Writes to the start of `bytes`.
    pub(super) fn encode(&self, modulus: &Modulus, bytes: &mut [u8]) {
        let (size, mut slots) = (modulus.bits().div_ceil(8), bytes.iter_mut());
        let mut write = |byte: u8| slots.next().into_iter().for_each(|slot| *slot = byte);
        self.residues.iter().for_each(|residue| residue.bytes().take(size).for_each(&mut write));
        self.a.bytes().chain(self.hints).for_each(write);
    }
}

/// An element that its caller has a reason to call public.
#[inline(never)]
pub(super) fn publish<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    value: Element<S, B>,
) -> Element<S, B> {
    let bytes: S::InvariantBytes = declassify::bytes(walks::encode::<S, B, _>(&[value]));
    Fp2::from_bytes(backend, bytes.as_ref()).expect("an encoding is below p")
}

/// The A of the curve at the end of a walk.
pub(super) fn published_coefficient<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    curve: &Curve<Element<S, B>>,
) -> Element<S, B> {
    let a24 = curve.a24().to_affine();
    let half = a24 + a24 - a24.one();
    // Public: A is part of the key or the ciphertext.
    publish::<S, B>(backend, half + half)
}
