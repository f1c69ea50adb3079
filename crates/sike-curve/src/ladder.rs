//! The three-point ladder for P + \[k\]Q, from the least significant bit of k upwards.

use crate::{Basis, Curve, Point};
use sike_fp::{Field, Lazy};
use subtle::Choice;
use zeroize::Zeroize;

/// The first `count` bits of a little-endian scalar, lowest first.
pub fn scalar_bits(bytes: &[u8], count: usize) -> impl Iterator<Item = Choice> {
    (0..count.min(8 * bytes.len())).map(move |i| Choice::from(bytes[i / 8] >> (i % 8) & 1))
}

/// After i bits, R = P + \[k mod 2^i\]Q and R − \[2^i\]Q. Wiped on drop.
///
/// A set bit adds \[2^i\]Q to the first, and a clear bit subtracts it from the second. Either way
/// the other point is the difference that an x-only addition needs.
pub struct Ladder<F: Field> {
    /// The point that the last step changed.
    changed: Point<F>,
    other: Point<F>,
    last_bit: Choice,
}

impl<F: Field> Ladder<F> {
    /// The state before any bit.
    pub fn new(basis: &Basis<F>) -> Self {
        Self {
            changed: Point::from_affine(basis.p),
            other: Point::from_affine(basis.p_minus_q),
            last_bit: Choice::from(1),
        }
    }

    /// Takes one bit in 3M + 2S. `times_ratio` multiplies by this step's entry from
    /// [`precompute_ladder`], which costs less where the entries lie in a subfield.
    #[inline(always)]
    pub fn step_precomputed(&mut self, bit: Choice, times_ratio: impl FnOnce(&F::Target) -> F) {
        self.select(bit);
        let Point { x, z } = &self.changed;
        let (a, b) = (times_ratio(&x.minus(z)), x.plus(z).reduce());
        self.finish_addition(&a, &b);
    }

    /// Takes the remaining bits and returns P + \[k\]Q, in 7M + 4S a bit on an affine curve.
    /// `multiple` is \[2^i\]Q, where i bits have been taken.
    #[inline(never)]
    pub fn finish(
        &mut self,
        curve: &Curve<F>,
        mut multiple: Point<F>,
        bits: impl Iterator<Item = Choice>,
    ) -> Point<F> {
        for bit in bits {
            self.select(bit);
            let (sum, difference) = (multiple.x.plus(&multiple.z), multiple.x.minus(&multiple.z));
            let Point { x, z } = &self.changed;
            let (a, b) = (x.minus(z).times(&sum), x.plus(z).times(&difference));
            multiple = curve.double_from(&sum, &difference);
            self.finish_addition(&a, &b);
        }
        self.select(Choice::from(1));
        self.changed
    }

    fn select(&mut self, bit: Choice) {
        let swap = bit ^ self.last_bit;
        F::conditional_swap(&mut self.changed.x, &mut self.other.x, swap);
        F::conditional_swap(&mut self.changed.z, &mut self.other.z, swap);
        self.last_bit = bit;
    }

    #[inline(never)]
    fn finish_addition(&mut self, a: &F, b: &F) {
        let (u, v) = (a.plus(b).square(), a.minus(b).square());
        self.changed.x = u.times(&self.other.z);
        self.changed.z = v.times(&self.other.x);
    }
}

impl<F: Field> Drop for Ladder<F> {
    fn drop(&mut self) {
        self.changed.zeroize();
        self.other.zeroize();
        self.last_bit = Choice::from(0);
    }
}

/// Fills `ratios` with (x + 1)/(x − 1) for x = x(\[2^i\]Q), and returns the next multiple of Q.
///
/// No x may be 1, so for a Q of order 2^e there are at most e − 2 entries. `scratch` must be as
/// long as `ratios`; it lets all entries share one inversion.
pub fn precompute_ladder<F: Field>(
    curve: &Curve<F>,
    q: F,
    ratios: &mut [F],
    scratch: &mut [F],
) -> Point<F> {
    assert_eq!(ratios.len(), scratch.len(), "`scratch` is as long as `ratios`");
    let (mut multiple, mut product) = (Point::from_affine(q), q.one());
    for (ratio, denominator) in ratios.iter_mut().zip(scratch.iter_mut()) {
        let sum = multiple.x.plus(&multiple.z);
        *denominator = multiple.x - multiple.z;
        *ratio = product.times(&sum);
        product = product.times(denominator);
        multiple = curve.double_from(&sum, denominator);
    }
    let mut inverse = product.invert();
    for (ratio, denominator) in ratios.iter_mut().zip(scratch.iter()).rev() {
        *ratio = ratio.times(&inverse);
        inverse = inverse.times(denominator);
    }
    multiple
}
