//! Secret scalars.

use crate::bytes::{Secret, check_length};
use crate::{declassify, error::Error};
use rand_core::TryCryptoRng;
use subtle::ConstantTimeEq;

/// Enough for the 486 bits of SIKEp964.
const CAPACITY: usize = 61;

/// Which integers are scalars.
#[derive(Clone, Copy)]
pub struct ScalarForm {
    pub(crate) bits: usize,
    pub(crate) is_even: bool,
}

impl ScalarForm {
    /// All integers of up to this many bits.
    pub(crate) const fn any(bits: usize) -> Self {
        assert!(bits <= 8 * CAPACITY, "scalars of this length need a larger CAPACITY");
        Self { bits, is_even: false }
    }

    pub(crate) const fn bytes(self) -> usize {
        self.bits.div_ceil(8)
    }
}

/// A little-endian scalar.
#[derive(Debug)]
pub struct Scalar {
    bytes: Secret<[u8; CAPACITY]>,
    bits: usize,
}

impl Scalar {
    /// Has `fill` write the bytes, and clears the bits that the form has no room for.
    pub(crate) fn new(form: ScalarForm, fill: impl FnOnce(&mut [u8])) -> Self {
        let mut scalar = Self { bytes: Secret::new([0; CAPACITY]), bits: form.bits };
        let bytes = &mut scalar.bytes.as_mut_slice()[..form.bytes()];
        fill(bytes);
        bytes[bytes.len() - 1] &= 0xff >> (8 * bytes.len() - form.bits);
        bytes[0] &= !u8::from(form.is_even);
        scalar
    }

    /// From bytes of the form's length, without their excess bits.
    #[inline(always)]
    pub(crate) fn cut(form: ScalarForm, bytes: &[u8]) -> Self {
        Self::new(form, |scalar| scalar.copy_from_slice(bytes))
    }

    /// One draw from `rng`.
    pub(crate) fn random<R: TryCryptoRng + ?Sized>(
        form: ScalarForm,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        let mut outcome = Ok(());
        let scalar = Self::new(form, |bytes| outcome = rng.try_fill_bytes(bytes));
        outcome.map(|()| scalar)
    }

    /// Refuses excess bits instead of cutting them.
    pub(crate) fn from_bytes(form: ScalarForm, bytes: &[u8]) -> Result<Self, Error> {
        check_length(bytes, form.bytes())?;
        let scalar = Self::cut(form, bytes);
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
