//! Fp and Fp² as their users see them.

use crate::inputs::{below, big, limbs, runner};
use alloc::vec::Vec;
use num_bigint::BigUint;
use proptest::prelude::*;
use sike_fp::{Arithmetic, Field, Fp, Fp2, Lazy, Limbs, Prime};

/// The element types, from plain integers to plain integers.
pub(crate) fn check_elements<P: Prime, B: Arithmetic<P>>(backend: B, p: &BigUint, percent: u32) {
    let r = BigUint::from(1u8) << (64 * P::Limbs::LEN);
    let fp = |value: &BigUint| Fp::<P, B>::from_integer(backend, &limbs(value));
    let value = |element: Fp<P, B>| big(&element.to_integer());
    let parts = |element: Fp2<P, B>| [value(element.real()), value(element.imaginary())];
    let outcome = runner(300, percent).run(&[(); 4].map(|()| below(&r, p)), |integers| {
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

pub(crate) fn check_square_roots<P: Prime, B: Arithmetic<P>>(
    backend: B,
    p: &BigUint,
    percent: u32,
) {
    let outcome = runner(24, percent).run(&[(); 2].map(|()| below(p, p)), |[a0, a1]| {
        let [x0, x1] = [&a0, &a1].map(|value| Fp::<P, B>::from_integer(backend, &limbs(value)));
        let root = x0.sqrt().into_option();
        prop_assert_eq!(root.is_some(), a0.modpow(&(p >> 1), p) != p - 1u8);
        prop_assert!(root.is_none_or(|root| root.square() == x0));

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
