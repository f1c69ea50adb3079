//! RustCrypto's traits, serde, and sets by name.

use crate::support::{TestRng, test_key};
use serde_test::{Configure, Token};
use sike_kem::kem::{self, Decapsulate, Encapsulate, FromSeed, KeyExport, TryKeyInit};
use sike_kem::rand_core::UnwrapErr;
use sike_kem::{Ciphertext, Error, ParameterSet, PublicKey, SecretKey, Seed, any};
use sike_kem::{SikeP434, SikeP434Compressed, SikeP503, SikeP503Round1, SikeP610};

fn exchange<K: FromSeed<DecapsulationKey: Decapsulate + KeyExport>>() {
    let (dk, ek) = K::generate_keypair();
    let ek = K::EncapsulationKey::new_from_slice(&ek.to_bytes()).unwrap();
    let (mut ciphertext, shared) = ek.encapsulate();
    let (restored, restored_ek) = K::from_seed(dk.to_bytes().as_slice().try_into().unwrap());
    assert_eq!(restored_ek, ek);
    assert_eq!(
        [dk.decapsulate(&ciphertext), restored.decapsulate(&ciphertext)],
        [&shared; 2].map(Clone::clone)
    );

    *ciphertext.last_mut().unwrap() ^= 1;
    assert_ne!(dk.decapsulate(&ciphertext), shared);
    assert!(K::EncapsulationKey::new_from_slice(&vec![0xff; ek.to_bytes().len()]).is_err());
}

#[test]
fn one_generic_function_runs_ml_kem_and_sike() {
    exchange::<ml_kem::MlKem768>();
    exchange::<SikeP434>();
    exchange::<SikeP503>();
    exchange::<SikeP610>();
    exchange::<SikeP503Round1>();
    exchange::<SikeP434Compressed>();
}

#[test]
fn the_traits_give_the_same_bytes() {
    let key = test_key::<SikeP434>();
    let (dk, ek) =
        <SikeP434 as kem::Kem>::generate_keypair_from_rng(&mut UnwrapErr(TestRng::new(1)));
    assert_eq!(dk.to_bytes(), *key.seed().as_bytes());
    assert_eq!(ek.to_bytes(), *key.public_key().as_bytes());
    let (ciphertext, shared) = key.public_key().encapsulate(&mut TestRng::new(2)).unwrap();
    let arrays = ek.encapsulate_with_rng(&mut UnwrapErr(TestRng::new(2)));
    assert_eq!((&arrays.0.0, &arrays.1.0), (ciphertext.as_bytes(), shared.as_bytes()));
    assert_eq!((&PublicKey::from(ek), &SecretKey::from(dk)), (key.public_key(), &key));
}

#[test]
fn serde_uses_the_official_layouts() {
    let key = test_key::<SikeP434>();
    let ciphertext = key.public_key().encapsulate(&mut TestRng::new(2)).unwrap().0;
    macro_rules! round_trip {
        ($($value:expr => $bytes:expr),+) => {$(
            let bytes: &'static [u8] = $bytes.to_vec().leak();
            serde_test::assert_tokens(&$value.clone().compact(), &[Token::Bytes(bytes)]);
            serde_test::assert_tokens(&$value.clone().readable(), &[Token::Str(hex::encode(bytes).leak())]);
        )+};
    }
    round_trip!(key => key.to_bytes(), key.seed() => key.seed().as_bytes());
    round_trip!(key.public_key() => key.public_key().as_bytes(), ciphertext => ciphertext.as_bytes());
}

#[test]
fn serde_refuses_what_from_bytes_refuses() {
    macro_rules! refuses {
        ($type:ident, $text:expr, $message:expr) => {
            let error =
                serde_json::from_value::<$type<SikeP434>>($text.into()).unwrap_err().to_string();
            assert!(error.contains(&$message.to_string()), "{error}");
        };
    }
    let mut damaged = test_key::<SikeP434>().to_bytes();
    damaged[20] ^= 1;
    refuses!(SecretKey, hex::encode(*damaged), Error::KeyMismatch);
    refuses!(PublicKey, "ff".repeat(330), Error::CoordinateOutOfRange);
    refuses!(Seed, "FF".repeat(44), Error::ScalarOutOfRange);
    refuses!(Ciphertext, "00".repeat(345), Error::Length { expected: 346, found: 345 });
    refuses!(Ciphertext, "00".repeat(347), "invalid length");
    refuses!(Seed, "0g".repeat(44), "potentially secret");
}

fn agrees_by_name<S: ParameterSet>() {
    let (set, typed) = (S::NAME.to_uppercase().parse::<any::Set>().unwrap(), test_key::<S>());
    let key = any::SecretKey::generate(set, &mut TestRng::new(1)).unwrap();
    assert_eq!((set.name(), key.as_bytes()), (S::NAME, (*typed.to_bytes()).as_ref()));

    let public_key = any::PublicKey::from_bytes(set, typed.public_key().as_ref()).unwrap();
    assert_eq!((&public_key, public_key.set()), (key.public_key(), set));
    let (ciphertext, shared) = public_key.encapsulate(&mut TestRng::new(2)).unwrap();
    let expected = typed.decapsulate(&Ciphertext::from_bytes(&ciphertext).unwrap());
    assert_eq!(shared.as_bytes(), expected.as_ref());
    let imported = any::SecretKey::from_bytes(set, key.as_bytes()).unwrap();
    assert_eq!(imported.decapsulate(&ciphertext), Ok(shared.clone()));
    assert_eq!(
        [set.public_key_len(), set.secret_key_len(), set.ciphertext_len(), set.shared_secret_len()],
        [public_key.as_bytes(), key.as_bytes(), &ciphertext, shared.as_bytes()].map(<[u8]>::len)
    );
    assert!(matches!(key.decapsulate(&ciphertext[1..]), Err(Error::Length { .. })));
}

crate::support::test_each_set!(Any: agrees_by_name);

#[test]
fn an_unknown_name_lists_the_sets() {
    let error = "SIKEp435".parse::<any::Set>().unwrap_err().to_string();
    assert!(error.contains("there are: SIKEp434 SIKEp503 "), "{error}");
}

#[test]
fn keys_of_any_set_are_checked_and_not_printed() {
    let set = "SIKEp434".parse().unwrap();
    assert_eq!(any::PublicKey::from_bytes(set, &[0; 330]), Err(Error::WrongOrder));
    assert_eq!(any::SecretKey::from_bytes(set, &[0; 374]).unwrap_err(), Error::KeyMismatch);
    assert!(any::SecretKey::generate(set, &mut TestRng::failing_at(1)).is_err());

    let key = any::SecretKey::generate(set, &mut TestRng::new(1)).unwrap();
    let public_key = key.public_key();
    assert_eq!(format!("{key:?}"), format!("SecretKey {{ public_key: {public_key:?}, .. }}"));
    assert_eq!(format!("{:?}", key.decapsulate(&[0; 346]).unwrap()), "SharedSecret(<secret>)");
}
