//! Results do not depend on the floating-point state in which a C program calls, and that state is
//! kept. `avx2` is the back end that computes with doubles.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

use sha2::{Digest, Sha256};
use sike_kem::{Backend, Kem, SikeP434, Software, kat};
use std::arch::asm;

const DEFAULT: u32 = 0x1f80;
const STATES: [(&str, u32); 8] = [
    ("to nearest", DEFAULT),
    ("down", DEFAULT | 0x2000),
    ("up", DEFAULT | 0x4000),
    ("towards zero", DEFAULT | 0x6000),
    ("flush to zero, and denormals are zero", DEFAULT | 0x8040),
    ("every flag raised", DEFAULT | 0x3f),
    ("inexact unmasked", DEFAULT & !0x1000),
    ("every exception unmasked", 0),
];

#[inline(never)]
fn exchange_control_register(new: u32) -> u32 {
    let mut old = 0;
    // SAFETY: both operands are integers. Until the default is back, only the library under test
    // runs, whose Rust code has no floating-point arithmetic.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut old, in(reg) &new) };
    old
}

fn check_in_every_state(expected: &str, compute: &dyn Fn(Backend) -> String) {
    for backend in Backend::available() {
        for (name, state) in STATES {
            exchange_control_register(state);
            let result = compute(backend);
            let left = exchange_control_register(DEFAULT);
            assert!(result == expected, "{backend} is wrong with {name}");
            assert_eq!(left, state, "{backend} changes the register with {name}");
        }
    }
}

#[test]
fn the_first_official_record() {
    let mut digests = include_str!("../../kat/digests.txt").lines();
    let expected = digests.find_map(|line| line.strip_prefix("SIKEp434 1 ")).unwrap();
    check_in_every_state(expected, &|backend| {
        let (mut engine, mut text) = (Software(backend), String::new());
        let Ok(record) =
            kat::Record::<SikeP434>::compute(&mut engine, &kat::seeds().next().unwrap());
        let Ok(received) = engine.decapsulate(&record.key, &record.ciphertext);
        kat::Record { shared_secret: received, ..record }.write(0, &mut text).unwrap();
        hex::encode(Sha256::digest(text))
    });
}

#[test]
fn both_forms_of_lanes() {
    let compute = |backend| format!("{:?}", crate::lanes::results(backend));
    check_in_every_state(&compute("portable".parse().unwrap()), &compute);
}
