//! Every field operation of every back end and prime, against num-bigint.

use num_bigint::BigUint;
use sike_check::check_field;
use sike_fp::primes::{P434, P503, P610, P751, P964};
use sike_fp::{Accelerated, Backend, Portable, Prime};

fn assert_modulus<P: Prime>(e: u32, cofactor: BigUint) {
    assert_eq!(P::MODULUS.p.as_ref(), ((cofactor << e) - 1u8).to_u64_digits());
    assert_eq!(P::MODULUS.two_adicity, e as usize);
}

fn check_every_backend<P: Accelerated>(e2: u32, e3: u32) {
    assert_modulus::<P>(e2, BigUint::from(3u8).pow(e3));
    for backend in Backend::available() {
        println!("checking {backend}");
        check_field::<P>(backend);
    }
}

#[test]
fn p434() {
    check_every_backend::<P434>(216, 137);
}

#[test]
fn p503() {
    check_every_backend::<P503>(250, 159);
}

#[test]
fn p610() {
    check_every_backend::<P610>(305, 192);
}

#[test]
fn p751() {
    check_every_backend::<P751>(372, 239);
}

#[test]
fn p964() {
    check_every_backend::<P964>(486, 301);
}

sike_fp::declare_prime! {
    struct Tight = 5 * 2^248 - 1;
    struct Toy = 2^4 * 3^3 - 1;
}

#[test]
fn a_prime_with_the_least_headroom() {
    assert_modulus::<Tight>(248, 5u8.into());
    check_field::<Tight>(Portable);
}

#[test]
fn a_prime_without_a_zero_limb() {
    assert_modulus::<Toy>(4, 27u8.into());
    check_field::<Toy>(Portable);
}
