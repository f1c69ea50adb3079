//! RustCrypto's traits for PKCS#8 and SubjectPublicKeyInfo, on the files of Bouncy Castle.

use crate::support::test_key;
use sike_kem::pkcs8::{AssociatedOid, DecodePrivateKey, DecodePublicKey, LineEnding};
use sike_kem::pkcs8::{EncodePrivateKey, EncodePublicKey};
use sike_kem::{ParameterSet, PublicKey, SecretKey, SikeP434, SikeP434Compressed, SikeP503};

fn sample<S: ParameterSet>(ending: &str) -> Vec<u8> {
    let folder = env!("CARGO_MANIFEST_DIR");
    std::fs::read(format!("{folder}/kat/peers/bouncy-castle-{}.{ending}", S::NAME)).unwrap()
}

fn check_samples<S: ParameterSet + AssociatedOid>() {
    let text = |ending: &str| String::from_utf8(sample::<S>(ending)).unwrap();
    let key = SecretKey::<S>::from_pkcs8_der(&sample::<S>("sk.der")).unwrap();
    let public_key = PublicKey::<S>::from_public_key_pem(&text("pk.pem")).unwrap();
    assert_eq!(&public_key, key.public_key());
    assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), text("sk.pem"));
    assert_eq!(public_key.to_public_key_der().unwrap().as_bytes(), sample::<S>("pk.der"));
}

#[test]
fn the_samples_are_read_and_written_again() {
    check_samples::<SikeP434>();
    check_samples::<SikeP434Compressed>();
}

#[test]
fn another_identifier_or_a_damaged_key_is_refused() {
    let key = test_key::<SikeP503>();
    let secret = key.to_pkcs8_der().unwrap().to_bytes();
    let public = key.public_key().to_public_key_der().unwrap().into_vec();
    let flipped = |der: &[u8], index: usize, bit: u8| {
        [&der[..index], &[der[index] ^ bit], &der[index + 1..]].concat()
    };
    // Nothing, the last byte of the identifier, and a byte of the key.
    for (secret_index, public_index, bit) in [(0, 0, 0), (21, 18, 1), (100, 100, 1)] {
        let read = SecretKey::<SikeP503>::from_pkcs8_der(&flipped(&secret, secret_index, bit));
        assert_eq!(read.ok(), (bit == 0).then(|| key.clone()));
        let read = PublicKey::<SikeP503>::from_public_key_der(&flipped(&public, public_index, bit));
        assert_eq!(read.is_ok(), bit == 0);
    }
}
