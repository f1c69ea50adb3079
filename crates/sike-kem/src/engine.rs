//! The interface that software and devices share.

use crate::error::{Error, KemError};
use crate::keys::{PublicKey, SecretKey, Seed};
use crate::outputs::{Ciphertext, SharedSecret};
use crate::{bytes, params::ParameterSet};
use rand_core::TryCryptoRng;

/// An engine that performs SIKE for the set `S`. All engines give the same bytes.
///
/// The required methods are deterministic; the provided ones draw their inputs from an RNG.
///
/// ```
/// use sike_kem::{Fastest, Kem, Seed, SikeP434, Software};
///
/// fn works<K: Kem<SikeP434>>(engine: &mut K) -> Result<bool, K::Error> {
///     let key = engine.key_from_seed(&Seed::new([7; 44]))?;
///     let (ciphertext, shared) = engine.encapsulate_message(key.public_key(), &[1; 16])?;
///     Ok(engine.decapsulate(&key, &ciphertext)? == shared)
/// }
///
/// assert_eq!(works(&mut Software(Fastest)), Ok(true));
/// ```
pub trait Kem<S: ParameterSet> {
    /// A failure of the engine itself.
    type Error;

    /// The key pair of a seed.
    fn key_from_seed(&mut self, seed: &Seed<S>) -> Result<SecretKey<S>, Self::Error>;

    /// Encapsulates with a given message, which must be random, secret and used once.
    fn encapsulate_message(
        &mut self,
        key: &PublicKey<S>,
        message: &S::MessageBytes,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), Self::Error>;

    /// The shared secret of a ciphertext. A dishonest ciphertext is no error: it gives a secret
    /// that only the key's holder can compute.
    fn decapsulate(
        &mut self,
        key: &SecretKey<S>,
        ciphertext: &Ciphertext<S>,
    ) -> Result<SharedSecret<S>, Self::Error>;

    /// A new key pair.
    fn generate_key<R: TryCryptoRng + ?Sized>(
        &mut self,
        rng: &mut R,
    ) -> Result<SecretKey<S>, KemError<R::Error, Self::Error>>
    where
        Self: Sized,
    {
        self.key_from_seed(&Seed::generate(rng).map_err(KemError::Input)?).map_err(KemError::Engine)
    }

    /// A new shared secret, and the ciphertext that carries it to the key's holder.
    #[expect(clippy::type_complexity, reason = "an alias would hide what is returned")]
    fn encapsulate<R: TryCryptoRng + ?Sized>(
        &mut self,
        key: &PublicKey<S>,
        rng: &mut R,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), KemError<R::Error, Self::Error>>
    where
        Self: Sized,
    {
        let message = bytes::random(rng).map_err(KemError::Input)?;
        self.encapsulate_message(key, &message).map_err(KemError::Engine)
    }

    /// [`SecretKey::from_bytes`], with the key generation on this engine.
    fn import_secret_key(
        &mut self,
        bytes: &[u8],
    ) -> Result<SecretKey<S>, KemError<Error, Self::Error>> {
        SecretKey::import_with(bytes, |seed| self.key_from_seed(seed))
    }
}
