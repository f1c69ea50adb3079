//! Cortex-M cores with the DSP extension: the M4 and M7, and the M33 when it is named.
//!
//! The build script decides whether the target has these kernels, and whether they use the FPU's
//! registers as a cache. They keep nothing below the stack pointer, so interrupts may come at any
//! time, and they clear or restore every FPU register that they write.

#[cfg(m4)]
#[cfg_attr(m4 = "fpu", path = "fpu")]
#[cfg_attr(m4 = "stack", path = "stack")]
#[rustfmt::skip]
mod kernels {
    use super::M4;

    pub mod p434;
    pub mod p503;
    pub mod p610;
    pub mod p751;
    pub mod p964;
}
#[cfg(m4)]
pub use kernels::*;

#[cfg(m4)]
include!(concat!(env!("OUT_DIR"), "/cpu_directive.rs"));

/// Proof that the core has the DSP extension, and an FPU if the target says so.
#[cfg(m4)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct M4(());

#[cfg(m4)]
impl M4 {
    /// Always succeeds, because the type exists only on targets that have the instructions.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

/// Expands to the first group of items on targets with the `m4` kernels, and else to the second.
#[cfg(m4)]
#[macro_export]
macro_rules! if_m4 {
    ({ $($with:item)* } else { $($without:item)* }) => { $($with)* };
}

/// Expands to the first group of items on targets with the `m4` kernels, and else to the second.
#[cfg(not(m4))]
#[macro_export]
macro_rules! if_m4 {
    ({ $($with:item)* } else { $($without:item)* }) => { $($without)* };
}
