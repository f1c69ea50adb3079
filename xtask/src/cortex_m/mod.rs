//! The Cortex-M kernels, and the firmware that tests and measures them under QEMU.

mod cost;
mod image;
mod test;

pub(crate) use {cost::cost, test::test};

use sike_gen::{Modulus, cortex_m4::M4, render};

/// The path and source of each module of kernels.
pub(crate) fn kernels() -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (e2, e3) in crate::generate::PRIMES {
        let modulus = Modulus::sike(e2, e3);
        for (folder, fpu) in [("fpu", true), ("stack", false)] {
            let path = format!("crates/sike-asm/src/m4/{folder}/p{}.rs", modulus.bits());
            files.push((path, render(&M4 { fpu }, &modulus)));
        }
    }
    files
}
