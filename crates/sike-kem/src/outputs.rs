//! What encapsulation yields.

use crate::bytes::{self, ByteArray, Secret};
use crate::{Error, ParameterSet};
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

    /// c0.
    pub(crate) fn points(&self) -> &[u8] {
        &self.as_ref()[..S::PublicKeyBytes::LEN]
    }

    /// c1.
    pub(crate) fn masked_message(&self) -> &[u8] {
        &self.as_ref()[S::PublicKeyBytes::LEN..]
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
pub struct SharedSecret<S: ParameterSet>(pub(crate) Secret<S::SharedSecretBytes>);

impl<S: ParameterSet> SharedSecret<S> {
    /// Takes the bytes that an engine has computed.
    pub fn new(bytes: S::SharedSecretBytes) -> Self {
        Self(Secret::new(bytes))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &S::SharedSecretBytes {
        &self.0.0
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
