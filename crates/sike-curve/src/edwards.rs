//! The Edwards model −x² + y² = 1 + dx²y² of a Montgomery curve, where any two points can be added.
//!
//! With u the Montgomery x-coordinate, y = (u − 1)/(u + 1) and d = (2 − A)/(2 + A). The formulas
//! are those of Hisil, Wong, Carter and Dawson (2008). They fail only for two points whose
//! difference has order 2 or 4.

use crate::Point;
use sike_fp::{Field, Lazy};
use zeroize::Zeroize;

/// An affine point, ready to be added: (y + x)/2, (y − x)/2 and dxy.
pub type Addend<F> = [F; 3];

/// The point (x/z, y/z), with t = xy/z.
#[derive(Clone, Copy, Debug)]
pub struct EdwardsPoint<F> {
    x: F,
    y: F,
    z: F,
    t: F,
}

impl<F: Field> EdwardsPoint<F> {
    pub(crate) fn from_affine(x: F, y: F) -> Self {
        Self { x, y, z: x.one(), t: x * y }
    }

    /// The point (e/g, h/f).
    #[inline(never)]
    fn from_fractions([e, g, h, f]: [&F::Target; 4]) -> Self {
        Self { x: e.times(f), y: h.times(g), z: f.times(g), t: e.times(h) }
    }

    /// The point of an addend.
    pub(crate) fn from_addend([sum, difference, _]: &Addend<F>) -> Self {
        Self::from_affine(*sum - *difference, *sum + *difference)
    }

    /// The same point over another field.
    pub fn map<G>(&self, embed: impl Fn(F) -> G) -> EdwardsPoint<G> {
        EdwardsPoint { x: embed(self.x), y: embed(self.y), z: embed(self.z), t: embed(self.t) }
    }

    /// The Montgomery x-coordinate.
    pub fn to_montgomery(&self) -> Point<F> {
        Point { x: self.z + self.y, z: self.z - self.y }
    }

    /// The sum, in 7M.
    #[inline(never)]
    pub fn add(&self, [sum, difference, product]: &Addend<F>) -> Self {
        let (a, b) = (self.y.plus(&self.x), self.y.minus(&self.x));
        let (a, b, c) = (a.times(sum), b.times(difference), self.t.times(product));
        Self::from_fractions([&a.minus(&b), &self.z.plus(&c), &a.plus(&b), &self.z.minus(&c)])
    }

    /// The sum with a point that is not affine, on the curve with this d.
    #[inline(never)]
    pub(crate) fn add_projective(&self, other: &Self, d: &F) -> Self {
        let Self { x, y, z, t } = *other;
        let scaled = Self { z: self.z.times(&z.plus(&z)), ..*self };
        scaled.add(&[y + x, y - x, d.times(&t.plus(&t))])
    }

    /// The double, in 5M + 3S.
    #[inline(never)]
    pub(crate) fn double(&self) -> Self {
        let (xx, yy, zz) = (self.x.square(), self.y.square(), self.z.square());
        let (e, g) = (self.x.times(&self.y.plus(&self.y)), yy - xx);
        Self::from_fractions([&e, &g, &yy.plus(&xx), &zz.plus(&(zz - g))])
    }

    #[inline(never)]
    pub(crate) fn negate(&self) -> Self {
        Self { x: -self.x, t: -self.t, ..*self }
    }

    /// Emits the addends of points that do not have order 2 or 4, with one inversion.
    #[inline(never)]
    pub(crate) fn addends<const N: usize>(
        points: &[Self; N],
        d: &F,
        emit: &mut dyn FnMut(Addend<F>),
    ) {
        let mut halves = [*d; N];
        halves.iter_mut().zip(points).for_each(|(half, point)| *half = point.z + point.z);
        F::invert_all(&mut halves);
        for (point, half) in points.iter().zip(&halves) {
            emit(point.addend(half, d));
        }
    }

    /// `half` is 1/(2z).
    #[inline(never)]
    fn addend(&self, half: &F, d: &F) -> Addend<F> {
        let Self { x, y, t, .. } = self;
        [y.plus(x).times(half), y.minus(x).times(half), t.plus(t).times(half).times(d)]
    }
}

impl<F: Field> Zeroize for EdwardsPoint<F> {
    fn zeroize(&mut self) {
        [&mut self.x, &mut self.y, &mut self.z, &mut self.t].into_iter().for_each(F::zeroize);
    }
}
