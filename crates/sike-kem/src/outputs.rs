//! What encapsulation yields.

use crate::bytes::{self, ByteArray, Secret};
use crate::scheme::{Scheme, encoding::Invariant};
use crate::{error::Error, hash::Purpose, params::ParameterSet};
use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

/// Any bytes of the right length. Decapsulation checks the rest.
///
/// ```
/// use sike_kem::{Ciphertext, Error, SikeP434};
///
/// assert!(Ciphertext::<SikeP434>::from_bytes(&[0; 346]).is_ok());
/// let error = Error::Length { expected: 346, found: 330 };
/// assert_eq!(Ciphertext::<SikeP434>::from_bytes(&[0; 330]), Err(error));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ciphertext<S: ParameterSet>(S::CiphertextBytes);

impl<S: ParameterSet> Ciphertext<S> {
    /// Takes bytes in the official layout.
    pub fn new(bytes: S::CiphertextBytes) -> Self {
        Self(bytes)
    }

    /// Reads bytes in the official layout. Only their length can be wrong.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        bytes::from_slice(bytes).map(Self)
    }

    /// The official layout.
    pub fn as_bytes(&self) -> &S::CiphertextBytes {
        &self.0
    }

    /// Becomes c0 ‖ message ⊕ F(j), where `walks` writes c0 and gives j.
    pub(crate) fn encrypt(
        &mut self,
        message: &S::MessageBytes,
        walks: impl FnOnce(&mut [u8]) -> Invariant<S::Prime>,
    ) {
        let (c0, c1) = self.0.as_mut().split_at_mut(S::Scheme::LENGTHS.c0);
        walks(c0).seal(S::SCHEME.start().hash, message.as_ref(), c1);
    }

    /// Not inlined, so that its copy is not on the stack during the walks.
    #[inline(never)]
    pub(crate) fn with_shared_secret(&self, message: &S::MessageBytes) -> (Self, SharedSecret<S>) {
        (self.clone(), SharedSecret::derive(message, self))
    }
}

impl<S: ParameterSet> AsRef<[u8]> for Ciphertext<S> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

/// The key that both parties end with. Wiped on drop, and compared in constant time.
///
/// ```
/// let shared = sike_kem::SharedSecret::<sike_kem::SikeP434>::new([7; 16]);
/// assert_eq!(shared.as_bytes(), &[7; 16]);
/// assert_eq!(format!("{shared:?}"), "SharedSecret(<secret>)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedSecret<S: ParameterSet>(Secret<S::SharedSecretBytes>);

impl<S: ParameterSet> SharedSecret<S> {
    /// Takes the bytes that an engine has computed.
    pub fn new(bytes: S::SharedSecretBytes) -> Self {
        Self(Secret::new(bytes))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &S::SharedSecretBytes {
        &self.0.0
    }

    /// H(m ‖ ct).
    pub(crate) fn derive(message: &S::MessageBytes, ciphertext: &Ciphertext<S>) -> Self {
        let (mut shared, parts) =
            (Secret::new(S::SharedSecretBytes::ZERO), [message.as_ref(), ciphertext.as_ref()]);
        (S::SCHEME.start().hash)(Purpose::SharedSecret, &parts, shared.as_mut_slice());
        Self(shared)
    }
}

impl<S: ParameterSet> AsRef<[u8]> for SharedSecret<S> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_slice()
    }
}

impl<S: ParameterSet> ConstantTimeEq for SharedSecret<S> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<S: ParameterSet> ZeroizeOnDrop for SharedSecret<S> {}
