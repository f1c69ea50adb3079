//! The three-point ladder, from the least significant bit of the scalar upwards.

use crate::curve::squares_of_sum_and_difference;
use crate::{Basis, Curve, Point};
use sike_fp::{Field, Lazy};
use subtle::Choice;
use zeroize::Zeroizing;

/// P + \[k\]Q for the first `bits` bits of a little-endian k: 7M + 4S a bit on an affine curve.
///
/// After i bits the ladder holds R = P + \[k mod 2^i\]Q and R − \[2^i\]Q. A set bit adds \[2^i\]Q to
/// the first, and a clear bit subtracts it from the second. Either way the other point is the
/// difference that an x-only addition needs.
#[inline(never)]
pub fn ladder<F: Field>(
    curve: &Curve<F>,
    basis: &Basis<F>,
    scalar: &[u8],
    bits: usize,
) -> Point<F> {
    let mut multiple = Point::from_affine(basis.q);
    let mut points = Zeroizing::new([basis.p, basis.p_minus_q].map(Point::from_affine));
    let ([changed, other], mut last_bit) = (&mut *points, 1);
    for i in 0..bits.min(8 * scalar.len()) {
        let bit = scalar[i / 8] >> (i % 8) & 1;
        swap(changed, other, bit ^ last_bit);
        last_bit = bit;
        ladder_step(curve, &mut multiple, changed, other);
    }
    swap(changed, other, last_bit ^ 1);
    *changed
}

/// Adds `multiple` to `changed`, whose difference is `other`, and doubles `multiple`.
// Inlined into the loop, every result would be copied.
#[inline(never)]
pub fn ladder_step<F: Field>(
    curve: &Curve<F>,
    multiple: &mut Point<F>,
    changed: &mut Point<F>,
    other: &Point<F>,
) {
    let (sum, difference) = (multiple.x.plus(&multiple.z), multiple.x.minus(&multiple.z));
    let a = changed.x.minus(&changed.z).times(&sum);
    let b = changed.x.plus(&changed.z).times(&difference);
    *multiple = curve.double_from(&sum, &difference);
    let (u, v) = &squares_of_sum_and_difference(&a, &b);
    changed.x = u.times(&other.z);
    changed.z = v.times(&other.x);
}

fn swap<F: Field>(a: &mut Point<F>, b: &mut Point<F>, bit: u8) {
    F::conditional_swap(&mut a.x, &mut b.x, Choice::from(bit));
    F::conditional_swap(&mut a.z, &mut b.z, Choice::from(bit));
}
