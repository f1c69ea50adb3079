//! The operations of a back end, on limbs.

use crate::inputs::{below, big, limbs, runner};
use num_bigint::BigUint;
use proptest::prelude::*;
use sike_fp::{Arithmetic, Limbs, Prime};

/// The contract of `Arithmetic`: each result's residue and bound.
pub(crate) fn check_backend<P: Prime, B: Arithmetic<P>>(backend: B, p: &BigUint, percent: u32) {
    let (twice, r) = (p * 2u8, BigUint::from(1u8) << (64 * P::Limbs::LEN));
    let is_montgomery_quotient = |result: &P::Limbs, product: BigUint| {
        big(result) < twice && big(result) * &r % p == product % p
    };
    let four = |bound: BigUint| [(); 4].map(|()| below(&bound, p));

    let outcome = runner(1000, percent).run(&four(twice.clone()), |[a0, a1, b0, b1]| {
        let (a, b) = ([&a0, &a1].map(limbs), [&b0, &b1].map(limbs));
        let sums = [&a0 + &b0, &a1 + &b1];
        let differences = [&a0 + &twice - &b0, &a1 + &twice - &b1];
        prop_assert_eq!(&big(&backend.add(&a[0], &b[0])), &sums[0]);
        prop_assert_eq!(&big(&backend.sub(&a[0], &b[0])), &differences[0]);
        prop_assert_eq!(backend.fp2_add(&a, &b).each_ref().map(big), sums);
        prop_assert_eq!(backend.fp2_sub(&a, &b).each_ref().map(big), differences);
        let inverse = big(&backend.invert(&a[0]));
        prop_assert!(inverse < twice);
        if &a0 % p == BigUint::ZERO {
            prop_assert_eq!(inverse % p, BigUint::ZERO);
        } else {
            prop_assert_eq!(inverse * a0 % p, &r * &r % p);
        }
        Ok(())
    });
    outcome.unwrap();

    let outcome = runner(4000, percent).run(&four(p * 4u8), |[a0, a1, b0, b1]| {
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

    let outcome = runner(1000, percent).run(&below(&(p * &r), p), |wide| {
        let halves = [limbs(&(&wide % &r)), limbs(&(&wide / &r))];
        prop_assert!(is_montgomery_quotient(&backend.reduce(&halves), wide));
        Ok(())
    });
    outcome.unwrap();
}
