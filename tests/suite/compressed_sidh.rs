//! SIDH on the compressed sets, against the exchanges of Microsoft's library.

use crate::support::{TestRng, test_each_set};
use num_bigint::BigUint;
use sike_kem::sidh::{Alice, Bob, EphemeralSecret, PublicKey, Role};
use sike_kem::{ByteArray, Error, ParameterSet, SikeP434Compressed};

/// sk_a, sk_b, pk_a, pk_b and j of each exchange.
fn exchanges<S: ParameterSet>() -> Vec<[Vec<u8>; 5]> {
    let file = include_str!("../../kat/peers/microsoft-compressed-sidh.txt");
    let records = file.split("\n\n").filter_map(|record| record.strip_prefix(S::NAME));
    let fields = |record: &str| Vec::from_iter(record.split_whitespace().flat_map(hex::decode));
    let exchanges = Vec::from_iter(records.map(|record| fields(record).try_into().unwrap()));
    assert_eq!(exchanges.len(), 2);
    exchanges
}

/// Also with each remainder that is rounded away.
fn check_party<S: ParameterSet, R: Role>(base: u8, [secret, own, peer, shared]: [&[u8]; 4]) {
    for remainder in 0..base {
        let mut scalar = (BigUint::from_bytes_le(secret) + remainder).to_bytes_le();
        scalar.resize(secret.len(), 0);
        let secret = EphemeralSecret::<S, R>::from_bytes(&scalar).unwrap();
        assert_eq!(secret.public_key().as_bytes().as_ref(), own);
        assert_eq!(secret.agree(&PublicKey::from_bytes(peer).unwrap()).as_bytes().as_ref(), shared);
    }
}

fn the_bytes_are_those_of_microsofts_library<S: ParameterSet>() {
    for [sk_a, sk_b, pk_a, pk_b, j] in &exchanges::<S>() {
        check_party::<S, Alice>(2, [sk_a, pk_a, pk_b, j]);
        check_party::<S, Bob>(3, [sk_b, pk_b, pk_a, j]);
    }
}

test_each_set!(Compressed: the_bytes_are_those_of_microsofts_library);

type P434 = SikeP434Compressed;

#[test]
fn drawn_and_extreme_secrets_agree() {
    let agree = |alice: EphemeralSecret<P434, Alice>, bob: EphemeralSecret<P434, Bob>| {
        let from_alice = PublicKey::from_bytes(alice.public_key().as_bytes()).unwrap();
        let from_bob = PublicKey::from_bytes(bob.public_key().as_bytes()).unwrap();
        assert_eq!(alice.agree(&from_bob), bob.agree(&from_alice));
    };
    let rng = &mut TestRng::new(1);
    for _ in 0..8 {
        agree(EphemeralSecret::generate(rng).unwrap(), EphemeralSecret::generate(rng).unwrap());
    }
    // The last borrows through every byte when it is rounded.
    for (low, top) in [(0, 0), (0xff, 1), (0, 1)] {
        let bob = EphemeralSecret::from_bytes(&[&[low; 27][..], &[top]].concat()).unwrap();
        agree(EphemeralSecret::from_bytes(&[low; 27]).unwrap(), bob);
    }
}

#[test]
fn a_damaged_key_of_bob_is_refused() {
    let [sk_a, _, pk_a, pk_b, j] = &exchanges::<P434>()[0];
    let changed = |index: usize, bits: u8| {
        let mut key = pk_b.clone();
        key[index] ^= bits;
        PublicKey::<P434, Bob>::from_bytes(&key)
    };
    let (curve, hints) = (3 * 27, 3 * 27 + 110);
    assert!(matches!(changed(0, 1), Err(Error::SwappedBasis | Error::DependentPoints)));
    assert_eq!(changed(curve + 54, 0x80), Err(Error::CoordinateOutOfRange));
    for (index, bits) in [(hints, 1), (hints, 2), (hints + 2, 1)] {
        assert_eq!(changed(index, bits), Err(Error::InvalidHint));
    }
    // Some of these curves pass every check but that of the orders.
    for index in curve..curve + 54 {
        assert!(changed(index, 1).is_err());
    }
    assert!(PublicKey::<P434, Bob>::from_bytes(pk_a).is_err());

    // Microsoft's library leaves these bytes as they were.
    for index in hints + 3..<P434 as ParameterSet>::PublicKeyBytes::LEN {
        let alice = EphemeralSecret::<P434, Alice>::from_bytes(sk_a).unwrap();
        assert_eq!(alice.agree(&changed(index, 0xff).unwrap()).as_bytes(), &j[..]);
    }
}
