//! AArch64 on its vector and integer multipliers together.

include!("../generated/a64_asimd/primes.rs");

use crate::a64::A64;

/// Proof that the CPU has Advanced SIMD: the module exists only in builds that assume it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct A64Asimd(());

impl A64Asimd {
    /// Always succeeds.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

impl From<A64Asimd> for A64 {
    fn from(_: A64Asimd) -> Self {
        Self(())
    }
}
