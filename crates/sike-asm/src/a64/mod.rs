//! AArch64 on its integer multiplier.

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
