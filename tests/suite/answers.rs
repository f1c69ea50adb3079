//! The official answers, through their digests, and our own decapsulation cases.

use crate::support::test_each_set;
use sha2::{Digest, Sha256};
use sike_kem::{Backend, Ciphertext, Kem, ParameterSet, Software, kat};
use sike_kem::{SikeP434, SikeP503Round1, SikeP610};

/// What `SIKE_RECORDS` says: 1, 10 or 100. Without it 100, or 10 for a compressed set on a back end
/// other than the default.
fn record_count<S: ParameterSet>(backend: Backend) -> usize {
    let default = if S::COMPRESSED && backend != Backend::fastest() { 10 } else { 100 };
    std::env::var("SIKE_RECORDS").map_or(default, |count| count.parse().unwrap())
}

fn official<S: ParameterSet>() {
    for backend in Backend::available() {
        let prefix = format!("{} {} ", S::NAME, record_count::<S>(backend));
        let mut digests = include_str!("../../kat/digests.txt").lines();
        let expected = digests.find_map(|line| line.strip_prefix(&prefix)).unwrap();
        let (mut engine, mut text) = (Software(backend), String::new());
        for (count, seed) in kat::seeds().take(record_count::<S>(backend)).enumerate() {
            let Ok(record) = kat::Record::<S>::compute(&mut engine, &seed);
            let Ok(received) = engine.decapsulate(&record.key, &record.ciphertext);
            assert_eq!(received, record.shared_secret, "record {count} on {backend}");
            let imported = engine.import_public_key(record.key.public_key().as_ref());
            assert_eq!(
                imported.as_ref(),
                Ok(record.key.public_key()),
                "record {count} on {backend}"
            );
            record.write(count, &mut text).unwrap();
        }
        assert_eq!(hex::encode(Sha256::digest(text)), expected, "on {backend}");
    }
}

test_each_set!(Any: official);

fn check_cases<S: ParameterSet>(file: &str) {
    let records: Vec<&str> = file.split("\n\n").filter(|record| record.contains("count")).collect();
    assert_eq!(records.len(), 18);
    for (record, backend) in records.iter().flat_map(|r| Backend::available().map(move |b| (r, b)))
    {
        let field =
            |prefix| hex::decode(record.lines().find_map(|l| l.strip_prefix(prefix)).unwrap());
        let mut engine = Software(backend);
        let key = engine.import_secret_key(&field("sk = ").unwrap()).unwrap();
        let ciphertext = Ciphertext::<S>::from_bytes(&field("ct = ").unwrap()).unwrap();
        let Ok(shared) = engine.decapsulate(&key, &ciphertext);
        let title = record.lines().next().unwrap();
        assert_eq!(shared.as_ref(), field("ss = ").unwrap(), "{title} on {backend}");
    }
}

#[test]
fn edge_keys_and_malformed_ciphertexts() {
    check_cases::<SikeP434>(include_str!("../../kat/cases/SIKEp434.decaps.rsp"));
    check_cases::<SikeP610>(include_str!("../../kat/cases/SIKEp610.decaps.rsp"));
    check_cases::<SikeP503Round1>(include_str!("../../kat/cases/SIKEp503_round1.decaps.rsp"));
}
