//! Crafted, mutated and random keys and ciphertexts: an error or H(s ‖ ct), and never a panic.

use crate::support::{TestRng, big, test_each_set, test_key};
use cshake::{CShake256, digest::CustomizedInit};
use num_bigint::BigUint;
use shake::{ExtendableOutput, Shake256, Update};
use sike_fp::{Fp, Prime};
use sike_kem::params::Version;
use sike_kem::rand_core::TryRng;
use sike_kem::{Backend, ByteArray, Ciphertext, Error, Kem, ParameterSet, SecretKey, Software};
use sike_kem::{SikeP434, SikeP503Round1, SikeP610};

/// Asserts that decapsulation gives H(s ‖ ct), which is computed here from the specification.
pub(crate) fn assert_rejected<S: ParameterSet>(backend: Backend, key: &SecretKey<S>, bytes: &[u8]) {
    let s = &key.seed().as_bytes().as_ref()[..S::MessageBytes::LEN];
    let (input, mut expected) = ([s, bytes].concat(), S::SharedSecretBytes::ZERO);
    match S::VERSION {
        Version::Final => Shake256::default().chain(input).finalize_xof_into(expected.as_mut()),
        Version::Round1 => {
            CShake256::new_customized(&[1, 0]).chain(input).finalize_xof_into(expected.as_mut());
        }
    }
    let Ok(shared) = Software(backend).decapsulate(key, &Ciphertext::from_bytes(bytes).unwrap());
    assert_eq!(shared.as_bytes(), &expected, "{} on {backend}", hex::encode(bytes));
}

fn honest_ciphertext<S: ParameterSet>(key: &SecretKey<S>) -> Vec<u8> {
    key.public_key().encapsulate(&mut TestRng::new(2)).unwrap().0.as_ref().to_vec()
}

fn coordinates_at_or_above_p_are_refused<S: ParameterSet>() {
    let (key, size, p) = (test_key::<S>(), Fp::<S::Prime>::BYTES, big(&S::Prime::MODULUS.p));
    let variants = |honest: &[u8], place: usize| {
        let x = BigUint::from_bytes_le(&honest[place * size..][..size]);
        [p.to_bytes_le(), (x + &p).to_bytes_le(), vec![0xff; size]].map(|coordinate| {
            let mut bytes = honest.to_vec();
            bytes[place * size..][..size].copy_from_slice(&coordinate);
            bytes
        })
    };
    let ciphertext = honest_ciphertext(&key);
    for (backend, place) in Backend::available().flat_map(|b| (0..6).map(move |place| (b, place))) {
        for bytes in variants(key.public_key().as_ref(), place) {
            let imported = Software(backend).import_public_key::<S>(&bytes);
            assert_eq!(imported, Err(Error::CoordinateOutOfRange), "place {place} on {backend}");
        }
        for bytes in variants(&ciphertext, place) {
            assert_rejected(backend, &key, &bytes);
        }
    }
}

/// `honest` with one kind of damage. Most kinds keep coordinates below p, to get past decoding.
fn mutate<S: ParameterSet>(honest: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let (mut bytes, size) = (honest.to_vec(), Fp::<S::Prime>::BYTES);
    let [kind, a, b] = [(); 3].map(|()| rng.try_next_u32().unwrap() as usize);
    let part = |index: usize| index % 6 * size..(index % 6 + 1) * size;
    let point = |index: usize| index % 3 * 2 * size..(index % 3 + 1) * 2 * size;
    match kind % 9 {
        0 => bytes[a % honest.len()] ^= 1 << (b % 8),
        1 => bytes[honest.len() - 1 - a % S::MessageBytes::LEN] ^= 1 << (b % 8),
        2 => rng.try_fill_bytes(&mut bytes).unwrap(),
        3 => (0..6).for_each(|i| rng.try_fill_bytes(&mut bytes[part(i)][..size - 1]).unwrap()),
        4 => bytes[part(a)].fill([0, 0xff][b % 2]),
        5 => bytes.copy_within(part(a), part(b).start),
        6 => bytes.copy_within(point(a), point(b).start),
        // Swapping P and P − Q leaves a valid key, and any swap a valid ciphertext.
        7 => {
            bytes[point(a)].copy_from_slice(&honest[point(b)]);
            bytes[point(b)].copy_from_slice(&honest[point(a)]);
        }
        _ => {
            bytes[point(a)].fill(0);
            bytes[point(a)][b % 2 * size] = (b / 2 % 7) as u8;
        }
    }
    if bytes == honest { mutate::<S>(honest, rng) } else { bytes }
}

/// `SIKE_MUTATIONS` is the number of ciphertexts, and of public keys, for each set.
fn mutations<S: ParameterSet>() {
    let count = std::env::var("SIKE_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    let (key, mut rng) = (test_key::<S>(), TestRng::new(6));
    let (ciphertext, mut valid_keys) = (honest_ciphertext(&key), 0);
    let backends: Vec<Backend> = Backend::available().collect();
    for &backend in backends.iter().cycle().take(count) {
        assert_rejected(backend, &key, &mutate::<S>(&ciphertext, &mut rng));

        let bytes = mutate::<S>(key.public_key().as_ref(), &mut rng);
        let imported = Software(backend).import_public_key::<S>(&bytes);
        assert_eq!(imported, Software(Backend::fastest()).import_public_key(&bytes));
        if let Ok(public_key) = imported {
            valid_keys += 1;
            let Ok((sent, _)) =
                Software(backend).encapsulate_message(&public_key, &ByteArray::ZERO);
            assert_rejected(backend, &key, sent.as_ref());
        }
    }
    println!("{}: {count} ciphertexts, {count} public keys of which {valid_keys} valid", S::NAME);
}

test_each_set!(coordinates_at_or_above_p_are_refused, mutations);

fn check_crafted_keys<S: ParameterSet>(file: &str) {
    let records = file.split("\n\n").filter(|record| record.contains("# rejected"));
    let mut accepted = Vec::new();
    for record in records {
        let ciphertext = record.lines().find_map(|line| line.strip_prefix("ct = ")).unwrap();
        let points = &hex::decode(ciphertext).unwrap()[..S::PublicKeyBytes::LEN];
        let accepts = |&backend: &Backend| Software(backend).import_public_key::<S>(points).is_ok();
        accepted.extend(Backend::available().filter(accepts).map(|_| record.lines().next()));
    }
    let expected = Some("# rejected: a public key in place of c0");
    assert_eq!(accepted, vec![expected; Backend::available().count()]);
}

#[test]
fn the_points_of_malformed_ciphertexts_are_no_public_keys() {
    check_crafted_keys::<SikeP434>(include_str!("../../kat/cases/SIKEp434.decaps.rsp"));
    check_crafted_keys::<SikeP610>(include_str!("../../kat/cases/SIKEp610.decaps.rsp"));
    check_crafted_keys::<SikeP503Round1>(include_str!(
        "../../kat/cases/SIKEp503_round1.decaps.rsp"
    ));
}
