//! Walks that record their steps, so that points can be mapped back by the dual isogeny.
//!
//! The record reveals the kernel. It is kept in the caller's buffer, and wiped on drop.

use crate::field::twice;
use sike_curve::{Curve, Isogeny, Isogeny2, Isogeny3, Isogeny4, Point, Strategy};
use sike_fp::{Field, Lazy};
use zeroize::{Zeroize, Zeroizing};

/// Multiples of a kernel generator, lowest on top, each with the number of steps that it serves.
struct Stack<'a, F: Field> {
    points: Zeroizing<[Point<F>; Strategy::MAX_STORED + 1]>,
    heights: [usize; Strategy::MAX_STORED + 1],
    len: usize,
    splits: core::slice::Iter<'a, u16>,
}

impl<'a, F: Field> Stack<'a, F> {
    fn new(generator: &Point<F>, splits: &'a [u16]) -> Self {
        let (points, heights) = (Zeroizing::new([*generator; _]), [splits.len() + 1; _]);
        Self { points, heights, len: 1, splits: splits.iter() }
    }

    /// Pushes multiples until the top one, if there is any, generates the next kernel.
    fn descend(&mut self, multiply: impl Fn(&mut Point<F>)) {
        while let Some(&height @ 2..) = self.heights[..self.len].last() {
            let Some(&split) = self.splits.next() else { return };
            let (kept, top) = (self.len - 1, self.len);
            (self.heights[kept], self.heights[top]) = (split.into(), height - usize::from(split));
            self.points[top] = self.points[kept];
            (0..split).for_each(|_| multiply(&mut self.points[top]));
            self.len += 1;
        }
    }

    fn top(&self) -> &Point<F> {
        &self.points[self.len - 1]
    }

    fn map(&mut self, isogeny: &impl Isogeny<F>) {
        self.points[..self.len].iter_mut().for_each(|point| *point = isogeny.map(point));
    }

    /// Takes the step whose kernel is on top.
    fn step<I: Isogeny<F>>(&mut self) -> I {
        let isogeny = I::new(self.top());
        self.len -= 1;
        self.map(&isogeny);
        isogeny
    }
}

fn quadruple<F: Field>(curve: &Curve<F>, point: &mut Point<F>) {
    *point = curve.double(&curve.double(point));
}

/// The dual of an isogeny of degree 2^e.
pub struct DualOfTwo<'a, F: Field> {
    /// The kernel of the first step, if that has degree 2.
    first: Option<Point<F>>,
    /// X², Z² and 2XZ of each kernel of order 4.
    steps: &'a mut [[F; 3]],
}

impl<'a, F: Field> DualOfTwo<'a, F> {
    /// Walks as [`Walk::run`](sike_curve::Walk::run) does, and returns the last curve and the dual.
    ///
    /// # Panics
    ///
    /// Unless `splits` are those of a [`Strategy`] for ⌊e/2⌋ steps, and `buffer` has three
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
        let (mut stack, mut curve) = (Stack::new(generator, splits), *curve);
        stack.descend(|point| quadruple(&curve, point));
        let first = (exponent % 2 == 1).then(|| {
            let mut kernel = *stack.top();
            quadruple(&curve, &mut kernel);
            stack.map(&Isogeny2::new(&kernel));
            kernel
        });
        for step in steps.iter_mut() {
            let Point { x, z } = stack.top();
            *step = [x.square(), z.square(), x.plus(x).times(z)];
            stack.step::<Isogeny4<F>>();
            curve = Curve::from_projective(step[0].square(), step[1].square());
            stack.descend(|point| quadruple(&curve, point));
        }
        (curve, Self { first, steps })
    }

    /// Takes a point of the last curve to the first, in 4M + 4S a step.
    #[inline(never)]
    pub fn map(&self, Point { x, z }: &mut Point<F>) {
        let squares = |x: &F, z: &F| (x.plus(z).square(), x.minus(z).square());
        for [xx, zz, twice_xz] in self.steps.iter().rev() {
            let (sum, difference) = &squares(x, z);
            // The sign of the first half only exchanges the next two squares.
            let (difference, sum) =
                &squares(&zz.times(difference), &xx.times(&sum.minus(difference)));
            *x = twice_xz.times(sum);
            *z = xx.plus(zz).times(&sum.minus(difference));
        }
        if let Some(kernel) = &self.first {
            (*x, *z) = (kernel.z * x.plus(z).square(), twice(twice(kernel.x * *x * *z)));
        }
    }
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
    /// Walks as [`Walk::run`](sike_curve::Walk::run) does, and returns the last curve and the dual.
    /// `complement` is a point of order 3 outside the kernel.
    ///
    /// # Panics
    ///
    /// Unless `splits` are laid out as those of a [`Strategy`] for e steps, and `buffer` has two
    /// elements for each.
    #[inline(never)]
    pub fn record(
        curve: &Curve<F>,
        generator: &Point<F>,
        mut complement: Point<F>,
        splits: &[u16],
        buffer: &'a mut [F],
    ) -> (Curve<F>, Self) {
        let kernels = &mut buffer.as_chunks_mut().0[..splits.len() + 1];
        let (mut stack, mut curve) = (Stack::new(generator, splits), *curve);
        stack.descend(|point| *point = curve.triple(point));
        for kernel in kernels.iter_mut() {
            let isogeny: Isogeny3<F> = stack.step();
            complement = isogeny.map(&complement);
            *kernel = [complement.x, complement.z];
            if stack.len == 0 {
                curve = isogeny.codomain();
            }
            stack.descend(isogeny.codomain_tripler());
        }
        complement.zeroize();
        (curve, Self { kernels })
    }

    /// Takes points of the last curve to the first, in 4M + 2S a step for each.
    #[inline(never)]
    pub fn map(&self, points: &mut [Point<F>]) {
        for &[x, z] in self.kernels.iter().rev() {
            let isogeny = Isogeny3::new(&Point { x, z });
            points.iter_mut().for_each(|point| *point = isogeny.map(point));
        }
    }
}

impl<F: Field> Drop for DualOfThree<'_, F> {
    fn drop(&mut self) {
        self.kernels.iter_mut().for_each(Zeroize::zeroize);
    }
}
