//! The public-key encryption under the KEM.
//!
//! Beside the break of SIKE itself, its ciphertexts are malleable, and answers to chosen ones
//! reveal the key. It uses the KEM's keys and ciphertext layout.
//!
//! ```
//! use getrandom::SysRng;
//! use sike_kem::{SecretKey, SikeP434, pke};
//!
//! let key = SecretKey::<SikeP434>::generate(&mut SysRng)?;
//! let ciphertext = pke::encrypt(key.public_key(), b"sixteen bytes...", &mut SysRng)?;
//! assert_eq!(&*pke::decrypt(&key, &ciphertext)?, b"sixteen bytes...");
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

use crate::bytes::{self, ByteArray, Secret};
use crate::hash::{Purpose, hash};
use crate::params::{ParameterSet, Side};
use crate::software::tasks::{Encrypt, Isoex, Peer};
use crate::{Ciphertext, Error, PublicKey, SecretKey, declassify, scalar::Scalar};
use rand_core::TryCryptoRng;
use sike_fp::{Dispatch, Fastest};
use zeroize::Zeroizing;

/// Encrypts `message`, with one draw of ⌈e2/8⌉ bytes as the ephemeral scalar.
pub fn encrypt<S: ParameterSet, R: TryCryptoRng + ?Sized>(
    key: &PublicKey<S>,
    message: &S::MessageBytes,
    rng: &mut R,
) -> Result<Ciphertext<S>, R::Error> {
    const { assert!(!S::COMPRESSED, "a compressed set has only the KEM") };
    let scalar = &Scalar::random::<S, R>(Side::Two, rng)?;
    let (points, invariant) =
        Fastest.dispatch(Encrypt::<S> { key: &key.0, prepared: None, scalar });
    Ok(assemble(&points, &invariant, message))
}

/// Decrypts a ciphertext, unless its points are no basis of the 3^e3-torsion.
pub fn decrypt<S: ParameterSet>(
    key: &SecretKey<S>,
    ciphertext: &Ciphertext<S>,
) -> Result<Zeroizing<S::MessageBytes>, Error> {
    const { assert!(!S::COMPRESSED, "a compressed set has only the KEM") };
    let (peer, scalar) = (Peer::Unchecked(ciphertext.points()), &key.seed().scalar());
    let invariant = Fastest.dispatch(Isoex::<S> { side: Side::Three, peer, scalar })?;
    Ok(apply_mask::<S>(&invariant, ciphertext.masked_message()).0)
}

/// points ‖ message ⊕ F(j).
pub(crate) fn assemble<S: ParameterSet>(
    points: &S::PublicKeyBytes,
    invariant: &Secret<S::InvariantBytes>,
    message: &S::MessageBytes,
) -> Ciphertext<S> {
    let masked = apply_mask::<S>(invariant, message.as_ref());
    // Public: the masked message is the c1 of a ciphertext.
    Ciphertext::new(declassify::bytes(bytes::concat(&[points.as_ref(), masked.as_slice()])))
}

/// text ⊕ F(j).
pub(crate) fn apply_mask<S: ParameterSet>(
    invariant: &Secret<S::InvariantBytes>,
    text: &[u8],
) -> Secret<S::MessageBytes> {
    let mut result = Secret::new(S::MessageBytes::ZERO);
    hash::<S>(Purpose::Mask, &[invariant.as_slice()], result.as_mut_slice());
    result.as_mut_slice().iter_mut().zip(text).for_each(|(mask, byte)| *mask ^= byte);
    result
}
