//! Checks the malformed-ciphertext cases, and what becomes of a failing noise source.
#![no_std]
#![no_main]

use core::{iter, ops::RangeFrom};
use semihosting::println;
use sike_app::{Entropy, NoiseFault, NoiseSource};
use sike_kem::rand_core::TryRng;
use sike_kem::{ByteArray, Ciphertext, ParameterSet, SecretKey};
use sike_kem::{SikeP434, SikeP503Round1, SikeP610};

sike_qemu::entry!(main);

fn main() {
    noise_faults();
    cases::<SikeP434>(include_str!("../../../../kat/cases/SIKEp434.decaps.rsp"));
    cases::<SikeP503Round1>(include_str!("../../../../kat/cases/SIKEp503_round1.decaps.rsp"));
    cases::<SikeP610>(include_str!("../../../../kat/cases/SIKEp610.decaps.rsp"));
}

fn field<A: ByteArray>(record: &str, prefix: &str) -> A {
    let mut bytes = A::ZERO;
    let digits = record.lines().find_map(|line| line.strip_prefix(prefix)).unwrap();
    hex::decode_to_slice(digits, bytes.as_mut()).unwrap();
    bytes
}

fn cases<S: ParameterSet>(file: &str) {
    let records = || file.split("\n\n").filter(|record| record.contains("count"));
    assert_eq!(records().count(), 18);
    for record in records() {
        let key: S::SecretKeyBytes = field(record, "sk = ");
        let key = SecretKey::<S>::from_bytes(key.as_ref()).unwrap();
        let shared = key.decapsulate(&Ciphertext::new(field(record, "ct = ")));
        let expected: S::SharedSecretBytes = field(record, "ss = ");
        assert_eq!(shared.as_ref(), expected.as_ref(), "{}", record.lines().next().unwrap());
    }
    println!("{}: all cases pass", S::NAME);
}

type Poll = Result<Option<u32>, NoiseFault>;

/// Plays a script until it has been restarted often enough, and then counts from 100.
struct Faulty<I> {
    script: I,
    restarts_needed: usize,
    healthy: RangeFrom<u32>,
}

impl<I: Iterator<Item = Poll>> NoiseSource for Faulty<I> {
    fn poll(&mut self) -> Poll {
        if self.restarts_needed == 0 {
            Ok(self.healthy.next())
        } else {
            self.script.next().unwrap()
        }
    }

    fn restart(&mut self) {
        self.restarts_needed -= 1;
    }
}

fn faulty(script: impl Iterator<Item = Poll>, restarts_needed: usize) -> Entropy<impl NoiseSource> {
    Entropy::new(Faulty { script, restarts_needed, healthy: 100.. })
}

fn noise_faults() {
    for (poll, fault) in [
        (Err(NoiseFault::Seed), NoiseFault::Seed),
        (Err(NoiseFault::Clock), NoiseFault::Clock),
        (Ok(Some(7)), NoiseFault::Repeated),
        (Ok(None), NoiseFault::Silent),
    ] {
        assert_eq!(
            faulty(iter::repeat(poll), 3).try_next_u32(),
            Ok(101),
            "recovery from {fault:?}"
        );
        let key = SecretKey::<SikeP434>::generate(&mut faulty(iter::repeat(poll), 4));
        assert_eq!(key.err(), Some(fault));
    }
    let word = |script: [Poll; 3]| faulty(script.into_iter(), 1).try_next_u32();
    assert_eq!(word([Ok(Some(1)), Ok(Some(2)), Ok(Some(3))]), Ok(2));
    assert_eq!(word([Ok(Some(2)), Ok(Some(2)), Ok(Some(3))]), Ok(101));
    assert_eq!(word([Ok(Some(1)), Ok(Some(2)), Ok(Some(2))]), Ok(101));
    assert_eq!(word([Ok(Some(1)), Ok(Some(2)), Err(NoiseFault::Seed)]), Ok(101));
    println!("noise faults are recovered from or reported");
}
