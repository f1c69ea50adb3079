//! P + \[k\]Q for a fixed basis, from a table of signed sums of the multiples \[2^i\]Q.
//!
//! Read the n bits of k above the lowest as digits s = ±1. Then
//!
//! P + \[k\]Q = Σ sᵢ\[2^i\]Q + (P + \[2^n − 1 + k₀\]Q).
//!
//! One lookup covers five digits that lie evenly apart, and one doubling serves four lookups. That
//! is under 2M a bit. Every partial sum is an odd multiple of Q, so where Q's order is a power of
//! 2, none meets an exception of the Edwards formulas.

use crate::{Addend, Basis, Curve, EdwardsPoint, Point};
use sike_fp::{Arithmetic, Field, Fp2, Lazy, Prime};
use subtle::{Choice, ConstantTimeEq};

const TEETH: usize = 5;

/// The layout of a table for scalars of one length.
#[derive(Clone, Copy, Debug)]
pub struct Comb {
    spacing: usize,
}

impl Comb {
    /// The number of blocks in a table.
    pub const BLOCKS: usize = 4;
    /// The number of addends in a block: the sums whose top digit is 1.
    pub const ENTRIES: usize = 1 << (TEETH - 1);

    /// For scalars of up to this many bits.
    pub const fn new(bits: usize) -> Self {
        Self { spacing: if bits > 1 { (bits - 1).div_ceil(TEETH * Self::BLOCKS) } else { 1 } }
    }

    /// Gives `emit` the addends of each block in turn, and returns the two last terms: for a clear
    /// and for a set lowest bit. `None` if the Edwards model does not have the points.
    ///
    /// They must be a basis of the 3^e-torsion, or of the 2^e-torsion for an e above 70 that is at
    /// least the length of the scalars.
    pub fn precompute_vartime<P: Prime, B: Arithmetic<P>>(
        &self,
        curve: &Curve<Fp2<P, B>>,
        basis: &Basis<Fp2<P, B>>,
        mut emit: impl FnMut(Addend<Fp2<P, B>>),
    ) -> Option<[Addend<Fp2<P, B>>; 2]> {
        // The parts are not inlined, so that they share one stretch of a small thread's stack.
        let a24 = curve.a24();
        let d = Point { x: a24.z, z: a24.x }.to_affine() - basis.q.one();
        let [p, q] = &lift(basis, &d)?;
        let mut multiple = *q;
        for _ in 0..Self::BLOCKS {
            self.emit_block(&mut multiple, &d, &mut emit);
        }
        Some(last_terms(p, q, &multiple, &d))
    }

    /// Emits the block whose lowest tooth is `multiple`, and advances that to the next block's.
    #[inline(never)]
    fn emit_block<F: Field>(
        &self,
        multiple: &mut EdwardsPoint<F>,
        d: &F,
        emit: &mut dyn FnMut(Addend<F>),
    ) {
        let mut sums = [*multiple; Self::ENTRIES];
        self.signed_sums(&mut sums, multiple, d);
        EdwardsPoint::addends(&sums, d, emit);
    }

    /// The top tooth, plus each other whose bit is set in the index, minus the rest.
    #[inline(never)]
    fn signed_sums<F: Field>(
        &self,
        sums: &mut [EdwardsPoint<F>; Self::ENTRIES],
        multiple: &mut EdwardsPoint<F>,
        d: &F,
    ) {
        let mut teeth = [*multiple; TEETH];
        for tooth in &mut teeth {
            *tooth = *multiple;
            (0..self.spacing).for_each(|_| *multiple = multiple.double());
        }
        let [lowest, middle @ .., top] = &teeth;
        let lower = middle.iter().fold(*lowest, |sum, tooth| sum.add_projective(tooth, d));
        sums[0] = top.add_projective(&lower.negate(), d);
        for (tooth, point) in teeth[..TEETH - 1].iter().enumerate() {
            let twice = point.double();
            for index in 0..1 << tooth {
                sums[index + (1 << tooth)] = sums[index].add_projective(&twice, d);
            }
        }
    }

    /// Σ sᵢ\[2^i\]Q for a little-endian scalar. `lookup` takes a block and a secret index, and must
    /// find the addend in constant time.
    #[inline(never)]
    pub fn sum<F: Field>(
        &self,
        scalar: &[u8],
        lookup: impl Fn(usize, u8) -> Addend<F>,
    ) -> EdwardsPoint<F> {
        let bit = |i: usize| scalar.get(i / 8).map_or(0, |byte| byte >> (i % 8) & 1);
        let addend = |row: usize, block: usize| {
            let position = |tooth: usize| 1 + row + self.spacing * (TEETH * block + tooth);
            let digits = (0..TEETH).fold(0, |digits, tooth| digits | bit(position(tooth)) << tooth);
            // With a top digit of −1, the sum is the negative of that with all digits flipped.
            let negative = !digits >> (TEETH - 1) & 1;
            let index = (digits ^ negative.wrapping_neg()) & (Self::ENTRIES as u8 - 1);
            let mut addend = lookup(block, index);
            let [sum, difference, product] = &mut addend;
            F::conditional_swap(sum, difference, Choice::from(negative));
            F::conditional_swap(product, &mut -*product, Choice::from(negative));
            addend
        };
        let mut sum = EdwardsPoint::from_addend(&addend(self.spacing - 1, 0));
        for step in 1..self.spacing * Self::BLOCKS {
            let (row, block) = (self.spacing - 1 - step / Self::BLOCKS, step % Self::BLOCKS);
            if block == 0 {
                sum = sum.double();
            }
            sum = sum.add(&addend(row, block));
        }
        sum
    }
}

/// P and Q on the Edwards curve with this d, with signs that suit x(P − Q).
#[inline(never)]
fn lift<P: Prime, B: Arithmetic<P>>(
    basis: &Basis<Fp2<P, B>>,
    d: &Fp2<P, B>,
) -> Option<[EdwardsPoint<Fp2<P, B>>; 2]> {
    let one = d.one();
    let lift = |u: Fp2<P, B>| {
        let y = Point { x: u - one, z: u + one }.to_affine();
        let xx = Point { x: y.square() - one, z: *d * y.square() + one }.to_affine();
        Some(EdwardsPoint::from_affine(xx.sqrt_vartime()?, y))
    };
    let (p, q) = (lift(basis.p)?, lift(basis.q)?);
    let difference = p.add_projective(&q.negate(), d).to_montgomery();
    let has_right_sign = difference.ct_eq(&Point::from_affine(basis.p_minus_q));
    Some([if has_right_sign.into() { p } else { p.negate() }, q])
}

/// P + `multiple` − Q and P + `multiple`.
#[inline(never)]
fn last_terms<F: Field>(
    p: &EdwardsPoint<F>,
    q: &EdwardsPoint<F>,
    multiple: &EdwardsPoint<F>,
    d: &F,
) -> [Addend<F>; 2] {
    let for_set_bit = p.add_projective(multiple, d);
    let points = [for_set_bit.add_projective(&q.negate(), d), for_set_bit];
    let mut terms = [[*d; 3]; 2];
    EdwardsPoint::addends(&points, d, &mut |addend| terms = [terms[1], addend]);
    terms
}
