//! Answers `BITS PERCENT` with `passed`, after that share of `sike-check` on the prime of that size.

use sike_fp::Prime;

fn main() {
    sike_bochs::serve(|backend, request| {
        let [bits, percent] = request else { panic!("unknown request {request:?}") };
        sike_fp::for_each_prime!(P => {
            if bits.parse() == Ok(P::MODULUS.bits) {
                sike_check::check_field_in_part::<P>(backend, percent.parse().expect("a number"));
                return println!("passed");
            }
        });
        panic!("no prime has {bits} bits");
    });
}
