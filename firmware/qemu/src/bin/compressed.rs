//! Checks SIKEp434_compressed against the official answers, and reports its stack.
#![no_std]
#![no_main]

use semihosting::println;
use sike_kem::{Backend, SikeP434Compressed};

sike_qemu::entry!(main);

fn main() {
    let (outcome, stack) = sike_app::stack::measure(sike_app::check_answers::<SikeP434Compressed>);
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let backend = Backend::fastest();
    println!(
        "SIKEp434_compressed gives the official answers on {backend}, in {stack} bytes of stack"
    );
}
