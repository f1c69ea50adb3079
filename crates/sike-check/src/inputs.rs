//! Random integers, and their conversion to and from limbs.

use alloc::{vec, vec::Vec};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRng, TestRunner};
use proptest::{collection::vec, sample::select};
use sike_fp::Limbs;

/// Where the operands of the properties come from.
#[derive(Clone, Copy)]
pub(crate) struct Cases<'a> {
    pub(crate) p: &'a BigUint,
    /// The share of each property's cases to run.
    pub(crate) percent: u32,
}

impl Cases<'_> {
    /// Panics unless `property` holds for `count` choices of integers below `bound`. With `dyn`,
    /// proptest is not compiled again for each prime and back end.
    #[inline(never)]
    pub(crate) fn for_all<const N: usize>(
        self,
        count: u32,
        bound: &BigUint,
        property: &dyn Fn(&[BigUint; N]) -> TestCaseResult,
    ) {
        let operands = [(); N].map(|()| below(bound, self.p));
        let mut runner = runner(self.share(count));
        runner.run(&operands, |operands| property(&operands)).unwrap();
    }

    /// How many of `count` cases to run.
    pub(crate) fn share(self, count: u32) -> u32 {
        (count * self.percent / 100).max(1)
    }

    /// For a property that draws its own operands.
    pub(crate) fn rng(self) -> TestRng {
        runner(1).new_rng()
    }
}

/// Its seed is fixed, unless `PROPTEST_RNG_SEED` gives another.
fn runner(cases: u32) -> TestRunner {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0x51ce);
    }
    TestRunner::new(config)
}

#[inline(never)]
pub(crate) fn big(limbs: &impl Limbs) -> BigUint {
    BigUint::from_bytes_le(&limbs.as_ref().iter().flat_map(|l| l.to_le_bytes()).collect::<Vec<_>>())
}

#[inline(never)]
pub(crate) fn limbs<L: Limbs>(value: &BigUint) -> L {
    let (mut limbs, digits) = (L::ZERO, value.to_u64_digits());
    limbs.as_mut()[..digits.len()].copy_from_slice(&digits);
    limbs
}

/// Integers below `bound`: uniform, next to it or to a multiple of p, or with long carry chains.
fn below(bound: &BigUint, p: &BigUint) -> impl Strategy<Value = BigUint> + use<> {
    let (bound, p, words) = (bound.clone(), p.clone(), bound.bits().div_ceil(32) as usize);
    let edge_word = select(vec![0, 0, u32::MAX, u32::MAX, u32::MAX, 1, 1 << 31, u32::MAX >> 1]);
    let wrap = bound.clone();
    let near =
        (0u8..4, 0u8..5).prop_map(move |(multiple, offset)| &wrap + &p * multiple + offset - 3u8);
    // Runs of equal words. They are cut to fewer bits than the bound has, because reducing them
    // modulo the bound would destroy the pattern.
    let bits = bound.bits() - 1;
    let runs = vec((edge_word, 1..=words), words).prop_map(move |runs| {
        let digits =
            runs.iter().flat_map(|&(word, length)| vec![word; length]).take(words).collect();
        BigUint::new(digits) % (BigUint::from(1u8) << bits)
    });
    let words_of = |word: BoxedStrategy<u32>| vec(word, words).prop_map(BigUint::new);
    let mixed = prop_oneof![Just(0), Just(u32::MAX), any::<u32>()];
    prop_oneof![words_of(any::<u32>().boxed()), near, runs, words_of(mixed.boxed())]
        .prop_map(move |value| value % &bound)
}
