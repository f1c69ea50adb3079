//! Counts instructions under Bochs, whose time-stamp counter advances by one for each.
#![allow(unsafe_code)]

use std::{arch::asm, hint::black_box};

/// The result of `work`, and the instructions that it took.
#[inline(never)]
pub(crate) fn count<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let start = now();
    let result = black_box(black_box(work)());
    (result, now() - start)
}

/// Bochs updates the counter only between its traces of decoded instructions. Reading it ends a
/// trace, so the second of two readings is exact.
fn now() -> u64 {
    let (low, high): (u64, u64);
    // SAFETY: every x86-64 CPU has this instruction, and it changes only these two registers.
    unsafe { asm!("rdtsc", "rdtsc", out("rax") low, out("rdx") high) };
    high << 32 | low
}

/// Panics unless loops of known lengths are counted exactly.
pub(crate) fn check_counter() {
    let count_loop = |rounds: u64| {
        // SAFETY: the loop changes only the flags and its own register.
        let work = || unsafe { asm!("2:", "dec {0}", "jnz 2b", inout(reg) rounds => _) };
        count(work).1
    };
    for extra_rounds in [1, 7, 1_000_000] {
        let extra = count_loop(1 + extra_rounds) - count_loop(1);
        assert_eq!(extra, 2 * extra_rounds, "the time-stamp counter does not count instructions");
    }
}
