//! The KEM on plain bytes, for a set that is chosen at run time.

use crate::engine::{DeviceError, Engine};
use anyhow::{Context, Result};
use getrandom::SysRng;
use sike_kem::{Ciphertext, Kem, KemError, ParameterSet, SecretKey, Software, kat};
use std::marker::PhantomData;
use zeroize::Zeroizing;

pub(crate) type Bytes = Zeroizing<Vec<u8>>;

pub(crate) const NO_RANDOMNESS: &str = "the system's random number generator failed";

/// One parameter set on one engine.
pub(crate) trait Scheme {
    /// A new public and secret key.
    fn keygen(&mut self) -> Result<[Bytes; 2]>;
    /// A ciphertext and its shared secret.
    fn encaps(&mut self, public_key: &[u8]) -> Result<[Bytes; 2]>;
    /// Checks a secret key, and returns its public key and the ciphertext's shared secret.
    fn decaps(&mut self, secret_key: &[u8], ciphertext: &[u8]) -> Result<[Bytes; 2]>;
    /// The fields of an answer record in the order of `Kind::ALL`, and what decapsulation gives.
    fn record(&mut self, seed: &[u8; kat::SEED_BYTES]) -> Result<([Bytes; 4], Bytes)>;
    /// The text of an answer record.
    fn record_text(&mut self, count: usize, seed: &[u8; kat::SEED_BYTES]) -> Result<String>;
}

pub(crate) fn on_engine<S: ParameterSet>(engine: &mut Engine) -> Box<dyn Scheme + '_> {
    Box::new(Typed::<S> { engine, set: PhantomData })
}

struct Typed<'a, S> {
    engine: &'a mut Engine,
    set: PhantomData<S>,
}

fn bytes(value: &impl AsRef<[u8]>) -> Bytes {
    Zeroizing::new(value.as_ref().to_vec())
}

/// Explains a failure of the input with `context`. That of a device explains itself.
pub(crate) fn explain<T, I: std::error::Error + Send + Sync + 'static>(
    outcome: Result<T, KemError<I, DeviceError>>,
    context: &str,
) -> Result<T> {
    outcome.map_err(|error| match error {
        KemError::Input(error) => anyhow::Error::new(error).context(context.to_owned()),
        KemError::Engine(error) => error.into(),
    })
}

impl<S: ParameterSet> Scheme for Typed<'_, S> {
    fn keygen(&mut self) -> Result<[Bytes; 2]> {
        let key: SecretKey<S> = explain(self.engine.generate_key(&mut SysRng), NO_RANDOMNESS)?;
        Ok([bytes(key.public_key()), bytes(&*key.to_bytes())])
    }

    fn encaps(&mut self, public_key: &[u8]) -> Result<[Bytes; 2]> {
        let key = Software(self.engine.backend()).import_public_key::<S>(public_key);
        let key = key.with_context(|| format!("not a valid {} public key", S::NAME))?;
        let (ciphertext, shared) =
            explain(self.engine.encapsulate(&key, &mut SysRng), NO_RANDOMNESS)?;
        Ok([bytes(&ciphertext), bytes(&shared)])
    }

    fn decaps(&mut self, secret_key: &[u8], ciphertext: &[u8]) -> Result<[Bytes; 2]> {
        let key = self.engine.import_secret_key(secret_key);
        let key = explain(key, &format!("not a valid {} secret key", S::NAME))?;
        let shared = self.engine.decapsulate(&key, &Ciphertext::<S>::from_bytes(ciphertext)?)?;
        Ok([bytes(key.public_key()), bytes(&shared)])
    }

    fn record(&mut self, seed: &[u8; kat::SEED_BYTES]) -> Result<([Bytes; 4], Bytes)> {
        let kat::Record { key, ciphertext, shared_secret, .. } =
            kat::Record::<S>::compute(self.engine, seed)?;
        let fields = [
            bytes(key.public_key()),
            bytes(&*key.to_bytes()),
            bytes(&ciphertext),
            bytes(&shared_secret),
        ];
        Ok((fields, bytes(&self.engine.decapsulate(&key, &ciphertext)?)))
    }

    fn record_text(&mut self, count: usize, seed: &[u8; kat::SEED_BYTES]) -> Result<String> {
        let mut text = String::new();
        kat::Record::<S>::compute(self.engine, seed)?.write(count, &mut text)?;
        Ok(text)
    }
}
