//! A device's buffers, and the operations from one to another.

use crate::registers::{self, Operation, WORD_BYTES};
use sike_kem::{ByteArray, Ciphertext, Kem, ParameterSet, PublicKey, SecretKey, Seed, SikeP751};
use zeroize::{Zeroize, Zeroizing};

type Word = [u8; WORD_BYTES];

pub(crate) struct Buffers {
    rejection_secret: Zeroizing<[u8; 32]>,
    scalar: Zeroizing<[u8; 64]>,
    message: Zeroizing<[u8; 32]>,
    shared_secret: Zeroizing<[u8; 32]>,
    public_key: <SikeP751 as ParameterSet>::PublicKeyBytes,
    ciphertext: <SikeP751 as ParameterSet>::CiphertextBytes,
}

impl Buffers {
    pub(crate) fn new() -> Self {
        Self {
            rejection_secret: Zeroizing::new(ByteArray::ZERO),
            scalar: Zeroizing::new(ByteArray::ZERO),
            message: Zeroizing::new(ByteArray::ZERO),
            shared_secret: Zeroizing::new(ByteArray::ZERO),
            public_key: ByteArray::ZERO,
            ciphertext: ByteArray::ZERO,
        }
    }

    /// The word at an aligned address, if that lies in an output buffer.
    pub(crate) fn output(&self, address: u16) -> Option<Word> {
        let outputs: [(u16, &[u8]); 3] = [
            (registers::SHARED_SECRET, &*self.shared_secret),
            (registers::PUBLIC_KEY, &self.public_key),
            (registers::CIPHERTEXT, &self.ciphertext),
        ];
        outputs.into_iter().find_map(|(start, bytes)| {
            bytes.get(address.checked_sub(start)?.into()..)?.first_chunk().copied()
        })
    }

    /// The word at an aligned address, if that lies in an input buffer.
    pub(crate) fn input(&mut self, address: u16) -> Option<&mut Word> {
        let inputs: [(u16, &mut [u8]); 5] = [
            (registers::REJECTION_SECRET, &mut *self.rejection_secret),
            (registers::SCALAR, &mut *self.scalar),
            (registers::MESSAGE, &mut *self.message),
            (registers::PUBLIC_KEY, &mut self.public_key),
            (registers::CIPHERTEXT, &mut self.ciphertext),
        ];
        inputs.into_iter().find_map(|(start, bytes)| {
            bytes.get_mut(address.checked_sub(start)?.into()..)?.first_chunk_mut()
        })
    }

    pub(crate) fn wipe_secret_inputs(&mut self) {
        self.rejection_secret.zeroize();
        self.scalar.zeroize();
        self.message.zeroize();
    }

    /// Gives `None` if the public key is invalid or the engine fails.
    // Not inlined, so that only one set's values are on the stack.
    #[inline(never)]
    pub(crate) fn perform<S: ParameterSet>(
        &mut self,
        operation: Operation,
        engine: &mut impl Kem<S>,
    ) -> Option<()> {
        match operation {
            Operation::KeyGen => {
                let key = engine.key_from_seed(&self.seed()).ok()?;
                store(&mut self.public_key, key.public_key());
            }
            Operation::Encaps => {
                let mut message = Zeroizing::new(S::MessageBytes::ZERO);
                (*message).as_mut().copy_from_slice(&self.message[..S::MessageBytes::LEN]);
                let (ciphertext, shared) =
                    engine.encapsulate_message(&self.public_key()?, &message).ok()?;
                store(&mut self.ciphertext, &ciphertext);
                store(&mut *self.shared_secret, &shared);
            }
            Operation::Decaps => {
                let key = SecretKey::from_parts(self.seed(), self.public_key()?);
                let ciphertext = &self.ciphertext[..S::CiphertextBytes::LEN];
                let shared = engine.decapsulate(&key, &Ciphertext::from_bytes(ciphertext).ok()?);
                store(&mut *self.shared_secret, &shared.ok()?);
            }
            Operation::Clear => return None,
        }
        Some(())
    }

    fn seed<S: ParameterSet>(&self) -> Seed<S> {
        let mut bytes = Zeroizing::new(S::SeedBytes::ZERO);
        let (rejection_secret, scalar) = (*bytes).as_mut().split_at_mut(S::MessageBytes::LEN);
        rejection_secret.copy_from_slice(&self.rejection_secret[..S::MessageBytes::LEN]);
        scalar.copy_from_slice(&self.scalar[..scalar.len()]);
        Seed::new(*bytes)
    }

    fn public_key<S: ParameterSet>(&self) -> Option<PublicKey<S>> {
        PublicKey::from_bytes(&self.public_key[..S::PublicKeyBytes::LEN]).ok()
    }
}

fn store(buffer: &mut [u8], value: &impl AsRef<[u8]>) {
    buffer[..value.as_ref().len()].copy_from_slice(value.as_ref());
}
