//! A hardware noise source as a `rand_core` generator, with its faults handled.

use core::fmt;
use sike_kem::rand_core::{TryCryptoRng, TryRng, utils};

/// Restarts for one word before a fault is reported.
const MAX_RESTARTS: usize = 3;
/// The STM32F4 needs 40 periods of its 48 MHz clock for a word, far fewer than these polls take.
const MAX_POLLS: usize = 10_000;

/// What a noise source can do wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoiseFault {
    /// The source found its analog seed too regular.
    Seed,
    /// The source's clock is too slow.
    Clock,
    /// A word came twice in a row.
    Repeated,
    /// No word came.
    Silent,
}

impl fmt::Display for NoiseFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Seed => "its seed is too regular",
            Self::Clock => "its clock is too slow",
            Self::Repeated => "it repeats itself",
            Self::Silent => "it gives no data",
        })
    }
}

impl core::error::Error for NoiseFault {}

/// A source of unpredictable words.
pub trait NoiseSource {
    /// A new word, if one is ready.
    fn poll(&mut self) -> Result<Option<u32>, NoiseFault>;

    /// Clears a fault and starts afresh.
    fn restart(&mut self);
}

/// Random words from a source that is restarted after a fault.
///
/// Each word is drawn between two others that are thrown away, and must differ from both. That is
/// the continuous test of FIPS 140-2 without a copy of the last secret word in memory.
pub struct Entropy<N>(N);

impl<N: NoiseSource> Entropy<N> {
    /// Draws from `noise`.
    pub fn new(noise: N) -> Self {
        Self(noise)
    }

    fn wait(&mut self) -> Result<u32, NoiseFault> {
        (0..MAX_POLLS).find_map(|_| self.0.poll().transpose()).unwrap_or(Err(NoiseFault::Silent))
    }

    fn tested_word(&mut self) -> Result<u32, NoiseFault> {
        let (before, word, after) = (self.wait()?, self.wait()?, self.wait()?);
        // Public: a word that fails the test is never used.
        if word == before || word == after { Err(NoiseFault::Repeated) } else { Ok(word) }
    }
}

impl<N: NoiseSource> TryRng for Entropy<N> {
    type Error = NoiseFault;

    fn try_next_u32(&mut self) -> Result<u32, NoiseFault> {
        for _ in 0..MAX_RESTARTS {
            match self.tested_word() {
                Ok(word) => return Ok(word),
                Err(_) => self.0.restart(),
            }
        }
        self.tested_word()
    }

    fn try_next_u64(&mut self) -> Result<u64, NoiseFault> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, output: &mut [u8]) -> Result<(), NoiseFault> {
        utils::fill_bytes_via_next_word(output, || self.try_next_u32())
    }
}

impl<N: NoiseSource> TryCryptoRng for Entropy<N> {}
