//! Secret scalars.

use crate::bytes::{Secret, check_length};
use crate::params::{ParameterSet, Side};
use crate::{Error, declassify};
use rand_core::TryCryptoRng;
use subtle::ConstantTimeEq;

/// Enough for the 486 bits of SIKEp964.
const CAPACITY: usize = 61;

/// A little-endian scalar of one side's bit length.
#[derive(Debug)]
pub(crate) struct Scalar {
    bytes: Secret<[u8; CAPACITY]>,
    bits: usize,
}

impl Scalar {
    /// Has `fill` write the bytes, and cuts them to the bit length. A compressed set's keys are even.
    pub(crate) fn new<S: ParameterSet>(side: Side, fill: impl FnOnce(&mut [u8])) -> Self {
        let bits = side.scalar_bits::<S>();
        let mut scalar = Self { bytes: Secret::new([0; CAPACITY]), bits };
        let bytes = &mut scalar.bytes.as_mut_slice()[..bits.div_ceil(8)];
        fill(bytes);
        bytes[bytes.len() - 1] &= 0xff >> (8 * bytes.len() - bits);
        if S::COMPRESSED && side == Side::Two {
            bytes[0] &= 0xfe;
        }
        scalar
    }

    /// An integer of up to `bits` bits, from its little-endian bytes.
    #[cfg(feature = "compressed")]
    pub(crate) fn from_stream(bits: usize, bytes: impl Iterator<Item = u8>) -> Self {
        let mut scalar = Self { bytes: Secret::new([0; CAPACITY]), bits };
        scalar.bytes.as_mut_slice().iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
        scalar
    }

    /// One draw from `rng`.
    pub(crate) fn random<S: ParameterSet, R: TryCryptoRng + ?Sized>(
        side: Side,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        let mut outcome = Ok(());
        let scalar = Self::new::<S>(side, |bytes| outcome = rng.try_fill_bytes(bytes));
        outcome.map(|()| scalar)
    }

    /// Refuses excess bits instead of cutting them.
    pub(crate) fn from_bytes<S: ParameterSet>(side: Side, bytes: &[u8]) -> Result<Self, Error> {
        check_length(bytes, side.scalar_bits::<S>().div_ceil(8))?;
        let scalar = Self::new::<S>(side, |scalar| scalar.copy_from_slice(bytes));
        // Public: the error itself tells whether the scalar is well formed.
        let is_well_formed = declassify::choice(scalar.as_bytes().ct_eq(bytes));
        if is_well_formed { Ok(scalar) } else { Err(Error::ScalarOutOfRange) }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes.as_slice()[..self.bits.div_ceil(8)]
    }

    pub(crate) fn bits(&self) -> usize {
        self.bits
    }
}
