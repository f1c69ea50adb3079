//! The KEM on the CPU.

pub(crate) mod tasks;

use crate::bytes::{self, ByteArray, Secret};
#[cfg(feature = "compressed")]
use crate::compressed;
use crate::hash::{Purpose, hash};
use crate::params::{ParameterSet, Side};
use crate::{Ciphertext, Error, Kem, PublicKey, SecretKey, Seed, SharedSecret};
use crate::{pke, scalar::Scalar};
use core::convert::Infallible;
use sike_fp::{Dispatch, Fastest};
use subtle::ConditionallySelectable;
use tasks::{Encrypt, Isoex, Isogen, Matches, Peer, Validate};

/// The engine that computes on the CPU, with a choice of back end.
///
/// ```
/// use sike_kem::{Backend, Kem, Seed, SikeP434, Software};
///
/// let mut engine = Software("portable".parse::<Backend>()?);
/// let Ok(key) = engine.key_from_seed(&Seed::<SikeP434>::new([7; 44]));
/// let Ok((ciphertext, shared)) = engine.encapsulate_message(key.public_key(), &[1; 16]);
/// assert_eq!(engine.decapsulate(&key, &ciphertext), Ok(shared));
/// # Ok::<(), sike_kem::BackendError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Software<D = Fastest>(pub D);

impl<D> Software<D> {
    /// [`PublicKey::from_bytes`] on this engine's back end.
    pub fn import_public_key<S: ParameterSet>(&self, bytes: &[u8]) -> Result<PublicKey<S>, Error>
    where
        D: Dispatch<S::Prime>,
    {
        let points = bytes::from_slice(bytes)?;
        #[cfg(feature = "compressed")]
        if S::COMPRESSED {
            self.0.dispatch(compressed::public_key::Validate::<S>(&points))?;
            return Ok(PublicKey(points));
        }
        self.0.dispatch(Validate::<S> { side: Side::Two, points: &points })?;
        Ok(PublicKey(points))
    }
}

impl<S: ParameterSet, D: Dispatch<S::Prime>> Kem<S> for Software<D> {
    type Error = Infallible;

    #[inline(never)]
    fn key_from_seed(&mut self, seed: &Seed<S>) -> Result<SecretKey<S>, Infallible> {
        #[cfg(feature = "compressed")]
        if S::COMPRESSED {
            let bytes = self.0.dispatch(compressed::public_key::Generate(seed));
            return Ok(SecretKey::from_parts(seed.clone(), PublicKey(bytes)));
        }
        let points = self.0.dispatch(Isogen::<S>::new(Side::Three, &seed.scalar()));
        Ok(SecretKey::from_parts(seed.clone(), PublicKey(points)))
    }

    #[inline(never)]
    fn encapsulate_message(
        &mut self,
        key: &PublicKey<S>,
        message: &S::MessageBytes,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), Infallible> {
        #[cfg(feature = "compressed")]
        if S::COMPRESSED {
            return Ok(compressed::encapsulate(self.0, key, None, message));
        }
        Ok(encapsulate(key, message, |scalar| {
            self.0.dispatch(Encrypt::<S> { key: &key.0, prepared: None, scalar })
        }))
    }

    #[inline(never)]
    fn decapsulate(
        &mut self,
        key: &SecretKey<S>,
        ciphertext: &Ciphertext<S>,
    ) -> Result<SharedSecret<S>, Infallible> {
        #[cfg(feature = "compressed")]
        if S::COMPRESSED {
            return Ok(compressed::decapsulate(self.0, key, ciphertext));
        }
        let (seed, points) = (key.seed(), ciphertext.points());
        let mut chosen = Secret::<S::MessageBytes>::new(bytes::concat(&[seed.rejection_secret()]));
        let (peer, scalar) = (Peer::Unchecked(points), &seed.scalar());
        // Public: validation depends on the ciphertext alone, and ends before the scalar is used.
        if let Ok(invariant) = self.0.dispatch(Isoex::<S> { side: Side::Three, peer, scalar }) {
            let message = pke::apply_mask::<S>(&invariant, ciphertext.masked_message());
            let scalar = &message_scalar(key.public_key(), &message.0);
            let honest = self.0.dispatch(Matches::<S>::new(points, scalar));
            for (byte, decrypted) in chosen.as_mut_slice().iter_mut().zip(message.as_slice()) {
                byte.conditional_assign(decrypted, honest);
            }
        }
        Ok(shared_secret::<S>(&chosen.0, ciphertext))
    }
}

/// Encapsulation, around the two walks that `walks` takes with the scalar that it is given.
pub(crate) fn encapsulate<S: ParameterSet>(
    key: &PublicKey<S>,
    message: &S::MessageBytes,
    walks: impl FnOnce(&Scalar) -> (S::PublicKeyBytes, Secret<S::InvariantBytes>),
) -> (Ciphertext<S>, SharedSecret<S>) {
    let (points, invariant) = &walks(&message_scalar(key, message));
    seal(points, invariant, message)
}

/// Not inlined, so that its copies are not on the stack during the walks.
#[inline(never)]
fn seal<S: ParameterSet>(
    points: &S::PublicKeyBytes,
    invariant: &Secret<S::InvariantBytes>,
    message: &S::MessageBytes,
) -> (Ciphertext<S>, SharedSecret<S>) {
    let ciphertext = pke::assemble(points, invariant, message);
    let shared = shared_secret(message, &ciphertext);
    (ciphertext, shared)
}

/// G(m ‖ pk).
fn message_scalar<S: ParameterSet>(key: &PublicKey<S>, message: &S::MessageBytes) -> Scalar {
    let parts = [message.as_ref(), key.0.as_ref()];
    Scalar::new::<S>(Side::Two, |scalar| hash::<S>(Purpose::Scalar, &parts, scalar))
}

/// H(m ‖ ct).
pub(crate) fn shared_secret<S: ParameterSet>(
    message: &S::MessageBytes,
    ciphertext: &Ciphertext<S>,
) -> SharedSecret<S> {
    let mut shared = SharedSecret::<S>::new(ByteArray::ZERO);
    let parts = [message.as_ref(), ciphertext.as_ref()];
    hash::<S>(Purpose::SharedSecret, &parts, shared.0.as_mut_slice());
    shared
}
