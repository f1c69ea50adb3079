//! Changed keys and ciphertexts of a compressed set never panic, and never give the honest secret.
//!
//! The input is a choice of key or ciphertext, and then bytes to XOR into an honest one from its end.
#![no_main]

use sike_kem::{Ciphertext, PublicKey, SecretKey, Seed, SharedSecret, SikeP434Compressed as Set};
use std::sync::LazyLock;

static KEY: LazyLock<SecretKey<Set>> =
    LazyLock::new(|| SecretKey::from_seed(&Seed::new([0x6b; _])));
static SENT: LazyLock<(Ciphertext<Set>, SharedSecret<Set>)> =
    LazyLock::new(|| KEY.public_key().encapsulate_message(&[0; _]));

fn changed<const N: usize>(mut bytes: [u8; N], change: &[u8]) -> [u8; N] {
    bytes.iter_mut().rev().zip(change).for_each(|(byte, change)| *byte ^= change);
    bytes
}

fn check_key(change: &[u8]) {
    let bytes = changed(*KEY.public_key().as_bytes(), change);
    let Ok(key) = PublicKey::<Set>::from_bytes(&bytes) else {
        return assert_ne!(&bytes, KEY.public_key().as_bytes());
    };
    let (ciphertext, sent) = key.encapsulate_message(&[0; _]);
    assert_eq!(KEY.decapsulate(&ciphertext) == sent, &key == KEY.public_key());
}

fn check_ciphertext(change: &[u8]) {
    let (honest, sent) = &*SENT;
    let ciphertext = Ciphertext::new(changed(*honest.as_bytes(), change));
    assert_eq!(&KEY.decapsulate(&ciphertext) == sent, &ciphertext == honest);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((&kind, change)) = input.split_first() {
        [check_key, check_ciphertext][usize::from(kind % 2)](change);
    }
});
