//! Isogenies of degree 2, 3 and 4, with the codomain models that SIKE's keys depend on.
//!
//! Below, t is the x-coordinate of the kernel's generator.

use crate::curve::{shift, squares_of_sum_and_difference};
use crate::{Curve, Point};
use sike_fp::{Field, Lazy, lanes::Lanes};

/// An isogeny of small degree. It does not depend on the domain's A.
pub trait Isogeny<F: Field> {
    /// The isogeny whose kernel `generator` generates. The kernel must not contain (0, 0).
    fn new(generator: &Point<F>) -> Self;

    /// The image of a point.
    fn map(&self, point: &Point<F>) -> Point<F>;

    /// The curve that the images lie on.
    fn codomain(&self) -> Curve<F>;
}

/// An isogeny that can map two points at once.
pub(crate) trait Twinned<L: Field>: Isogeny<L> {
    /// The same isogeny in both halves of a twin.
    fn twin<F>(&self) -> impl Isogeny<L::Twin>
    where
        L: Lanes<F>;
}

macro_rules! twinned {
    ($($isogeny:ident |$self:ident| { $($field:ident: $twin:expr),+ })+) => {$(
        impl<L: Field> Twinned<L> for $isogeny<L> {
            #[inline(always)]
            fn twin<F>(&$self) -> impl Isogeny<L::Twin>
            where
                L: Lanes<F>,
            {
                let KernelTerms { sum, difference } = &$self.terms;
                let (sum, difference) = (L::join_lazy(sum, sum), L::join_lazy(difference, difference));
                $isogeny::<L::Twin> { terms: KernelTerms { sum, difference }, $($field: $twin),+ }
            }
        }
    )+};
}

twinned! {
    Isogeny2 |self| { generator: self.generator.join(&self.generator) }
    Isogeny3 |self| { generator: self.generator.join(&self.generator) }
    Isogeny4 |self| {
        twice_x: L::join_lazy(&self.twice_x, &self.twice_x),
        four_zz: self.four_zz.join(&self.four_zz)
    }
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
    fn products(&self, sum: &F::Target, difference: &F::Target) -> [F; 2] {
        F::products([[difference, &self.sum], [sum, &self.difference]])
    }

    /// x(xt − 1)²/(x − t)², in 4M + 2S.
    #[inline(never)]
    fn map_degree_3(&self, Point { x, z }: &Point<F>) -> Point<F> {
        let [a, b] = &self.products(&x.plus(z), &x.minus(z));
        let [u, v] = &squares_of_sum_and_difference(a, b);
        F::products([[u, x], [v, z]])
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
        let [a, b] = &self.terms.products(&x.plus(z), &x.minus(z));
        F::products([[&a.plus(b), x], [&a.minus(b), z]])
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
        move |point| point.assign(&self.map(&dual.map_degree_3(point)))
    }
}

impl<F: Field> Isogeny<F> for Isogeny3<F> {
    #[inline(never)]
    fn new(generator: &Point<F>) -> Self {
        Self {
            generator: Point { x: generator.x, z: generator.z },
            terms: KernelTerms::new(generator),
        }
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
        let (sum, difference) = (&x.plus(z), &x.minus(z));
        // c takes two products in a row, so each is paired with one of the kernel's terms.
        let [product, a]: &[F; 2] =
            &F::products([[sum, difference], [difference, &self.terms.sum]]);
        let [b, c]: &[F; 2] =
            &F::products([[sum, &self.terms.difference], [product, &self.four_zz]]);
        let [u, v] = &squares_of_sum_and_difference(a, b);
        F::products([[&u.plus(c), u], [&v.minus(c), v]])
    }

    /// 3S.
    #[inline(always)]
    fn codomain(&self) -> Curve<F> {
        let [a24, c24] = F::squares([&self.twice_x.square(), &self.four_zz]);
        Curve::from_projective(a24, c24)
    }
}
