//! Frequent interrupts that overwrite what a handler may: free stack and scratch FPU registers.

use core::hint::black_box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use cortex_m::peripheral::{SYST, syst::SystClkSource};

/// About 200 instructions at netduinoplus2's 168 MHz and one instruction a nanosecond.
const PERIOD_IN_TICKS: u32 = if cfg!(debug_assertions) { 101 } else { 37 };
/// The bit of SysTick's control register that lets it count.
const ENABLE: u32 = 1;

static COUNT: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn set_up() {
    let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(PERIOD_IN_TICKS);
    timer.clear_current();
    timer.enable_interrupt();
}

/// Lets the timer run during `work` only, which keeps the rest of the program fast.
pub(crate) fn during(work: impl FnOnce()) {
    // SAFETY: only this module uses the timer, and its handler shares nothing but an atomic.
    let switch = |bit: u32| unsafe { (*SYST::PTR).csr.modify(|control| control & !ENABLE | bit) };
    switch(ENABLE);
    work();
    switch(0);
}

pub(crate) fn take_count() -> usize {
    COUNT.swap(0, Relaxed)
}

#[cortex_m_rt::exception]
fn SysTick() {
    black_box([u32::MAX; 8]);
    #[cfg(target_abi = "eabihf")]
    // SAFETY: the block reads 16 words of the vector table into declared registers.
    unsafe {
        let table = (*cortex_m::peripheral::SCB::PTR).vtor.read() + 4;
        core::arch::asm!(
            "vldm {}, {{s0-s15}}",
            in(reg) table,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _,
            out("d4") _, out("d5") _, out("d6") _, out("d7") _,
        );
    }
    COUNT.fetch_add(1, Relaxed);
}
