//! x86-64 with AVX2 and FMA for the lanes, and ADX for the kernels on limbs.

include!("../generated/avx2/primes.rs");

use crate::adx::Adx;
use core::arch::{asm, x86_64::__cpuid};
use core::sync::atomic::{AtomicU32, Ordering};

cpufeatures::new!(cpuid, "avx2", "fma");

/// Proof that the CPU has those extensions, and that the system saves their registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(Adx);

/// The control register as every ABI sets it up: rounding to nearest, and no exception raised.
const DEFAULT_MXCSR: u32 = 0x1f80;
/// The family of Zen 3 and Zen 4.
const ZEN_3: u32 = 0x19;

impl Avx2 {
    /// Asks the CPU, once per process.
    pub fn detect() -> Option<Self> {
        Adx::detect().filter(|_| cpuid::get()).map(Self)
    }

    /// Whether this beats `adx`. It does on AMD's cores from Zen 3, which add doubles on two further
    /// pipes while they multiply. On other cores nobody has measured it.
    pub fn beats_adx(self) -> bool {
        // Asking takes microseconds in a virtual machine. Zero means not yet asked.
        static AMD_FAMILY: AtomicU32 = AtomicU32::new(0);
        let mut family = AMD_FAMILY.load(Ordering::Relaxed);
        if family == 0 {
            let (is_amd, signature) = (__cpuid(0).ebx.to_le_bytes() == *b"Auth", __cpuid(1).eax);
            family = if is_amd { (signature >> 8 & 0xf) + (signature >> 20 & 0xff) } else { 1 };
            AMD_FAMILY.store(family, Ordering::Relaxed);
        }
        family >= ZEN_3
    }

    /// Runs `work` with the rounding that the lanes need, whatever a C caller has chosen. The
    /// caller's mode and flags are restored afterwards, so no flag tells of a secret.
    #[doc(hidden)]
    #[inline(always)]
    pub fn with_default_rounding<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(u32);

        impl Drop for Restore {
            fn drop(&mut self) {
                exchange_mxcsr(self.0);
            }
        }

        let _restore = Restore(exchange_mxcsr(DEFAULT_MXCSR));
        work()
    }
}

fn exchange_mxcsr(new: u32) -> u32 {
    let mut old = 0;
    // SAFETY: the new state is the one that Rust assumes, or the one in which it was called.
    unsafe {
        asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut old, in(reg) &new, options(nostack))
    };
    old
}

impl From<Avx2> for Adx {
    fn from(cpu: Avx2) -> Self {
        cpu.0
    }
}
