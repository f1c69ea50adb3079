//! Importing keys never panics, and what it accepts is usable and exports to the same bytes.
//!
//! The input is a choice of set, and then bytes to XOR into an honest secret key from its end. So
//! the empty change is valid, and short inputs damage only the public key. The target `compressed`
//! has the compressed sets.
#![no_main]

use sike_kem::{ByteArray, ParameterSet, PublicKey, SecretKey, Seed, sidh};
use std::sync::LazyLock;

fn check<S: ParameterSet>(honest: &SecretKey<S>, change: &[u8]) {
    let is_public_key = change.len() == S::PublicKeyBytes::LEN;
    assert!(PublicKey::<S>::from_bytes(change).is_err() || is_public_key);

    let mut bytes = *honest.to_bytes();
    bytes.as_mut().iter_mut().rev().zip(change).for_each(|(byte, change)| *byte ^= change);
    let points = &bytes.as_ref()[S::SeedBytes::LEN..];
    let public_key = PublicKey::<S>::from_bytes(points);
    if let Ok(public_key) = &public_key {
        assert_eq!(public_key.as_ref(), points);
        assert!(sidh::PublicKey::<S, sidh::Alice>::from_bytes(points).is_err());
        let (ciphertext, sent) = public_key.encapsulate_message(&ByteArray::ZERO);
        assert_eq!(honest.decapsulate(&ciphertext) == sent, public_key == honest.public_key());
    }
    if let Ok(secret_key) = SecretKey::<S>::from_bytes(bytes.as_ref()) {
        assert_eq!(*secret_key.to_bytes(), bytes);
        assert_eq!(public_key.as_ref(), Ok(secret_key.public_key()));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((&set, change)) = input.split_first() {
        let mut checks: Vec<fn(&[u8])> = Vec::new();
        sike_kem::for_each_set!(S => {
            static HONEST: LazyLock<SecretKey<S>> =
                LazyLock::new(|| SecretKey::from_seed(&Seed::new([0x6b; _])));
            checks.push(|change| check(&HONEST, change));
        });
        checks[usize::from(set) % checks.len()](change);
    }
});
