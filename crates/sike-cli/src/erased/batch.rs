//! Many secret keys of one set, which compute on all threads of the current rayon pool.

use super::keys::{Encapsulation, ErasedSecretKey, copy};
use crate::formats::Bytes;
use getrandom::SysRng;
use sike_kem::{Backend, Ciphertext, Error, Parallel, ParameterSet, SecretKey};

pub(crate) trait ErasedBatch {
    fn key(&self, index: usize) -> &dyn ErasedSecretKey;
    /// One encapsulation to each key.
    fn encapsulate(&self, backend: Backend) -> Result<Vec<Encapsulation>, getrandom::Error>;
    /// The shared secrets of one ciphertext for each key.
    fn decapsulate(&self, backend: Backend, sent: &[Encapsulation]) -> Result<Vec<Bytes>, Error>;
}

impl<S: ParameterSet> ErasedBatch for Vec<SecretKey<S>> {
    fn key(&self, index: usize) -> &dyn ErasedSecretKey {
        &self[index]
    }

    fn encapsulate(&self, backend: Backend) -> Result<Vec<Encapsulation>, getrandom::Error> {
        let keys = self.iter().map(SecretKey::public_key);
        let outputs = Parallel(backend).encapsulate_batch(keys, &mut SysRng)?;
        // Cloned, because moving a secret out of a vector would leave it there unwiped.
        Ok(outputs.iter().cloned().map(Encapsulation::new).collect())
    }

    fn decapsulate(&self, backend: Backend, sent: &[Encapsulation]) -> Result<Vec<Bytes>, Error> {
        let mut ciphertexts = Vec::with_capacity(sent.len());
        for Encapsulation { ciphertext, .. } in sent {
            ciphertexts.push(Ciphertext::from_bytes(ciphertext)?);
        }
        let secrets = Parallel(backend).decapsulate_batch(self.iter().zip(&ciphertexts));
        Ok(secrets.iter().map(|secret| copy(secret.as_ref())).collect())
    }
}
