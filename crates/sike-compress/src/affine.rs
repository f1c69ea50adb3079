//! Points with both coordinates, which pairings need.

use crate::field::twice;
use crate::{SmoothPrime, square_root};
use sike_curve::Point;
use sike_fp::{Arithmetic, Field, Fp2, Lazy};
use zeroize::Zeroize;

/// A point of y² = x³ + Ax² + x other than the neutral one. The methods take A.
#[derive(Clone, Copy, Debug)]
pub struct AffinePoint<F> {
    /// The x-coordinate.
    pub x: F,
    /// The y-coordinate.
    pub y: F,
}

/// x³ + Ax² + x.
#[inline(never)]
pub(crate) fn cubic<F: Field>(a: &F, x: &F) -> F {
    x.plus(a).times(x).plus(&x.one()).times(x)
}

/// The mean of x(U + V) and x(U − V), times (x_U − x_V)².
#[inline(never)]
pub(crate) fn symmetric_term<F: Field>(a: &F, u: &F, v: &F) -> F {
    let product = u.times(v);
    product.plus(&u.one()).times(&u.plus(v)) + a.plus(a).times(&product)
}

impl<P: SmoothPrime, B: Arithmetic<P>> AffinePoint<Fp2<P, B>> {
    /// The point above X/Z with y = ρ(Z⁴y²)/Z², whose sign therefore depends on Z.
    #[inline(never)]
    pub fn lift(a: &Fp2<P, B>, Point { x, z }: &Point<Fp2<P, B>>) -> Self {
        let (xz, inverse) = (x.times(z), z.invert());
        let scaled = xz.times(&(x.square() + z.square()).plus(&a.times(&xz)));
        Self { x: x.times(&inverse), y: square_root(&scaled).times(&inverse.square()) }
    }
}

impl<F: Field> AffinePoint<F> {
    /// The point V above `other` for which self − V is above `difference`.
    #[inline(never)]
    pub fn partner(&self, a: &F, other: &Point<F>, difference: &Point<F>) -> Self {
        let mut inverses = [other.z, difference.z, twice(self.y)];
        F::invert_all(&mut inverses);
        let (x, difference) = (other.x * inverses[0], difference.x * inverses[1]);
        let twice_product = difference * self.x.minus(&x).square() - symmetric_term(a, &self.x, &x);
        Self { x, y: twice_product * inverses[2] }
    }

    pub(crate) fn tangent_slope(&self, a: &F) -> F {
        let Self { x, y } = *self;
        ((twice(x + *a) + x) * x + x.one()) * twice(y).invert()
    }

    pub(crate) fn chord_slope(&self, other: &Self) -> F {
        (self.y - other.y) * (self.x - other.x).invert()
    }

    fn along(&self, a: &F, slope: F, other_x: F) -> Self {
        let x = slope.square() - *a - self.x - other_x;
        Self { x, y: slope * (self.x - x) - self.y }
    }

    /// The double of a point whose order is not 2.
    pub fn double(&self, a: &F) -> Self {
        self.along(a, self.tangent_slope(a), self.x)
    }

    /// The sum with a point that has another x-coordinate.
    pub fn add(&self, a: &F, other: &Self) -> Self {
        self.along(a, self.chord_slope(other), other.x)
    }
}

impl<F: Field> Zeroize for AffinePoint<F> {
    fn zeroize(&mut self) {
        self.x.zeroize();
        self.y.zeroize();
    }
}
