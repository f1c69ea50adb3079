//! Marks KeyGen, Encaps and Decaps for the estimator, and reports the memory of the whole program.
#![no_std]
#![no_main]

use core::hint::black_box;
use semihosting::println;
use sike_kem::{ByteArray, ParameterSet, PublicKey, SecretKey, Seed};
use sike_qemu::cost_mark;

// From cortex-m-rt's linker script.
unsafe extern "C" {
    static __vector_table: u32;
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    static __sheap: u32;
}

sike_qemu::entry!(main);

fn main() {
    let ((), stack) = sike_app::stack::measure(|| sike_qemu::for_chosen_sets!(exchange));
    let distance = |start: *const u32, end: *const u32| end.addr() - start.addr();
    let code = distance(&raw const __vector_table, &raw const __sidata);
    let flash = code + distance(&raw const __sdata, &raw const __edata);
    let statics = distance(&raw const __sdata, &raw const __sheap);
    println!("flash {flash}\nstatics {statics}\nstack {stack}");
}

/// The time depends on no secret, so fixed ones serve.
fn arbitrary<A: ByteArray>() -> A {
    let mut bytes = A::ZERO;
    bytes.as_mut().fill(0x6b);
    black_box(bytes)
}

fn exchange<S: ParameterSet>() {
    let (seed, message) = (Seed::<S>::new(arbitrary()), arbitrary());
    cost_mark();
    let secret_key = SecretKey::from_seed(&seed);
    cost_mark();
    let (ciphertext, shared) = &secret_key.public_key().encapsulate_message(&message);
    cost_mark();
    let received = secret_key.decapsulate(ciphertext);
    cost_mark();
    assert!(received == *shared, "the two sides disagree");
    assert!(is_accepted(secret_key.public_key()), "an honest key is refused");
}

/// Import is not timed here, but its flash and stack count.
#[inline(never)]
fn is_accepted<S: ParameterSet>(key: &PublicKey<S>) -> bool {
    PublicKey::<S>::from_bytes(key.as_ref()).is_ok()
}
