//! AArch64 on its vector and integer multipliers together.

#[rustfmt::skip]
pub mod p434;
#[rustfmt::skip]
pub mod p503;
#[rustfmt::skip]
pub mod p610;
#[rustfmt::skip]
pub mod p751;
#[rustfmt::skip]
pub mod p964;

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
