//! The schemes under the KEM, prepared keys and the parallel engine.

use crate::support::{TestRng, test_each_set, test_key};
use sike_kem::sidh::{self, Alice, Bob, EphemeralSecret};
use sike_kem::{Backend, ByteArray, Ciphertext, Error, Fastest, Kem, Parallel, ParameterSet};
use sike_kem::{SecretKey, SikeP434, Software, pke};

fn pke_round_trip<S: ParameterSet>() {
    let (key, mut message) = (test_key::<S>(), S::MessageBytes::ZERO);
    message.as_mut().fill(0x5a);
    let ciphertext = pke::encrypt(key.public_key(), &message, &mut TestRng::new(2)).unwrap();
    assert_eq!(*pke::decrypt(&key, &ciphertext).unwrap(), message);
    assert_eq!(
        pke::decrypt(&key, &Ciphertext::new(ByteArray::ZERO)).err(),
        Some(Error::WrongOrder)
    );
    assert!(pke::encrypt(key.public_key(), &message, &mut TestRng::failing_at(0)).is_err());
}

fn sidh_agrees_and_underlies_the_kem<S: ParameterSet>() {
    let key = test_key::<S>();
    let scalar = &key.seed().as_bytes().as_ref()[S::MessageBytes::LEN..];
    let bob = EphemeralSecret::<S, Bob>::from_bytes(scalar).unwrap();
    let alice = EphemeralSecret::<S, Alice>::generate(&mut TestRng::new(2)).unwrap();
    let (from_alice, from_bob) = (alice.public_key(), bob.public_key());

    assert_eq!(from_bob.as_bytes(), key.public_key().as_bytes());
    let ciphertext =
        pke::encrypt(key.public_key(), &ByteArray::ZERO, &mut TestRng::new(2)).unwrap();
    assert!(ciphertext.as_ref().starts_with(from_alice.as_bytes().as_ref()));

    let as_bob = sidh::PublicKey::<S, Bob>::from_bytes(from_alice.as_bytes().as_ref());
    assert_eq!(as_bob, Err(Error::WrongOrder));
    let from_alice = sidh::PublicKey::from_bytes(from_alice.as_bytes().as_ref()).unwrap();
    let stranger = EphemeralSecret::<S, Alice>::generate(&mut TestRng::new(3)).unwrap();
    let shared = bob.agree(&from_alice);
    assert_eq!(alice.agree(&from_bob), shared);
    assert_ne!(stranger.agree(&from_bob), shared);
}

fn every_way_to_encapsulate_gives_the_same_bytes<S: ParameterSet>() {
    let key = test_key::<S>();
    let (key, rng) = (key.public_key(), || TestRng::new(4));
    let expected = key.encapsulate(&mut rng()).unwrap();
    for backend in Backend::available() {
        assert_eq!(Software(backend).prepare(key).encapsulate(&mut rng()).unwrap(), expected);
        assert_eq!(Parallel(backend).encapsulate(key, &mut rng()).unwrap(), expected);
    }
}

test_each_set!(
    pke_round_trip,
    sidh_agrees_and_underlies_the_kem,
    every_way_to_encapsulate_gives_the_same_bytes
);

#[test]
fn batches_equal_one_operation_after_another() {
    let (engine, mut rng, mut same_rng) = (Parallel(Fastest), TestRng::new(5), TestRng::new(5));
    let keys: Vec<SecretKey<SikeP434>> = engine.generate_batch(5, &mut rng).unwrap();
    let public_keys = || keys.iter().map(SecretKey::public_key);
    let sent = engine.encapsulate_batch(public_keys(), &mut rng).unwrap();
    let received = engine.decapsulate_batch(keys.iter().zip(sent.iter().map(|(ct, _)| ct)));

    assert_eq!(keys, [(); 5].map(|()| SecretKey::generate(&mut same_rng).unwrap()));
    let expected: Vec<_> =
        public_keys().map(|key| key.encapsulate(&mut same_rng).unwrap()).collect();
    assert_eq!(sent, expected);
    assert_eq!(received, expected.into_iter().map(|(_, shared)| shared).collect::<Vec<_>>());

    assert_eq!(engine.generate_batch::<SikeP434, _>(0, &mut rng), Ok(Vec::new()));
    assert!(engine.generate_batch::<SikeP434, _>(5, &mut TestRng::failing_at(7)).is_err());
    assert!(engine.encapsulate_batch(public_keys(), &mut TestRng::failing_at(4)).is_err());
}
