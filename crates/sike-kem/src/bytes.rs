//! Byte arrays whose length a parameter set decides.

use crate::{declassify, error::Error};
use core::fmt::{self, Debug};
use rand_core::TryCryptoRng;
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroize;

/// `[u8; N]`. Stable Rust cannot name N through a trait.
pub trait ByteArray:
    Copy + Debug + Eq + AsRef<[u8]> + AsMut<[u8]> + Zeroize + Send + Sync + 'static
{
    /// The number of bytes.
    const LEN: usize;
    /// All bytes zero.
    const ZERO: Self;
}

impl<const N: usize> ByteArray for [u8; N] {
    const LEN: usize = N;
    const ZERO: Self = [0; N];
}

pub(crate) fn check_length(bytes: &[u8], expected: usize) -> Result<(), Error> {
    let found = bytes.len();
    if found == expected { Ok(()) } else { Err(Error::Length { expected, found }) }
}

pub(crate) fn from_slice<A: ByteArray>(bytes: &[u8]) -> Result<A, Error> {
    check_length(bytes, A::LEN).map(|()| concat(&[bytes]))
}

/// The parts, whose lengths add up to that of the array.
pub(crate) fn concat<A: ByteArray>(parts: &[&[u8]]) -> A {
    let (mut array, mut start) = (A::ZERO, 0);
    for part in parts {
        array.as_mut()[start..start + part.len()].copy_from_slice(part);
        start += part.len();
    }
    debug_assert_eq!(start, A::LEN);
    array
}

/// One draw from `rng`.
pub(crate) fn random<A: ByteArray, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
) -> Result<Secret<A>, R::Error> {
    let mut array = Secret::new(A::ZERO);
    rng.try_fill_bytes(array.as_mut_slice())?;
    Ok(array)
}

/// Bytes that are wiped on drop, compared in constant time and never printed.
#[derive(Clone)]
pub(crate) struct Secret<A: ByteArray>(pub(crate) A);

impl<A: ByteArray> Drop for Secret<A> {
    fn drop(&mut self) {
        wipe(self.0.as_mut());
    }
}

/// Takes a slice, so that it is not compiled again for each length.
#[inline(never)]
fn wipe(bytes: &mut [u8]) {
    bytes.zeroize();
}

#[inline(never)]
pub(crate) fn are_equal(a: &[u8], b: &[u8]) -> Choice {
    a.ct_eq(b)
}

impl<A: ByteArray> Secret<A> {
    pub(crate) fn new(bytes: A) -> Self {
        Self(bytes)
    }

    pub(crate) fn as_slice(&self) -> &[u8] {
        self.0.as_ref()
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [u8] {
        self.0.as_mut()
    }
}

impl<A: ByteArray> core::ops::Deref for Secret<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.0
    }
}

impl<A: ByteArray> ConstantTimeEq for Secret<A> {
    fn ct_eq(&self, other: &Self) -> Choice {
        are_equal(self.as_slice(), other.as_slice())
    }
}

impl<A: ByteArray> PartialEq for Secret<A> {
    fn eq(&self, other: &Self) -> bool {
        // Public: the caller asks for a `bool`, where `ct_eq` would keep the answer secret.
        declassify::choice(self.ct_eq(other))
    }
}

impl<A: ByteArray> Eq for Secret<A> {}

impl<A: ByteArray> Debug for Secret<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<secret>")
    }
}
