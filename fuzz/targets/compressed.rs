//! Changed keys and ciphertexts of a compressed set never panic, and never give the honest secret.
//!
//! The input is a choice of a set and of its key or ciphertext, and then bytes to XOR into an
//! honest one from its end.
#![no_main]

use sike_kem::{ByteArray, Ciphertext, ParameterSet, PublicKey, SecretKey, Seed, SharedSecret};
use std::sync::LazyLock;

/// An exchange with nothing changed.
struct Honest<S: ParameterSet> {
    key: SecretKey<S>,
    ciphertext: Ciphertext<S>,
    sent: SharedSecret<S>,
}

fn changed<A: ByteArray>(mut bytes: A, change: &[u8]) -> A {
    bytes.as_mut().iter_mut().rev().zip(change).for_each(|(byte, change)| *byte ^= change);
    bytes
}

impl<S: ParameterSet> Honest<S> {
    fn new(seed: S::SeedBytes) -> Self {
        let key = SecretKey::from_seed(&Seed::new(seed));
        let (ciphertext, sent) = key.public_key().encapsulate_message(&ByteArray::ZERO);
        Self { key, ciphertext, sent }
    }

    fn check_key(&self, change: &[u8]) {
        let honest = self.key.public_key();
        let bytes = changed(*honest.as_bytes(), change);
        let Ok(key) = PublicKey::<S>::from_bytes(bytes.as_ref()) else {
            return assert_ne!(&bytes, honest.as_bytes());
        };
        let (ciphertext, sent) = key.encapsulate_message(&ByteArray::ZERO);
        assert_eq!(self.key.decapsulate(&ciphertext) == sent, &key == honest);
    }

    fn check_ciphertext(&self, change: &[u8]) {
        let ciphertext = Ciphertext::new(changed(*self.ciphertext.as_bytes(), change));
        assert_eq!(self.key.decapsulate(&ciphertext) == self.sent, ciphertext == self.ciphertext);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((&choice, change)) = input.split_first() {
        let mut checks: Vec<fn(&[u8])> = Vec::new();
        sike_kem::for_each_compressed_set!(S => {
            static HONEST: LazyLock<Honest<S>> = LazyLock::new(|| Honest::new([0x6b; _]));
            checks.push(|change| HONEST.check_key(change));
            checks.push(|change| HONEST.check_ciphertext(change));
        });
        checks[usize::from(choice) % checks.len()](change);
    }
});
