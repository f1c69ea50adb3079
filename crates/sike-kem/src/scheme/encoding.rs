//! Field elements as the official bytes, and the j-invariant that masks a message.

use crate::hash::{Hash, Purpose};
use crate::{declassify, error::Error};
use sike_curve::{Basis, Point};
use sike_fp::{Arithmetic, Fp, Fp2, Prime};
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroizing;

/// The room for an element of Fp², whose length generic code cannot name.
pub(super) const MAX_ELEMENT_BYTES: usize = 242;

/// Writes the real and the imaginary part of `element` to the start of `bytes`.
#[inline(never)]
pub(super) fn encode<P: Prime, B: Arithmetic<P>>(element: &Fp2<P, B>, bytes: &mut [u8]) {
    Invariant::new(element).encode(bytes);
}

#[inline(never)]
fn encode_integer(limbs: &[u64], bytes: &mut [u8]) {
    for (i, byte) in bytes.iter_mut().enumerate() {
        *byte = (limbs[i / 8] >> (8 * (i % 8))) as u8;
    }
}

/// Writes the three x-coordinates of a public key, or of the c0 of a ciphertext.
#[inline(never)]
pub(super) fn encode_points<P: Prime, B: Arithmetic<P>>(points: &[Fp2<P, B>], bytes: &mut [u8]) {
    // Zipping with `chunks_mut` would compile to a division, which the core is checked not to have.
    for (index, x) in points.iter().enumerate() {
        encode(x, &mut bytes[index * Fp2::<P, B>::BYTES..]);
    }
    // Public: these points are sent.
    declassify::bytes(bytes);
}

/// The element at this position of `bytes`.
#[inline(never)]
pub(super) fn decode<P: Prime, B: Arithmetic<P>>(
    backend: B,
    bytes: &[u8],
    index: usize,
) -> Result<Fp2<P, B>, Error> {
    let size = Fp2::<P, B>::BYTES;
    Fp2::from_bytes(backend, &bytes[index * size..][..size]).ok_or(Error::CoordinateOutOfRange)
}

#[inline(never)]
pub(super) fn decode_points<P: Prime, B: Arithmetic<P>>(
    backend: B,
    bytes: &[u8],
) -> Result<Basis<Fp2<P, B>>, Error> {
    let x = |index: usize| decode(backend, bytes, index);
    Ok(Basis { p: x(0)?, q: x(1)?, p_minus_q: x(2)? })
}

/// A secret element of Fp², as two plain integers that no back end owns. Wiped on drop.
pub struct Invariant<P: Prime>(Zeroizing<[P::Limbs; 2]>);

impl<P: Prime> Invariant<P> {
    #[inline(never)]
    pub(super) fn new<B: Arithmetic<P>>(element: &Fp2<P, B>) -> Self {
        Self(Zeroizing::new([element.real().to_integer(), element.imaginary().to_integer()]))
    }

    #[inline(never)]
    pub(super) fn from_ratio<B: Arithmetic<P>>(ratio: Point<Fp2<P, B>>) -> Self {
        Self::new(&Zeroizing::new(Zeroizing::new(ratio).to_affine()))
    }

    /// Writes the real and the imaginary part to the start of `bytes`.
    pub(crate) fn encode(&self, bytes: &mut [u8]) {
        let (real, imaginary) = bytes[..Fp2::<P>::BYTES].split_at_mut(Fp::<P>::BYTES);
        encode_integer(self.0[0].as_ref(), real);
        encode_integer(self.0[1].as_ref(), imaginary);
    }

    /// Writes text ⊕ F(j) to `masked`, which is as long as `text`.
    #[inline(never)]
    pub(crate) fn mask(&self, hash: Hash, text: &[u8], masked: &mut [u8]) {
        let mut bytes = Zeroizing::new([0; MAX_ELEMENT_BYTES]);
        self.encode(&mut *bytes);
        hash(Purpose::Mask, &[&bytes[..Fp2::<P>::BYTES]], masked);
        masked.iter_mut().zip(text).for_each(|(mask, byte)| *mask ^= byte);
    }

    /// Writes the c1 of a ciphertext.
    pub(crate) fn seal(&self, hash: Hash, message: &[u8], c1: &mut [u8]) {
        self.mask(hash, message, c1);
        // Public: c1 is sent.
        declassify::bytes(c1);
    }

    /// The message of a ciphertext's c1.
    pub(super) fn unseal(&self, hash: Hash, c1: &[u8]) -> Message {
        let mut message = Message { bytes: Zeroizing::new([0; _]), length: c1.len() };
        self.mask(hash, c1, &mut message.bytes[..c1.len()]);
        message
    }
}

/// The room for a message, whose length only its set knows.
pub(crate) const MAX_MESSAGE_BYTES: usize = 40;

/// A decrypted message that may yet be rejected. Wiped on drop.
pub(super) struct Message {
    bytes: Zeroizing<[u8; MAX_MESSAGE_BYTES]>,
    length: usize,
}

impl Message {
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Overwrites `chosen` if the ciphertext is honest, in constant time.
    #[inline(never)]
    pub(super) fn accept_if(&self, is_honest: Choice, chosen: &mut [u8]) {
        for (byte, decrypted) in chosen.iter_mut().zip(self.as_bytes()) {
            byte.conditional_assign(decrypted, is_honest);
        }
    }
}
