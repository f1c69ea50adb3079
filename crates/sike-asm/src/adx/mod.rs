//! x86-64 with BMI2 and ADX.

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

cpufeatures::new!(cpuid, "bmi2", "adx");

/// Proof that the CPU has BMI2 and ADX.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adx(());

impl Adx {
    /// Asks the CPU, once per process.
    pub fn detect() -> Option<Self> {
        // Valgrind runs these instructions, but hides them from CPUID.
        (cfg!(sike_memcheck) || cpuid::get()).then_some(Self(()))
    }
}
