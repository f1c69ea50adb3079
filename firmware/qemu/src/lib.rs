//! What the programs for QEMU share. They print and exit through semihosting.
#![no_std]

use cortex_m_rt::{ExceptionFrame, exception};

/// Declares the program's `main`. QEMU exits with 0 when it returns, and with 101 if it panics.
#[macro_export]
macro_rules! entry {
    ($main:ident) => {
        #[cortex_m_rt::entry]
        fn start() -> ! {
            $main();
            semihosting::process::exit(0)
        }
    };
}

/// Calls a generic function for each set that a feature has chosen.
#[macro_export]
macro_rules! for_chosen_sets {
    ($function:ident) => {
        $crate::for_chosen_sets!($function: "p434" SikeP434, "p503" SikeP503, "p610" SikeP610, "p751" SikeP751)
    };
    ($function:ident: $($feature:literal $set:ident),+) => {{$(
        if cfg!(feature = $feature) {
            $function::<sike_kem::$set>();
        }
    )+}};
}

/// Ends one part of a measurement and starts the next. The estimator knows it by its name.
#[inline(never)]
pub fn cost_mark() {
    // SAFETY: the block holds no instruction. It keeps work from moving across the call.
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) }
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    panic!("hard fault at {}", frame.pc())
}

/// Not the one of `semihosting`, whose feature would reach the board in a build of the workspace.
#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::eprintln!("{info}");
    semihosting::process::exit(101)
}
