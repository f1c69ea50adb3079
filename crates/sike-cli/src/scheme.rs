//! The KEM on plain bytes, with errors that are worded for the user.

use crate::engine::{DeviceError, Engine};
use crate::erased::keys::{Encapsulation, copy};
use crate::erased::set::operations;
use crate::formats::Bytes;
use anyhow::{Context, Result};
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

/// Checks a public key, and encapsulates to it.
pub(crate) fn encaps(set: Set, engine: &mut Engine, public_key: &[u8]) -> Result<Encapsulation> {
    let key = operations(set).import_public_key(engine.backend(), public_key);
    let key = key.with_context(|| format!("not a valid {set} public key"))?;
    explain(key.encapsulate(engine), NO_RANDOMNESS)
}

/// Checks a secret key, and returns its public key and the ciphertext's shared secret.
pub(crate) fn decaps(
    set: Set,
    engine: &mut Engine,
    secret_key: &[u8],
    ciphertext: &[u8],
) -> Result<[Bytes; 2]> {
    let key = operations(set).import_secret_key(engine, secret_key);
    let key = explain(key, &format!("not a valid {set} secret key"))?;
    Ok([copy(key.public_key().as_bytes()), key.decapsulate(engine, ciphertext)?])
}

/// The sets that an engine has.
pub(crate) fn supported_sets(engine: &Engine) -> Vec<Set> {
    Set::all().filter(|&set| operations(set).is_supported_by(engine)).collect()
}
