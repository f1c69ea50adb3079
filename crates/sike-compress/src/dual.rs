//! Walks that record their steps, so that points can be mapped back by the dual isogeny.
//!
//! The record reveals the kernel. It is kept in the caller's buffer, and wiped on drop.

use crate::field::twice;
use sike_curve::{Curve, Isogeny3, Point, Torsion, Walk};
use sike_fp::lanes::{LaneTask, Lanes, Single};
use sike_fp::{Field, Lazy};
use zeroize::{Zeroize, Zeroizing};

/// The dual of an isogeny of degree 2^e.
pub struct DualOfTwo<'a, F: Field> {
    /// The kernel of the first step, if that has degree 2.
    first: Option<Point<F>>,
    /// X², Z² and 2XZ of each kernel of order 4.
    steps: &'a mut [[F; 3]],
}

impl<'a, F: Field> DualOfTwo<'a, F> {
    /// Walks as [`Walk::run`] does, and returns the last curve and the dual.
    ///
    /// # Panics
    ///
    /// Unless `splits` are those of a [`Strategy`](sike_curve::Strategy) for ⌊e/2⌋ steps, and `buffer` has three
    /// elements for each.
    #[inline(never)]
    pub fn record(
        curve: &Curve<F>,
        generator: &Point<F>,
        exponent: usize,
        splits: &[u16],
        buffer: &'a mut [F],
    ) -> (Curve<F>, Self) {
        assert!(splits.len() + 1 == exponent / 2, "the strategy must suit the exponent");
        let steps = &mut buffer.as_chunks_mut().0[..exponent / 2];
        let (mut first, mut slots) = (None, steps.iter_mut());
        let record = &mut |kernel @ Point { x, z }: &Point<F>, _: &[Point<F>]| {
            if exponent % 2 == 1 && first.is_none() {
                first = Some(*kernel);
            } else if let Some(slot) = slots.next() {
                *slot = [x.square(), z.square(), x.plus(x).times(z)];
            }
        };
        let torsion = Torsion::Two(exponent);
        let curve = Walk::run_splits(torsion, splits, curve, generator, &mut [], Some(record));
        (curve, Self { first, steps })
    }

    /// Takes a point of the last curve to the first, in 4M + 4S a step.
    #[inline(never)]
    pub fn map(&self, point: &mut Point<F>) {
        *point = point.x.in_lanes(StepsBack { steps: self.steps, point });
        let Point { x, z } = point;
        if let Some(kernel) = &self.first {
            (*x, *z) = (kernel.z * x.plus(z).square(), twice(twice(kernel.x * *x * *z)));
        }
    }
}

/// The image of a point under the duals of the steps of degree 4.
struct StepsBack<'a, F> {
    steps: &'a [[F; 3]],
    point: &'a Point<F>,
}

impl<F: Field> LaneTask<F> for StepsBack<'_, F> {
    type Width = Single;
    type Output = Point<F>;

    fn run_plain(self) -> Point<F> {
        self.steps.iter().rev().fold(*self.point, |point, step| step_back(&point, step))
    }

    /// The formula is homogeneous in the point and in the step, so both may be scaled.
    fn run_in_lanes<L: Lanes<F>>(self, zero: &L) -> Point<F> {
        let load = |element: &F| zero.load_scaled(&|_| *element);
        let mut point = Zeroizing::new(Point { x: load(&self.point.x), z: load(&self.point.z) });
        for [xx, zz, twice_xz] in self.steps.iter().rev() {
            *point = step_back(&point, &[load(xx), load(zz), load(twice_xz)]);
        }
        Point { x: point.x.lane_scaled(0), z: point.z.lane_scaled(0) }
    }
}

#[inline(never)]
fn step_back<F: Field>(Point { x, z }: &Point<F>, [xx, zz, twice_xz]: &[F; 3]) -> Point<F> {
    let [sum, difference] = &F::squares([&x.plus(z), &x.minus(z)]);
    let [a, b]: &[F; 2] = &F::products([[zz, difference], [xx, &sum.minus(difference)]]);
    // The sign of a only exchanges these two squares.
    let [difference, sum] = &F::squares([&a.plus(b), &a.minus(b)]);
    F::products([[twice_xz, sum], [&xx.plus(zz), &sum.minus(difference)]])
}

impl<F: Field> Drop for DualOfTwo<'_, F> {
    fn drop(&mut self) {
        self.first.zeroize();
        self.steps.iter_mut().for_each(Zeroize::zeroize);
    }
}

/// The dual of an isogeny of degree 3^e.
///
/// The projective form of its images decides the sign of a ciphertext, so the formulas here may
/// change only by factors in Fp.
pub struct DualOfThree<'a, F: Field> {
    /// X and Z of the kernel of each step's dual.
    kernels: &'a mut [[F; 2]],
}

impl<'a, F: Field> DualOfThree<'a, F> {
    /// Walks as [`Walk::run`] does, and returns the last curve and the dual.
    /// `complement` is a point of order 3 outside the kernel.
    ///
    /// # Panics
    ///
    /// Unless `splits` are laid out as those of a [`Strategy`](sike_curve::Strategy) for e steps, and `buffer` has two
    /// elements for each.
    #[inline(never)]
    pub fn record(
        curve: &Curve<F>,
        generator: &Point<F>,
        complement: Point<F>,
        splits: &[u16],
        buffer: &'a mut [F],
    ) -> (Curve<F>, Self) {
        let kernels = &mut buffer.as_chunks_mut().0[..splits.len() + 1];
        let (torsion, mut slots) = (Torsion::Three(kernels.len()), kernels.iter_mut());
        let record = &mut |_: &Point<F>, images: &[Point<F>]| {
            if let (Some(slot), [Point { x, z }]) = (slots.next(), images) {
                *slot = [*x, *z];
            }
        };
        let carried = &mut *Zeroizing::new([complement]);
        let curve = Walk::run_splits(torsion, splits, curve, generator, carried, Some(record));
        (curve, Self { kernels })
    }

    /// Takes points of the last curve to the first, in 4M + 2S a step for each.
    #[inline(never)]
    pub fn map(&self, points: &mut [Point<F>]) {
        Isogeny3::map_backwards(self.kernels, points);
    }
}

impl<F: Field> Drop for DualOfThree<'_, F> {
    fn drop(&mut self) {
        self.kernels.iter_mut().for_each(Zeroize::zeroize);
    }
}
