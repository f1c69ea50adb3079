//! AArch64 on its integer multiplier.

include!("../generated/a64/primes.rs");

/// Proof that the CPU is an AArch64, which the build has settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct A64(pub(crate) ());

impl A64 {
    /// Always succeeds.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self(()))
    }
}
