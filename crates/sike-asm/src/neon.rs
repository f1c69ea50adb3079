//! ARMv7-A with NEON, in ARM or Thumb state.

include!("../generated/neon/primes.rs");

use core::ffi::c_ulong;

const AT_HWCAP: c_ulong = 16;
const HWCAP_NEON: c_ulong = 1 << 12;

// SAFETY: glibc, musl and Bionic declare it so, and it accepts any key.
unsafe extern "C" {
    safe fn getauxval(key: c_ulong) -> c_ulong;
}

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    /// Reads what the kernel told the process at its start.
    pub fn detect() -> Option<Self> {
        (getauxval(AT_HWCAP) & HWCAP_NEON != 0).then_some(Self(()))
    }
}
