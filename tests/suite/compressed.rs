//! The KEM of the compressed sets, on rare and on malformed input.

use crate::support::{TestRng, on_stack, test_each_set};
use num_bigint::BigUint;
use shake::{ExtendableOutput, Shake256, Update};
use sike_compress::Coordinates;
use sike_fp::{Limbs, Prime};
use sike_kem::rand_core::TryRng;
use sike_kem::{Backend, ByteArray, Ciphertext, Error, Kem, ParameterSet, SecretKey, Seed};
use sike_kem::{Parallel, SikeP434Compressed, Software, kat};

type P434 = SikeP434Compressed;

fn engine() -> Software<Backend> {
    Software(Backend::fastest())
}

fn hash<S: ParameterSet>(first: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let mut shared = vec![0; S::SharedSecretBytes::LEN];
    Shake256::default().chain(first).chain(ciphertext).finalize_xof_into(&mut shared);
    shared
}

/// A key, and a ciphertext for the message of zeros.
fn exchange<S: ParameterSet>() -> (SecretKey<S>, Vec<u8>) {
    let key: SecretKey<S> = engine().generate_key(&mut TestRng::new(1)).unwrap();
    let Ok((ciphertext, _)) = engine().encapsulate_message(key.public_key(), &ByteArray::ZERO);
    (key, ciphertext.as_ref().to_vec())
}

/// Whether decapsulation gives H(0 ‖ ct). Otherwise it must give H(s ‖ ct).
fn accepts<S: ParameterSet>(key: &SecretKey<S>, bytes: &[u8]) -> bool {
    let Ok(shared) = engine().decapsulate(key, &Ciphertext::from_bytes(bytes).unwrap());
    let is_accepted = shared.as_ref() == hash::<S>(S::MessageBytes::ZERO.as_ref(), bytes);
    let rejection_secret = &key.seed().as_bytes().as_ref()[..S::MessageBytes::LEN];
    assert!(is_accepted || shared.as_ref() == hash::<S>(rejection_secret, bytes));
    is_accepted
}

fn import<S: ParameterSet>(bytes: &[u8]) -> Result<(), Error> {
    engine().import_public_key::<S>(bytes).map(drop)
}

/// `bytes`, with `value` in `length` bytes from `start`.
fn with_integer(bytes: &[u8], start: usize, length: usize, value: &BigUint) -> Vec<u8> {
    let mut field = value.to_bytes_le();
    field.resize(length, 0);
    [&bytes[..start], &field, &bytes[start + length..]].concat()
}

fn garbage_is_refused<S: ParameterSet>() {
    let (key, ciphertext) = exchange::<S>();
    assert!(accepts(&key, &ciphertext));
    let mut random = vec![0; 8 * ciphertext.len()];
    TestRng::new(2).try_fill_bytes(&mut random).unwrap();
    let constant = [0, 0xff].map(|byte| vec![byte; ciphertext.len()]);
    for bytes in random.chunks(ciphertext.len()).chain(constant.iter().map(Vec::as_slice)) {
        assert!(!accepts(&key, bytes));
        assert!(import::<S>(&bytes[..S::PublicKeyBytes::LEN]).is_err());
    }
}

fn fields_out_of_range_are_refused<S: ParameterSet>() {
    let (key, ciphertext) = exchange::<S>();
    let (order, public_key) = (BigUint::from(3u8).pow(S::E3 as u32), key.public_key().as_ref());
    let p = (&order << S::E2) - 1u8;
    let [residue, part] = [&order, &p].map(|bound| bound.bits().div_ceil(8) as usize);
    for i in 0..3 {
        let bytes = with_integer(public_key, i * residue, residue, &order);
        assert_eq!(import::<S>(&bytes), Err(Error::ResidueOutOfRange));
    }
    let dependent = with_integer(public_key, residue, 2 * residue, &BigUint::ZERO);
    assert_eq!(import::<S>(&dependent), Err(Error::DependentPoints));

    let (in_key, in_ciphertext) = (3 * residue, 4 * S::E2.div_ceil(8));
    for (a, error) in [
        (p.clone(), Error::CoordinateOutOfRange),
        (&p << (8 * part), Error::CoordinateOutOfRange),
        (2u8.into(), Error::SingularCurve),
        (&p - 2u8, Error::SingularCurve),
        (BigUint::ZERO, Error::WrongOrder),
        (5u8.into(), Error::WrongOrder),
    ] {
        assert_eq!(import::<S>(&with_integer(public_key, in_key, 2 * part, &a)), Err(error));
        assert!(!accepts(&key, &with_integer(&ciphertext, in_ciphertext, 2 * part, &a)));
    }
    // The same A and the same a₀ again, but not reduced.
    let mut aliases = vec![(in_ciphertext, part, p)];
    aliases.extend((S::E2 % 8 != 0).then(|| (0, S::E2.div_ceil(8), BigUint::from(1u8) << S::E2)));
    for (start, length, bound) in aliases {
        let alias = BigUint::from_bytes_le(&ciphertext[start..][..length]) + bound;
        assert!(!accepts(&key, &with_integer(&ciphertext, start, length, &alias)));
    }
}

fn secret_keys_are_checked<S: ParameterSet>() {
    let (key, _) = exchange::<S>();
    let bytes = (*key.to_bytes()).as_ref().to_vec();
    let read = |bytes: &[u8]| engine().import_secret_key(bytes).map_err(|error| error.into_input());
    assert_eq!(read(&bytes), Ok(key));
    for (position, bit, error) in [
        (S::MessageBytes::LEN, 1, Error::ScalarOutOfRange),
        (S::MessageBytes::LEN, 2, Error::KeyMismatch),
        (S::SeedBytes::LEN, 1, Error::KeyMismatch),
        (S::SeedBytes::LEN + S::PublicKeyBytes::LEN, 1, Error::KeyMismatch),
    ] {
        let mut damaged = bytes.clone();
        damaged[position] ^= bit;
        assert_eq!(read(&damaged), Err(error));
    }
}

fn extreme_scalars_work<S: ParameterSet>() {
    for byte in [0, 0xff] {
        let mut bytes = S::SeedBytes::ZERO;
        bytes.as_mut().fill(byte);
        bytes.as_mut()[0] = 1;
        let Ok(key) = engine().key_from_seed(&Seed::<S>::new(bytes));
        assert_eq!(import::<S>(key.public_key().as_ref()), Ok(()));
        let Ok((ciphertext, _)) = engine().encapsulate_message(key.public_key(), &ByteArray::ZERO);
        assert!(accepts(&key, ciphertext.as_ref()));
    }
}

fn prepared_keys_and_threads_give_the_same_bytes<S: ParameterSet>() {
    let ((key, _), mut message) = (exchange::<S>(), S::MessageBytes::ZERO);
    let prepared = engine().prepare(key.public_key());
    for byte in 0..4 {
        message.as_mut().fill(byte);
        let Ok(expected) = engine().encapsulate_message(key.public_key(), &message);
        assert_eq!(prepared.encapsulate_message(&message), expected);
        let threaded = Parallel(Backend::fastest()).encapsulate_message(key.public_key(), &message);
        assert_eq!(threaded, Ok(expected));
    }
}

fn operations_fit_the_documented_stack<S: ParameterSet>() {
    on_stack(192 << 10, &mut || {
        let (key, ciphertext) = exchange::<S>();
        assert!(import::<S>(key.public_key().as_ref()).is_ok() && accepts(&key, &ciphertext));
    });
}

/// The sizes of the pairing and logarithm tables and the two combs are those of the manual.
#[test]
fn table_sizes_are_documented() {
    sike_kem::for_each_compressed_set!(S => {
        type P = <S as ParameterSet>::Prime;
        let tables: usize = S::SCHEME.layouts.map(Coordinates::<P>::table_bytes).iter().sum();
        let addends = 2 * (sike_curve::Comb::BLOCKS * sike_curve::Comb::ENTRIES + 2);
        let combs = addends * 6 * 8 * <P as Prime>::Limbs::LEN;
        let row = format!("| {} | {tables} | {combs} | {} |", S::NAME, tables + combs);
        assert!(include_str!("../../docs/compressed.md").contains(&row), "{row}");
    });
}

test_each_set!(Compressed: garbage_is_refused, fields_out_of_range_are_refused,
    secret_keys_are_checked, extreme_scalars_work, prepared_keys_and_threads_give_the_same_bytes,
    operations_fit_the_documented_stack);

#[test]
fn a_basis_beyond_the_sparse_indices() {
    let file = include_str!("../../kat/cases/SIKEp434_compressed.rare-basis.rsp");
    let seed = hex::decode(file.lines().find_map(|line| line.strip_prefix("seed = ")).unwrap());
    let seed = seed.unwrap().try_into().unwrap();
    for mut engine in Backend::available().map(Software) {
        let (Ok(record), mut text) =
            (kat::Record::<P434>::compute(&mut engine, &seed), String::new());
        record.write(0, &mut text).unwrap();
        assert!(file.trim_end().ends_with(text.trim_end()) && record.ciphertext.as_ref()[219] > 16);
        assert_eq!(engine.decapsulate(&record.key, &record.ciphertext), Ok(record.shared_secret));
    }
}

#[test]
fn every_value_of_each_hint_of_a_ciphertext() {
    let (key, honest) = exchange::<P434>();
    for (position, value) in (218..220).flat_map(|i| (0..=255).map(move |value| (i, value))) {
        let mut bytes = honest.clone();
        bytes[position] = value;
        assert_eq!(accepts(&key, &bytes), bytes == honest, "{value} at {position}");
    }
}

#[test]
fn every_value_of_each_hint_of_a_key() {
    let (key, _) = exchange::<P434>();
    let mut other_bases = 0;
    for (position, value) in (194..197).flat_map(|i| (0..=255).map(move |value| (i, value))) {
        let mut bytes = *key.public_key().as_bytes();
        bytes[position] = value;
        let [.., first, second, flags] = bytes;
        match engine().import_public_key::<P434>(&bytes) {
            imported if first & 0x7f == 0 || first & 0x7f >= second || flags > 3 => {
                assert_eq!(imported, Err(Error::InvalidHint));
            }
            // Another basis of the curve makes a valid key, but not this one.
            Ok(imported) => {
                let Ok((ciphertext, _)) = engine().encapsulate_message(&imported, &[0; 16]);
                assert_eq!(accepts(&key, ciphertext.as_ref()), &imported == key.public_key());
                other_bases += usize::from(&imported != key.public_key());
            }
            Err(_) => assert_ne!(&bytes, key.public_key().as_bytes()),
        }
    }
    assert!(other_bases > 0);
}

#[test]
fn a_change_in_any_field_of_a_ciphertext_is_rejected() {
    let (key, honest) = exchange::<P434>();
    for position in [0, 26, 27, 53, 54, 70, 81, 100, 108, 163, 220, 235] {
        for bit in [1, 2, 0x80] {
            let mut bytes = honest.clone();
            bytes[position] ^= bit;
            assert!(!accepts(&key, &bytes), "{bit} at {position}");
        }
    }
}

/// The weakness of the official check that the manual describes.
#[test]
fn related_ciphertexts_are_accepted_depending_on_the_key() {
    let ((key, honest), order) = (exchange::<P434>(), BigUint::from(1u8) << 216);
    let negated = (0..4).fold(honest.clone(), |bytes, i| {
        with_integer(
            &bytes,
            27 * i,
            27,
            &(&order - BigUint::from_bytes_le(&honest[27 * i..][..27])),
        )
    });
    assert!(accepts(&key, &negated));
    for shift in 1..8 {
        let a1 = BigUint::from_bytes_le(&honest[54..81]) + (&order >> shift);
        let is_multiple = key.seed().as_bytes()[16].trailing_zeros() >= shift;
        assert_eq!(accepts(&key, &with_integer(&honest, 54, 27, &a1)), is_multiple);
    }
}
