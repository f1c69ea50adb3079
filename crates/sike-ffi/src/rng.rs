//! The program's `randombytes`, or else the default one.

use crate::boundary::Failure;
use core::ffi::{c_int, c_uchar, c_ulonglong};
use core::fmt;
use sike_kem::rand_core::{TryCryptoRng, TryRng, utils};
use sike_randombytes as _;

// Declared by its name, not called as a Rust function, so that the linker chooses the definition.
// SAFETY: the header requires this signature of a replacement, and the default has it.
unsafe extern "C" {
    fn randombytes(output: *mut c_uchar, length: c_ulonglong) -> c_int;
}

/// Each draw is one call, as the official answer files require.
pub(crate) struct Randombytes;

#[derive(Debug)]
pub(crate) struct RandombytesFailed;

impl fmt::Display for RandombytesFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("randombytes failed")
    }
}

impl core::error::Error for RandombytesFailed {}

impl From<RandombytesFailed> for Failure {
    fn from(_: RandombytesFailed) -> Self {
        Self::Random
    }
}

impl TryRng for Randombytes {
    type Error = RandombytesFailed;

    fn try_next_u32(&mut self) -> Result<u32, RandombytesFailed> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, RandombytesFailed> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, output: &mut [u8]) -> Result<(), RandombytesFailed> {
        // Link-time optimisation must not inline the default.
        let function = core::hint::black_box(randombytes as unsafe extern "C" fn(_, _) -> _);
        // SAFETY: the pointer and the length are those of a slice.
        let code = unsafe { function(output.as_mut_ptr(), output.len() as c_ulonglong) };
        if code == 0 { Ok(()) } else { Err(RandombytesFailed) }
    }
}

impl TryCryptoRng for Randombytes {}
