//! Helpers that several modules use.

use num_bigint::BigUint;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use sike_fp::Limbs;
use sike_kem::rand_core::{TryCryptoRng, TryRng, utils};
use sike_kem::{ParameterSet, SecretKey};

/// Declares a module of one test for each set, which calls the generic function of the same name.
/// That is for the uncompressed sets, unless `Compressed:` or `Any:` comes first.
macro_rules! test_each_set {
    ($($check:ident),+) => { crate::support::test_each_set!(Plain: $($check),+); };
    ($wanted:ident: $($check:ident),+) => {$(
        mod $check {
            sike_kem::with_sets!(crate::support::test_each_set! { @rows $wanted $check });
        }
    )+};
    (@rows $wanted:ident $check:ident
        $($set:ident $name:ident $scheme:ident $device:tt $columns:tt;)+
    ) => {$(
        sike_kem::if_scheme! { $wanted, $scheme {
            #[test]
            fn $name() {
                super::$check::<sike_kem::$set>();
            }
        }}
    )+};
}
pub(crate) use test_each_set;

pub(crate) fn big(limbs: &impl Limbs) -> BigUint {
    BigUint::from_bytes_le(&limbs.as_ref().iter().flat_map(|l| l.to_le_bytes()).collect::<Vec<_>>())
}

/// A runner with a fixed seed, unless `PROPTEST_RNG_SEED` gives another.
pub(crate) fn runner(cases: u32) -> TestRunner {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0x51ce);
    }
    TestRunner::new(config)
}

/// A repeatable generator that notes the size of each draw, and can fail on one of them.
pub(crate) struct TestRng {
    stream: Shake256Reader,
    pub(crate) draws: Vec<usize>,
    pub(crate) failing_draw: Option<usize>,
}

impl TestRng {
    #[inline(never)]
    pub(crate) fn new(seed: u8) -> Self {
        let stream = Shake256::default().chain([seed]).finalize_xof();
        Self { stream, draws: Vec::new(), failing_draw: None }
    }

    pub(crate) fn failing_at(draw: usize) -> Self {
        Self { failing_draw: Some(draw), ..Self::new(0) }
    }
}

impl TryRng for TestRng {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    #[inline(never)]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        let fails = self.failing_draw == Some(self.draws.len());
        self.draws.push(bytes.len());
        self.stream.read(bytes);
        if fails { Err(std::fmt::Error) } else { Ok(()) }
    }
}

impl TryCryptoRng for TestRng {}

/// Runs `work` on a thread with this many bytes of stack. An overflow aborts the whole program.
pub(crate) fn on_stack(bytes: usize, work: &mut (dyn FnMut() + Send)) {
    let thread = std::thread::Builder::new().stack_size(bytes);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap());
}

#[inline(never)]
pub(crate) fn test_key<S: ParameterSet>() -> SecretKey<S> {
    SecretKey::generate(&mut TestRng::new(1)).unwrap()
}
