//! Keys that know their set.

use super::set::{Set, return_with_set};
use crate::{ByteArray, Ciphertext, Error, ParameterSet, Seed, bytes};
use alloc::vec::Vec;
use core::fmt;
use rand_core::TryCryptoRng;
use subtle::{Choice, ConstantTimeEq};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A valid [`crate::PublicKey`] of any set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicKey {
    set: Set,
    bytes: Vec<u8>,
}

impl PublicKey {
    fn new<S: ParameterSet>(key: &crate::PublicKey<S>) -> Self {
        Self { set: Set(S::NAME), bytes: key.as_ref().to_vec() }
    }

    fn typed<S: ParameterSet>(&self) -> crate::PublicKey<S> {
        crate::PublicKey(bytes::concat(&[&self.bytes]))
    }

    /// As [`crate::PublicKey::from_bytes`].
    #[inline]
    pub fn from_bytes(set: Set, bytes: &[u8]) -> Result<Self, Error> {
        return_with_set!(set, S => crate::PublicKey::<S>::from_bytes(bytes).map(|key| Self::new(&key)))
    }

    /// The key's set.
    pub fn set(&self) -> Set {
        self.set
    }

    /// The official layout.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A ciphertext, and the new shared secret that it carries to the key's holder.
    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), R::Error> {
        return_with_set!(self.set, S => {
            let (ciphertext, shared) = self.typed::<S>().encapsulate(rng)?;
            Ok((ciphertext.as_ref().to_vec(), SharedSecret::new(&shared)))
        })
    }
}

/// A [`crate::SecretKey`] of any set. Wiped on drop.
#[derive(Clone)]
pub struct SecretKey {
    bytes: Zeroizing<Vec<u8>>,
    public_key: PublicKey,
}

impl SecretKey {
    fn new<S: ParameterSet>(key: &crate::SecretKey<S>) -> Self {
        let bytes = Zeroizing::new((*key.to_bytes()).as_ref().to_vec());
        Self { bytes, public_key: PublicKey::new(key.public_key()) }
    }

    fn typed<S: ParameterSet>(&self) -> crate::SecretKey<S> {
        let seed = Seed::new(bytes::concat(&[&self.bytes[..S::SeedBytes::LEN]]));
        crate::SecretKey::from_parts(seed, self.public_key.typed())
    }

    /// A new key pair.
    pub fn generate<R: TryCryptoRng + ?Sized>(set: Set, rng: &mut R) -> Result<Self, R::Error> {
        return_with_set!(set, S => crate::SecretKey::<S>::generate(rng).map(|key| Self::new(&key)))
    }

    /// As [`crate::SecretKey::from_bytes`].
    #[inline]
    pub fn from_bytes(set: Set, bytes: &[u8]) -> Result<Self, Error> {
        return_with_set!(set, S => crate::SecretKey::<S>::from_bytes(bytes).map(|key| Self::new(&key)))
    }

    /// The official layout.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The public key, which also knows the set.
    pub fn public_key(&self) -> &PublicKey {
        &self.public_key
    }

    /// As [`crate::SecretKey::decapsulate`]. Only the ciphertext's length can be an error.
    #[inline]
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        return_with_set!(self.public_key.set, S => {
            let ciphertext = Ciphertext::from_bytes(ciphertext)?;
            Ok(SharedSecret::new(&self.typed::<S>().decapsulate(&ciphertext)))
        })
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("public_key", &self.public_key).finish_non_exhaustive()
    }
}

impl ZeroizeOnDrop for SecretKey {}

/// A [`crate::SharedSecret`] of any set. Wiped on drop, and compared in constant time.
#[derive(Clone)]
pub struct SharedSecret(Zeroizing<Vec<u8>>);

impl SharedSecret {
    fn new<S: ParameterSet>(shared: &crate::SharedSecret<S>) -> Self {
        Self(Zeroizing::new(shared.as_ref().to_vec()))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl ConstantTimeEq for SharedSecret {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.as_bytes().ct_eq(other.as_bytes())
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedSecret(<secret>)")
    }
}

impl ZeroizeOnDrop for SharedSecret {}
