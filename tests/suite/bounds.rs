//! No lazily reduced value overflows: the formulas run on a field of upper bounds.
//!
//! Each operation asserts what `Arithmetic` demands of its operands, and returns the worst case that
//! it allows any back end. The formulas do not branch on values, so one run covers every input.

use crate::support::{big, test_each_set};
use num_bigint::BigUint;
use sike_curve::{Basis, Comb, Curve, Point, SmallCurve, Walk, ladder};
use sike_fp::{Arithmetic, Dispatch, Field, Lazy, Limbs, Prime, Task};
use sike_kem::params::Side;
use sike_kem::{Backend, ParameterSet};
use std::ops::{Add, Deref, Mul, Neg, Sub};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

/// Both parts of an element are below `multiple`·p, in limbs that hold `headroom`·p.
#[derive(Clone, Copy, Debug)]
struct Bound {
    multiple: u128,
    headroom: u128,
}

#[derive(Clone, Copy, Debug)]
struct Reduced(Bound);

impl Bound {
    fn with(self, multiple: u128) -> Self {
        assert!(multiple <= self.headroom, "{multiple}p overflows the limbs");
        Self { multiple, ..self }
    }

    fn plus(self, other: Self) -> Self {
        self.with(self.multiple + other.multiple)
    }

    /// self − other + offset·p.
    fn minus(self, other: Self, offset: u128) -> Self {
        assert!(other.multiple <= offset, "the difference can be negative");
        self.with(self.multiple + offset)
    }

    /// Products in Fp² first form the sum and the difference of an element's parts.
    fn check_factors(self) {
        self.plus(self);
        self.minus(self, 4);
    }

    /// Montgomery reduction of less than `squares`·p², which gives less than 2p if that is below pR.
    fn reduce_wide(self, squares: u128) -> Reduced {
        assert!(squares <= self.headroom, "{squares}p² overflows the reduction");
        Reduced(self.with(2))
    }
}

impl Lazy for Bound {
    type Field = Reduced;

    /// The worst of the ways in which the back ends multiply, with k = b₁(a₀ − a₁ + 4p).
    fn times(&self, other: &Self) -> Reduced {
        let (a, b) = (self.multiple, other.multiple);
        self.check_factors();
        other.check_factors();
        // k + a₀(b₀ − b₁ + 4p) = a₀b₀ − a₁b₁ + 4p(a₀ + b₁).
        let shared_real = a * b + 4 * (a + b);
        // k + a₁(b₀ + b₁) = a₀b₁ + a₁b₀ + 4p·b₁.
        let shared_imaginary = 2 * a * b + 4 * b;
        // a₀b₀ + a₁(4p − b₁), where four products are formed.
        let separate_real = a * b + 4 * a;
        self.reduce_wide(shared_real.max(shared_imaginary).max(separate_real))
    }

    fn square(&self) -> Reduced {
        let a = self.multiple;
        self.check_factors();
        // (a₀ + a₁)(a₀ − a₁ + 4p) = a₀² + 4p·a₀ + a₁(4p − a₁), and the last term is at most 4p².
        self.reduce_wide((a * a + 4 * a + 4).max(2 * a * a))
    }

    fn reduce(&self) -> Reduced {
        assert!(self.multiple <= 4, "one subtraction of 2p does not reduce {}p", self.multiple);
        Reduced(self.with(2))
    }
}

impl Field for Reduced {
    fn zero(&self) -> Self {
        Self(self.with(1))
    }

    fn one(&self) -> Self {
        Self(self.with(1))
    }

    fn plus(&self, other: &Self) -> Bound {
        self.0.plus(other.0)
    }

    fn minus(&self, other: &Self) -> Bound {
        self.0.minus(other.0, 2)
    }

    /// The conjugate over the norm. Inversion in Fp ends with a product of a lazy value.
    fn invert(&self) -> Self {
        let norm = self.times(self) + self.times(self);
        (-*self).times(&norm.with(4).times(&self.one()))
    }
}

impl Deref for Reduced {
    type Target = Bound;

    fn deref(&self) -> &Bound {
        &self.0
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident: |$a:ident, $b:ident| $result:expr;)+) => {$(
        impl $trait for Reduced {
            type Output = Self;

            fn $method(self, $b: Self) -> Self {
                let $a = &self;
                $result
            }
        }
    )+};
}

operators! {
    Add add: |a, b| a.plus(&b).reduce();
    Sub sub: |a, b| a.minus(&b).reduce();
    Mul mul: |a, b| a.times(&b);
}

impl Neg for Reduced {
    type Output = Self;

    fn neg(self) -> Self {
        self.zero() - self
    }
}

impl ConditionallySelectable for Reduced {
    fn conditional_select(a: &Self, b: &Self, _: Choice) -> Self {
        Self(a.with(a.multiple.max(b.multiple)))
    }
}

impl ConstantTimeEq for Reduced {
    fn ct_eq(&self, other: &Self) -> Choice {
        assert!(self.multiple.max(other.multiple) <= 2, "one subtraction of p must be enough");
        Choice::from(0)
    }
}

impl Zeroize for Reduced {
    fn zeroize(&mut self) {
        *self = self.zero();
    }
}

/// Runs every formula from worst-case inputs, with the strategies of one back end.
fn run_formulas<S: ParameterSet>(headroom: u128, costs: sike_fp::Costs) {
    let x = Reduced(Bound { multiple: 2, headroom });
    let basis = Basis { p: x, q: x, p_minus_q: x };
    let small = [SmallCurve::Zero, SmallCurve::Six].map(|curve| Curve::small(curve, &x));
    let others = [basis.curve(), Curve::new(x), Curve::from_projective(x, x)];
    for side in [Side::Two, Side::Three] {
        let (bits, walk) = (side.scalar_bits::<S>(), Walk::new(side.torsion::<S>(), costs));
        let scalar = vec![0; bits.div_ceil(8)];
        let sum = Comb::new(bits).sum(&scalar, |_, _| [x; 3]);
        let mut results = vec![sum.add(&[x; 3]).to_montgomery().to_affine()];
        for curve in small.iter().chain(&others) {
            let mut images = [Point { x, z: x }; 3];
            let end = walk.run(curve, &ladder(curve, &basis, &scalar, bits), &mut images);
            images[0].ct_eq(&images[1]);
            results.extend(Point::all_to_affine(&images));
            results.push(end.j_invariant().to_affine());
        }
        assert!(results.iter().all(|result| result.multiple <= 2));
    }
}

struct CostsOfBackend;

impl<P: Prime> Task<P> for CostsOfBackend {
    type Output = sike_fp::Costs;

    fn run<B: Arithmetic<P>>(self, _: B) -> sike_fp::Costs {
        B::COSTS
    }
}

fn every_formula<S: ParameterSet>() {
    let radix = BigUint::from(1u8) << (64 * <S::Prime as Prime>::Limbs::LEN);
    let headroom = (radix / big(&S::Prime::MODULUS.p)).try_into().unwrap();
    for backend in Backend::available() {
        run_formulas::<S>(headroom, Dispatch::<S::Prime>::dispatch(backend, CostsOfBackend));
    }
}

test_each_set!(every_formula);

const ANY_COSTS: sike_fp::Costs = sike_fp::Costs { mul: 1, square: 1, add: 1 };

#[test]
fn the_headroom_that_every_declared_prime_has_is_enough() {
    run_formulas::<sike_kem::SikeP610>(48, ANY_COSTS);
}

#[test]
#[should_panic = "48p² overflows the reduction"]
fn less_headroom_is_noticed() {
    run_formulas::<sike_kem::SikeP610>(47, ANY_COSTS);
}
