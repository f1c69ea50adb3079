//! Serves one request of the register map through the KEM trait. The core restarts for the next.
//!
//! **SIKE is broken: since 2022, a laptop recovers the secret key from the public key.**
#![no_std]
#![no_main]

use core::ptr::without_provenance_mut;
use sike_device::registers::{
    CIPHERTEXT, MESSAGE, PUBLIC_KEY, REJECTION_SECRET, SCALAR, SHARED_SECRET,
};
use sike_kem::{ByteArray, Ciphertext, Kem, PublicKey, SecretKey, Seed};
use sike_riscv::instructions::{fetch, store};
use sike_riscv::{Coprocessor, FinalSet};
use zeroize::Zeroizing;

/// Reads as 4·set + operation, or with operation 0 during a wipe. A write ends the request.
const REQUEST: *mut u32 = without_provenance_mut(0x8000_0000);

// PicoRV32 lacks the control registers that `riscv-rt` sets up. A reset leaves its registers as
// they were, so this clears them; during a wipe, nothing more happens.
core::arch::global_asm!(
    ".section .start, \"ax\"",
    ".globl _start",
    "_start:",
    ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
    "li x\\n, 0",
    ".endr",
    "lui a0, 0x80000",
    "lw a0, 0(a0)",
    "andi a1, a0, 3",
    "1: beqz a1, 1b",
    "la sp, stack_top",
    "tail {serve}",
    serve = sym serve,
);

extern "C" fn serve(request: u32) -> ! {
    perform_on(request / 4, request % 4);
    // SAFETY: this is the address of that register, outside all memory.
    unsafe { REQUEST.write_volatile(0) };
    halt()
}

macro_rules! with_device_sets {
    ($last:ty = $_number:literal $(, $set:ty = $number:literal)*) => {
        #[inline(always)]
        fn perform_on(set: u32, operation: u32) {
            match set {
                $($number => perform::<$set>(operation),)*
                // The RTL refuses the numbers of no set.
                _ => perform::<$last>(operation),
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/sets.rs"));

#[inline(never)]
fn perform<S: FinalSet>(operation: u32) {
    // The host has validated the key.
    let public_key = || PublicKey::<S>::new_unchecked(fetched(PUBLIC_KEY));
    let secret = match operation {
        1 => {
            let Ok(key) = Coprocessor.key_from_seed(&seed::<S>());
            return store(PUBLIC_KEY, key.public_key().as_ref());
        }
        2 => {
            let message = Zeroizing::new(fetched(MESSAGE));
            let Ok((ciphertext, secret)) = Coprocessor.encapsulate_message(&public_key(), &message);
            store(CIPHERTEXT, ciphertext.as_ref());
            secret
        }
        _ => {
            let key = SecretKey::from_parts(seed(), public_key());
            let Ok(secret) = Coprocessor.decapsulate(&key, &Ciphertext::new(fetched(CIPHERTEXT)));
            secret
        }
    };
    store(SHARED_SECRET, secret.as_ref());
}

fn fetched<A: ByteArray>(address: u16) -> A {
    let mut array = A::ZERO;
    fetch(address, array.as_mut());
    array
}

fn seed<S: FinalSet>() -> Seed<S> {
    let mut bytes = Zeroizing::new(S::SeedBytes::ZERO);
    let (rejection_secret, scalar) = (*bytes).as_mut().split_at_mut(S::MessageBytes::LEN);
    fetch(REJECTION_SECRET, rejection_secret);
    fetch(SCALAR, scalar);
    Seed::new(*bytes)
}

fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// The request never ends, so the host times out rather than take a wrong answer.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
