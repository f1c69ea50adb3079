//! Isogenies of degree 2, 3 and 4, with the codomain models that SIKE's keys depend on.
//!
//! Below, t is the x-coordinate of the kernel's generator.

use crate::curve::{shift, squares_of_sum_and_difference};
use crate::{Curve, Point};
use sike_fp::{Field, Lazy};

/// An isogeny of small degree. It does not depend on the domain's A.
pub trait Isogeny<F: Field> {
    /// The isogeny whose kernel `generator` generates. The kernel must not contain (0, 0).
    fn new(generator: &Point<F>) -> Self;

    /// The image of a point.
    fn map(&self, point: &Point<F>) -> Point<F>;

    /// The curve that the images lie on.
    fn codomain(&self) -> Curve<F>;
}

/// The sum and the difference of t's numerator and denominator. With a = (x − z)·sum and
/// b = (x + z)·difference, the factor (xt − 1)/(x − t) of every map here is (a + b)/(a − b).
struct KernelTerms<F: Field> {
    sum: F::Target,
    difference: F::Target,
}

impl<F: Field> KernelTerms<F> {
    #[inline(always)]
    fn new(t: &Point<F>) -> Self {
        Self { sum: t.x.plus(&t.z), difference: t.x.minus(&t.z) }
    }

    /// a and b, from x + z and x − z.
    #[inline(always)]
    fn products(&self, sum: &F::Target, difference: &F::Target) -> (F, F) {
        (difference.times(&self.sum), sum.times(&self.difference))
    }

    /// x(xt − 1)²/(x − t)², in 4M + 2S.
    #[inline(never)]
    fn map_degree_3(&self, Point { x, z }: &Point<F>) -> Point<F> {
        let (a, b) = &self.products(&x.plus(z), &x.minus(z));
        let (u, v) = &squares_of_sum_and_difference(a, b);
        Point { x: u.times(x), z: v.times(z) }
    }
}

/// x ↦ x(xt − 1)/(x − t), onto A = 2(1 − 2t²).
pub struct Isogeny2<F: Field> {
    generator: Point<F>,
    terms: KernelTerms<F>,
}

impl<F: Field> Isogeny<F> for Isogeny2<F> {
    fn new(generator: &Point<F>) -> Self {
        Self { generator: *generator, terms: KernelTerms::new(generator) }
    }

    /// 4M.
    #[inline(never)]
    fn map(&self, Point { x, z }: &Point<F>) -> Point<F> {
        let (a, b) = &self.terms.products(&x.plus(z), &x.minus(z));
        Point { x: a.plus(b).times(x), z: a.minus(b).times(z) }
    }

    fn codomain(&self) -> Curve<F> {
        let zz = self.generator.z.square();
        Curve::from_projective(zz - self.generator.x.square(), zz)
    }
}

/// x ↦ x(xt − 1)²/(x − t)², onto A = (1 + 18t² − 27t⁴)/(4t).
pub struct Isogeny3<F: Field> {
    generator: Point<F>,
    terms: KernelTerms<F>,
}

impl<F: Field> Isogeny3<F> {
    /// The terms of the dual isogeny, whose kernel has x = −1/(3t).
    #[inline(never)]
    fn dual_terms(&self) -> KernelTerms<F> {
        let Point { x, z } = &self.generator;
        let triple_x = x.plus(x).reduce().plus(x).reduce();
        KernelTerms { sum: z.minus(&triple_x), difference: z.plus(&triple_x) }
    }

    /// Tripling on the codomain, as this isogeny after its dual: 8M + 4S, and no need for A.
    pub fn codomain_tripler(&self) -> impl Fn(&mut Point<F>) {
        let dual = self.dual_terms();
        move |point| *point = self.map(&dual.map_degree_3(point))
    }
}

impl<F: Field> Isogeny<F> for Isogeny3<F> {
    #[inline(always)]
    fn new(generator: &Point<F>) -> Self {
        Self { generator: *generator, terms: KernelTerms::new(generator) }
    }

    /// 4M + 2S.
    #[inline(always)]
    fn map(&self, point: &Point<F>) -> Point<F> {
        self.terms.map_degree_3(point)
    }

    /// (A + 2)/4 = (1 − t)(1 + 3t)³/(16t).
    #[inline(never)]
    fn codomain(&self) -> Curve<F> {
        let Point { x, z } = &self.generator;
        let factor = self.dual_terms().difference;
        let a24 = factor.square().times(&factor).times(&z.minus(x));
        Curve::from_projective(a24, shift(z.square().times(&x.times(z)), 4))
    }
}

/// x ↦ x(x(t² + 1) − 2t)(xt − 1)²/((t² + 1 − 2tx)(x − t)²), onto A = 4t⁴ − 2.
pub struct Isogeny4<F: Field> {
    twice_x: F::Target,
    four_zz: F,
    terms: KernelTerms<F>,
}

impl<F: Field> Isogeny<F> for Isogeny4<F> {
    /// 1S.
    #[inline(always)]
    fn new(generator: &Point<F>) -> Self {
        let Point { x, z } = generator;
        Self { twice_x: x.plus(x), four_zz: z.plus(z).square(), terms: KernelTerms::new(generator) }
    }

    /// 6M + 2S.
    #[inline(never)]
    fn map(&self, Point { x, z }: &Point<F>) -> Point<F> {
        let (sum, difference) = (x.plus(z), x.minus(z));
        let product = sum.times(&difference);
        let (a, b) = &self.terms.products(&sum, &difference);
        let c = product.times(&self.four_zz);
        let (u, v) = &squares_of_sum_and_difference(a, b);
        let (s, t) = (u.plus(&c), v.minus(&c));
        Point { x: s.times(u), z: t.times(v) }
    }

    /// 3S.
    #[inline(always)]
    fn codomain(&self) -> Curve<F> {
        Curve::from_projective(self.twice_x.square().square(), self.four_zz.square())
    }
}
