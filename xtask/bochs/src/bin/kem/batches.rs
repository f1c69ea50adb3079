//! Batches, with one operation in each lane.

use crate::{Engine, instructions};
use sike_bochs::UnderTest;
use sike_fp::Dispatch;
use sike_kem::rand_core::{Infallible, TryCryptoRng, TryRng, utils};
use sike_kem::{Ciphertext, ParameterSet, SecretKey, SharedSecret, kat};

/// The first records of an answer file.
pub(crate) fn records<S: ParameterSet>(engine: Engine, count: usize) -> String
where
    UnderTest: Dispatch<S::Prime>,
{
    let (seeds, mut records) = (kat::seeds().take(count).collect::<Vec<_>>(), Vec::new());
    kat::Record::<S>::compute_batch(engine, &seeds, &mut |record| records.push(record));
    let (mut received, mut text) = (Vec::new(), String::new());
    let pairs = records.iter().map(|record| (&record.key, &record.ciphertext));
    engine.decapsulate_batch(pairs, |shared| received.push(shared));
    for (count, record) in records.iter().enumerate() {
        assert_eq!(received[count], record.shared_secret, "the two sides disagree");
        record.write(count, &mut text).expect("a String grows");
    }
    text
}

/// The instructions for each KeyGen, Encaps and Decaps of a batch that fills the lanes.
pub(crate) fn count<S: ParameterSet>(engine: Engine) -> [u64; 3]
where
    UnderTest: Dispatch<S::Prime>,
{
    let (lanes, rng) = (engine.lanes::<S>(), &mut Counting(0));
    let mut keys: Vec<SecretKey<S>> = Vec::with_capacity(lanes);
    let mut sent: Vec<(Ciphertext<S>, SharedSecret<S>)> = Vec::with_capacity(lanes);
    let mut received: Vec<SharedSecret<S>> = Vec::with_capacity(lanes);
    let (Ok(()), keygen) =
        instructions::count(|| engine.generate_batch(lanes, rng, |key| keys.push(key)));
    let public_keys = keys.iter().map(SecretKey::public_key);
    let (Ok(()), encaps) =
        instructions::count(|| engine.encapsulate_batch(public_keys, rng, |one| sent.push(one)));
    let pairs = keys.iter().zip(sent.iter().map(|(ciphertext, _)| ciphertext));
    let ((), decaps) =
        instructions::count(|| engine.decapsulate_batch(pairs, |shared| received.push(shared)));
    assert!(sent.iter().map(|(_, shared)| shared).eq(&received), "the two sides disagree");
    [keygen, encaps, decaps].map(|total| total / lanes as u64)
}

/// Fills each draw with its number, so that the counts can be repeated.
struct Counting(u8);

impl TryRng for Counting {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0 += 1;
        bytes.fill(self.0);
        Ok(())
    }
}

impl TryCryptoRng for Counting {}
