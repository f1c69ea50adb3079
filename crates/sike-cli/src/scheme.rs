//! The KEM on plain bytes, with errors that are worded for the user.

use crate::engine::{DeviceError, Engine};
use crate::erased::keys::{Encapsulation, ErasedPublicKey, ErasedSecretKey, copy};
use crate::erased::set::operations;
use crate::formats::{Bytes, content::Content, lengths::Shape};
use crate::sets;
use anyhow::{Context, Result, anyhow};
use sike_kem::{KemError, any::Set};

pub(crate) const NO_RANDOMNESS: &str = "the system's random number generator failed";

/// Adds `context` to a failure of the input. A device's error already names its cause.
pub(crate) fn explain<T, I: std::error::Error + Send + Sync + 'static>(
    outcome: Result<T, KemError<I, DeviceError>>,
    context: &str,
) -> Result<T> {
    outcome.map_err(|error| match error {
        KemError::Input(error) => anyhow::Error::new(error).context(context.to_owned()),
        KemError::Engine(error) => error.into(),
    })
}

/// A new public and secret key.
pub(crate) fn keygen(set: Set, engine: &mut Engine) -> Result<[Bytes; 2]> {
    let key = explain(operations(set).generate_key(engine), NO_RANDOMNESS)?;
    Ok([copy(key.public_key().as_bytes()), key.to_bytes()])
}

/// Checks a public key.
pub(crate) fn import_public_key(
    set: Set,
    engine: &Engine,
    bytes: &[u8],
) -> Result<Box<dyn ErasedPublicKey>> {
    let key = operations(set).import_public_key(engine.backend(), bytes);
    key.with_context(|| format!("not a valid {set} public key"))
}

/// Checks a public key, and encapsulates to it.
pub(crate) fn encaps(set: Set, engine: &mut Engine, public_key: &[u8]) -> Result<Encapsulation> {
    explain(import_public_key(set, engine, public_key)?.encapsulate(engine), NO_RANDOMNESS)
}

fn invalid_secret_key(set: Set) -> String {
    format!("not a valid {set} secret key")
}

/// Checks the s ‖ k that a secret key starts with, and names the rule that its scalar breaks.
pub(crate) fn check_seed(set: Set, secret_key: &[u8]) -> Result<()> {
    let Shape { seed: length, scalar_bits, .. } = Shape::of(set);
    let checked = operations(set).check_seed(&secret_key[..length]).map_err(|_| {
        // Public: the message tells which rule it is, and the key is refused.
        let excess = u16::from(secret_key[length - 1]) >> ((scalar_bits - 1) % 8 + 1);
        if excess == 0 {
            anyhow!("its scalar is odd, and a compressed set has only even ones")
        } else {
            anyhow!("its scalar has more than the {scalar_bits} bits that the specification allows")
        }
    });
    checked.with_context(|| invalid_secret_key(set))
}

/// Checks a secret key of the official length.
fn import_secret_key(
    set: Set,
    engine: &mut Engine,
    bytes: &[u8],
) -> Result<Box<dyn ErasedSecretKey>> {
    check_seed(set, bytes)?;
    explain(operations(set).import_secret_key(engine, bytes), &invalid_secret_key(set))
}

/// Checks a secret key in any format, and settles its set.
pub(crate) fn open_secret_key(
    content: &Content,
    engine: &mut Engine,
) -> Result<(Set, Box<dyn ErasedSecretKey>)> {
    if content.format.is_seed() {
        let set = sets::of(content)?;
        check_seed(set, &content.bytes)?;
        let key = operations(set).key_from_seed(engine, &content.bytes);
        return Ok((set, explain(key, &invalid_secret_key(set))?));
    }
    // With its public key it is valid in one version of SIKE at most, so trying each settles that.
    let mut attempt = |set: Set| Ok((set, import_secret_key(set, engine, &content.bytes)?));
    attempt(content.sets[0]).or_else(|error: anyhow::Error| match content.sets.get(1) {
        Some(&other) if !error.is::<DeviceError>() => attempt(other).map_err(|_| error),
        _ => Err(error),
    })
}

/// The shared secret of a ciphertext.
pub(crate) fn decapsulate(
    key: &dyn ErasedSecretKey,
    engine: &mut Engine,
    ciphertext: &[u8],
) -> Result<Bytes> {
    explain(key.decapsulate(engine, ciphertext), "not a ciphertext for this key")
}

/// Checks a secret key of the official length, and returns its public key and the ciphertext's
/// shared secret.
pub(crate) fn decaps(
    set: Set,
    engine: &mut Engine,
    secret_key: &[u8],
    ciphertext: &[u8],
) -> Result<[Bytes; 2]> {
    let key = import_secret_key(set, engine, secret_key)?;
    Ok([copy(key.public_key().as_bytes()), decapsulate(&*key, engine, ciphertext)?])
}

/// The sets that an engine has.
pub(crate) fn supported_sets(engine: &Engine) -> Vec<Set> {
    Set::all().filter(|&set| operations(set).is_supported_by(engine)).collect()
}
