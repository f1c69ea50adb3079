//! Every field operation of every back end and prime, against num-bigint.

use crate::support::runner;
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::{collection::vec, sample::select};
use sike_fp::primes::{P434, P503, P610, P751, P964};
use sike_fp::{Accelerated, Arithmetic, Backend, Dispatch, Field, Fp, Fp2, Lazy, Limbs, Portable};
use sike_fp::{Prime, Task};

fn big(limbs: &impl Limbs) -> BigUint {
    BigUint::from_bytes_le(&limbs.as_ref().iter().flat_map(|l| l.to_le_bytes()).collect::<Vec<_>>())
}

fn limbs<L: Limbs>(value: &BigUint) -> L {
    let (mut limbs, digits) = (L::ZERO, value.to_u64_digits());
    limbs.as_mut()[..digits.len()].copy_from_slice(&digits);
    limbs
}

/// Integers below `bound`: uniform, next to it or to a multiple of p, or with long carry chains.
fn below(bound: &BigUint, p: &BigUint) -> impl Strategy<Value = BigUint> + use<> {
    let (bound, p, words) = (bound.clone(), p.clone(), bound.bits().div_ceil(32) as usize);
    let edge_word = select(vec![0, 0, u32::MAX, u32::MAX, u32::MAX, 1, 1 << 31, u32::MAX >> 1]);
    let wrap = bound.clone();
    let near =
        (0u8..4, 0u8..5).prop_map(move |(multiple, offset)| &wrap + &p * multiple + offset - 3u8);
    // Runs of one word, cut to the bit length so that reducing keeps their pattern.
    let bits = bound.bits() - 1;
    let runs = vec((edge_word, 1..=words), words).prop_map(move |runs| {
        let digits =
            runs.iter().flat_map(|&(word, length)| vec![word; length]).take(words).collect();
        BigUint::new(digits) % (BigUint::from(1u8) << bits)
    });
    let words_of = |word: BoxedStrategy<u32>| vec(word, words).prop_map(BigUint::new);
    let mixed = prop_oneof![Just(0), Just(u32::MAX), any::<u32>()];
    prop_oneof![words_of(any::<u32>().boxed()), near, runs, words_of(mixed.boxed())]
        .prop_map(move |value| value % &bound)
}

/// The contract of `Arithmetic`: each result's residue and bound.
fn check_backend<P: Prime, B: Arithmetic<P>>(backend: B, p: &BigUint) {
    let (twice, r) = (p * 2u8, BigUint::from(1u8) << (64 * P::Limbs::LEN));
    let is_montgomery_quotient = |result: &P::Limbs, product: BigUint| {
        big(result) < twice && big(result) * &r % p == product % p
    };
    let four = |bound: BigUint| [(); 4].map(|()| below(&bound, p));

    let outcome = runner(1000).run(&four(twice.clone()), |[a0, a1, b0, b1]| {
        let (a, b) = ([&a0, &a1].map(limbs), [&b0, &b1].map(limbs));
        let sums = [&a0 + &b0, &a1 + &b1];
        let differences = [&a0 + &twice - &b0, &a1 + &twice - &b1];
        prop_assert_eq!(&big(&backend.add(&a[0], &b[0])), &sums[0]);
        prop_assert_eq!(&big(&backend.sub(&a[0], &b[0])), &differences[0]);
        prop_assert_eq!(backend.fp2_add(&a, &b).each_ref().map(big), sums);
        prop_assert_eq!(backend.fp2_sub(&a, &b).each_ref().map(big), differences);
        let inverse = big(&backend.invert(&a[0]));
        prop_assert!(inverse < twice);
        prop_assert_eq!(inverse % p, a0.modinv(p).unwrap_or_default() * &r * &r % p);
        Ok(())
    });
    outcome.unwrap();

    let outcome = runner(4000).run(&four(p * 4u8), |[a0, a1, b0, b1]| {
        let (a, b) = ([&a0, &a1].map(limbs), [&b0, &b1].map(limbs));
        prop_assert_eq!(big(&backend.fold(&a[0])), &a0 % &twice);
        prop_assert!(is_montgomery_quotient(&backend.mul(&a[0], &b[0]), &a0 * &b0), "mul");
        prop_assert!(is_montgomery_quotient(&backend.square(&a[0]), &a0 * &a0), "square");
        for (name, result, [c0, c1]) in [
            ("fp2_mul", backend.fp2_mul(&a, &b), [&b0, &b1]),
            ("fp2_square", backend.fp2_square(&a), [&a0, &a1]),
        ] {
            let real = &a0 * c0 + p * p * 16u8 - &a1 * c1;
            prop_assert!(is_montgomery_quotient(&result[0], real), "real part of {}", name);
            let imaginary = &a0 * c1 + &a1 * c0;
            prop_assert!(
                is_montgomery_quotient(&result[1], imaginary),
                "imaginary part of {}",
                name
            );
        }
        Ok(())
    });
    outcome.unwrap();

    let outcome = runner(1000).run(&below(&(p * &r), p), |wide| {
        let halves = [limbs(&(&wide % &r)), limbs(&(&wide / &r))];
        prop_assert!(is_montgomery_quotient(&backend.reduce(&halves), wide));
        Ok(())
    });
    outcome.unwrap();
}

/// The element types, from plain integers to plain integers.
fn check_elements<P: Prime, B: Arithmetic<P>>(backend: B, p: &BigUint) {
    let r = BigUint::from(1u8) << (64 * P::Limbs::LEN);
    let fp = |value: &BigUint| Fp::<P, B>::from_integer(backend, &limbs(value));
    let value = |element: Fp<P, B>| big(&element.to_integer());
    let parts = |element: Fp2<P, B>| [value(element.real()), value(element.imaginary())];
    let outcome = runner(300).run(&[(); 4].map(|()| below(&r, p)), |integers| {
        let [x0, x1, y0, y1] = integers.each_ref().map(fp);
        let [a0, a1, b0, b1] = integers.map(|integer| integer % p);
        prop_assert_eq!(&value(x0), &a0);
        prop_assert_eq!(value(x0 + y0), (&a0 + &b0) % p);
        prop_assert_eq!(value(x0 - y0), (&a0 + p - &b0) % p);
        prop_assert_eq!(value(-x0), (p - &a0) % p);
        prop_assert_eq!(value(x0 * y0), &a0 * &b0 % p);
        prop_assert_eq!(value(x0.invert()), a0.modinv(p).unwrap_or_default());
        prop_assert_eq!(x0 == y0, a0 == b0);

        let (x, y) = (Fp2::new(x0, x1), Fp2::new(y0, y1));
        prop_assert_eq!(parts(x + y), [(&a0 + &b0) % p, (&a1 + &b1) % p]);
        prop_assert_eq!(parts(x - y), [(&a0 + p - &b0) % p, (&a1 + p - &b1) % p]);
        prop_assert_eq!(
            parts(x * y),
            [(&a0 * &b0 + p * p - &a1 * &b1) % p, (&a0 * &b1 + &a1 * &b0) % p]
        );
        prop_assert_eq!(parts(x.scale(&y0)), [&a0 * &b0 % p, &a1 * &b0 % p]);
        prop_assert_eq!(x.plus(&y).times(&x.minus(&y)), x.square() - y.square());
        prop_assert_eq!(x == y, a0 == b0 && a1 == b1);
        if bool::from(x.is_zero() | y.is_zero()) {
            prop_assert_eq!((x * y).invert(), x.zero());
        } else {
            let mut inverses = [x, y, x];
            Field::invert_all(&mut inverses);
            prop_assert_eq!([x * x.invert(), y * inverses[1], x * inverses[2]], [x.one(); 3]);
        }

        let bytes: Vec<u8> = x.bytes().collect();
        prop_assert_eq!(BigUint::from_bytes_le(&bytes), a0 + (a1 << (8 * Fp::<P, B>::BYTES)));
        prop_assert_eq!(Fp2::from_bytes(backend, &bytes), Some(x));
        prop_assert_eq!(Fp2::<P, B>::from_bytes(backend, &bytes[1..]), None);
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(Fp::<P, B>::from_bytes(backend, &p.to_bytes_le()), None);
    assert_eq!(Fp::from_bytes(backend, &(p - 1u8).to_bytes_le()), Some(-fp(p).one()));
}

fn check_square_roots<P: Prime, B: Arithmetic<P>>(backend: B, p: &BigUint) {
    let outcome = runner(24).run(&[(); 2].map(|()| below(p, p)), |[a0, a1]| {
        let [x0, x1] = [&a0, &a1].map(|value| Fp::<P, B>::from_integer(backend, &limbs(value)));
        let x = Fp2::new(x0, x1);
        for z in [x, Fp2::new(x0, x0.zero()), Fp2::new(x0.zero(), x0)] {
            prop_assert!(z.square().sqrt_vartime().is_some_and(|root| root == z || root == -z));
        }
        // An element is a square if and only if its norm is one in Fp.
        let is_square = (&a0 * &a0 + &a1 * &a1).modpow(&(p >> 1), p) != p - 1u8;
        prop_assert_eq!(x.sqrt_vartime().is_some(), is_square);
        Ok(())
    });
    outcome.unwrap();
}

struct Check<'a>(&'a BigUint);

impl<P: Prime> Task<P> for Check<'_> {
    type Output = ();

    fn run<B: Arithmetic<P>>(self, backend: B) {
        println!("checking {}", std::any::type_name::<B>());
        assert_eq!((&big(&P::MODULUS.p), P::MODULUS.bits as u64), (self.0, self.0.bits()));
        check_backend::<P, B>(backend, self.0);
        check_elements::<P, B>(backend, self.0);
        check_square_roots::<P, B>(backend, self.0);
    }
}

fn prime(e2: u32, e3: u32) -> BigUint {
    (BigUint::from(3u8).pow(e3) << e2) - 1u8
}

fn check_every_backend<P: Accelerated>(e2: u32, e3: u32) {
    for backend in Backend::available() {
        Dispatch::<P>::dispatch(backend, Check(&prime(e2, e3)));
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
    struct Tight = 2^248 * 5^1 - 1;
    struct Toy = 2^4 * 3^3 - 1;
}

#[test]
fn a_prime_with_the_least_headroom() {
    Task::<Tight>::run(Check(&((BigUint::from(5u8) << 248) - 1u8)), Portable);
}

#[test]
fn a_prime_without_a_zero_limb() {
    Task::<Toy>::run(Check(&prime(4, 3)), Portable);
}
