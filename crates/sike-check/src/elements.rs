//! Fp and Fp² as their users see them.
//!
//! Only the calls are generic. What their results must be is compiled once.

use crate::inputs::{Cases, big, limbs};
use alloc::vec::Vec;
use num_bigint::BigUint;
use proptest::{prelude::*, test_runner::TestCaseResult};
use sike_fp::{Arithmetic, Field, Fp, Fp2, Lazy, Limbs, Prime};

/// The element types, from plain integers to plain integers.
pub(crate) fn check_elements<P: Prime, B: Arithmetic<P>>(backend: B, cases: Cases<'_>) {
    let (p, size) = (cases.p, Fp::<P, B>::BYTES);
    let fp = |value: &BigUint| Fp::<P, B>::from_integer(backend, &limbs(value));
    cases.for_all(300, &(BigUint::from(1u8) << (64 * P::Limbs::LEN)), &|integers @ [
        a0,
        a1,
        b0,
        b1,
    ]| {
        let (x0, y0) = (fp(a0), fp(b0));
        let (x, y) = (Fp2::new(x0, fp(a1)), Fp2::new(y0, fp(b1)));
        let results = Results {
            in_fp: values(&[x0, x0 + y0, x0 - y0, -x0, x0 * y0, x0.invert()]),
            in_fp2: parts(&[x + y, x - y, x * y, x.scale(&y0)]),
            are_equal: [x0 == y0, x == y],
            bytes: x.bytes().collect(),
        };
        results.check(p, size, integers)?;

        prop_assert!(x.plus(&y).times(&x.minus(&y)) == x.square() - y.square());
        if bool::from(x.is_zero() | y.is_zero()) {
            prop_assert!((x * y).invert() == x.zero());
        } else {
            let mut inverses = [x, y, x];
            Field::invert_all(&mut inverses);
            prop_assert!([x * x.invert(), y * inverses[1], x * inverses[2]] == [x.one(); 3]);
        }
        prop_assert!(Fp2::from_bytes(backend, &results.bytes) == Some(x));
        prop_assert!(Fp2::<P, B>::from_bytes(backend, &results.bytes[1..]).is_none());
        Ok(())
    });
    assert!(Fp::<P, B>::from_bytes(backend, &p.to_bytes_le()).is_none());
    assert!(Fp::from_bytes(backend, &(p - 1u8).to_bytes_le()) == Some(-fp(p).one()));
}

#[inline(never)]
fn values<P: Prime, B: Arithmetic<P>>(elements: &[Fp<P, B>]) -> Vec<BigUint> {
    let mut values = Vec::new();
    elements.iter().for_each(|element| values.push(big(&element.to_integer())));
    values
}

#[inline(never)]
fn parts<P: Prime, B: Arithmetic<P>>(elements: &[Fp2<P, B>]) -> Vec<Vec<BigUint>> {
    let mut parts = Vec::new();
    elements.iter().for_each(|element| parts.push(values(&[element.real(), element.imaginary()])));
    parts
}

/// For x = x₀ + x₁i and y = y₀ + y₁i.
struct Results {
    /// x₀, x₀ + y₀, x₀ − y₀, −x₀, x₀y₀ and 1/x₀.
    in_fp: Vec<BigUint>,
    /// x + y, x − y, xy and xy₀.
    in_fp2: Vec<Vec<BigUint>>,
    /// Whether x₀ = y₀, and whether x = y.
    are_equal: [bool; 2],
    /// The encoding of x.
    bytes: Vec<u8>,
}

impl Results {
    fn check(&self, p: &BigUint, part_bytes: usize, integers: &[BigUint; 4]) -> TestCaseResult {
        let [a0, a1, b0, b1] = &integers.each_ref().map(|integer| integer % p);
        let inverse = a0.modinv(p).unwrap_or_default();
        let in_fp = [a0.clone(), a0 + b0, a0 + p - b0, p - a0, a0 * b0, inverse];
        prop_assert_eq!(&self.in_fp, &in_fp.map(|value| value % p));
        let in_fp2 = [
            [a0 + b0, a1 + b1],
            [a0 + p - b0, a1 + p - b1],
            [a0 * b0 + p * p - a1 * b1, a0 * b1 + a1 * b0],
            [a0 * b0, a1 * b0],
        ];
        prop_assert_eq!(&self.in_fp2, &in_fp2.map(|parts| parts.map(|part| part % p)));
        prop_assert_eq!(self.are_equal, [a0 == b0, a0 == b0 && a1 == b1]);
        prop_assert_eq!(BigUint::from_bytes_le(&self.bytes), a0 + (a1 << (8 * part_bytes)));
        Ok(())
    }
}

pub(crate) fn check_square_roots<P: Prime, B: Arithmetic<P>>(backend: B, cases: Cases<'_>) {
    let fp = |value: &BigUint| Fp::<P, B>::from_integer(backend, &limbs(value));
    cases.for_all(24, cases.p, &|[a0, a1]| {
        let (x0, x1) = (fp(a0), fp(a1));
        let root = x0.sqrt().into_option();
        prop_assert!(root.is_some() == is_square(a0, cases.p));
        prop_assert!(root.is_none_or(|root| root.square() == x0));

        let x = Fp2::new(x0, x1);
        for z in &[x, Fp2::new(x0, x0.zero()), Fp2::new(x0.zero(), x0)] {
            prop_assert!(z.square().sqrt_vartime().is_some_and(|root| root == *z || root == -*z));
        }
        // An element is a square if and only if its norm is one in Fp.
        prop_assert!(x.sqrt_vartime().is_some() == is_square(&(a0 * a0 + a1 * a1), cases.p));
        Ok(())
    });
}

/// By Euler's criterion.
fn is_square(value: &BigUint, p: &BigUint) -> bool {
    value.modpow(&(p >> 1), p) != p - 1u8
}
