//! The x-only formulas against plain affine arithmetic.

use crate::affine::{self, AffineCurve, AffinePoint, number};
use crate::support::{runner, test_each_set};
use proptest::prelude::*;
use sike_curve::{Comb, Curve, Isogeny, Isogeny2, Isogeny3, Isogeny4, Point, SmallCurve};
use sike_curve::{Torsion, Walk, ladder};
use sike_fp::{Arithmetic, Field, Fp, Fp2, Portable, primes::P434};
use sike_kem::SikeP434;
use sike_kem::params::{ParameterSet, Side, starting_curve};

type F = Fp2<P434>;

fn element() -> impl Strategy<Value = F> {
    let part = || any::<[u64; 7]>().prop_map(|limbs| Fp::from_integer(Portable, &limbs));
    (part(), part()).prop_map(|(real, imaginary)| Fp2::new(real, imaginary))
}

fn x_of<F: Copy>(point: AffinePoint<F>) -> F {
    point.unwrap().0
}

fn coefficient<F: Field>(curve: &Curve<F>) -> F {
    let a24 = curve.a24().to_affine();
    number(a24, 4) * a24 - number(a24, 2)
}

#[test]
fn doubling_tripling_and_j_on_every_form_of_curve() {
    let outcome = runner(64).run(&[(); 4].map(|()| element()), |[a, c, x, z]| {
        let n = |n| number(a, n);
        for (a, curve) in [
            (n(0), Curve::small(SmallCurve::Zero, &a)),
            (n(6), Curve::small(SmallCurve::Six, &a)),
            (a, Curve::new(a)),
            (a, Curve::from_projective((a + n(2)) * c, n(4) * c)),
        ] {
            let ((reference, lifted), point) = (AffineCurve::through(a, x), Point { x: x * z, z });
            prop_assert_eq!(coefficient(&curve), a);
            prop_assert_eq!(curve.j_invariant().to_affine(), affine::j_invariant(a));
            prop_assert_eq!(
                curve.double(&point).to_affine(),
                x_of(reference.multiply(lifted, &[2]))
            );
            prop_assert_eq!(
                curve.triple(&point).to_affine(),
                x_of(reference.multiply(lifted, &[3]))
            );
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_ladder_and_the_comb() {
    let curve = starting_curve::<SikeP434, _>(Portable);
    for side in [Side::Two, Side::Three] {
        let (basis, bits) =
            (side.starting_basis::<SikeP434, _>(Portable), side.scalar_bits::<SikeP434>());
        let (reference, p, q) = AffineCurve::lift(coefficient(&curve), &basis);
        let (comb, mut table) = (Comb::new(bits), Vec::new());
        let last_terms =
            comb.precompute_vartime(&curve, &basis, |addend| table.push(addend)).unwrap();
        let one_bit =
            (0..bits).prop_map(|i| std::array::from_fn(|byte| u8::from(byte == i / 8) << (i % 8)));
        let scalars = prop_oneof![any::<[u8; 28]>(), one_bit, Just([0; 28]), Just([0xff; 28])];
        let outcome = runner(24).run(&scalars, |mut scalar| {
            scalar[27] &= (1 << (bits - 216)) - 1;
            let expected = x_of(reference.add(p, reference.multiply(q, &scalar)));
            prop_assert_eq!(ladder(&curve, &basis, &scalar, bits).to_affine(), expected);
            let sum =
                comb.sum(&scalar, |block, index| table[block * Comb::ENTRIES + usize::from(index)]);
            let last_term = &last_terms[usize::from(scalar[0] & 1)];
            prop_assert_eq!(sum.add(last_term).to_montgomery().to_affine(), expected);
            Ok(())
        });
        outcome.unwrap();
    }
}

/// Checks the map against its affine formula, and that it respects the group law.
fn check_isogeny<I: Isogeny<F>>(degree: u8, more: impl Fn(&I, Point<F>, F)) {
    let (side, base, exponent) = match degree {
        3 => (Side::Three, 3, SikeP434::E3 - 1),
        _ => (Side::Two, 2, SikeP434::E2 - usize::from(degree / 2)),
    };
    let a = F::from_u64(Portable, 6, 0);
    let (curve, p, _) = AffineCurve::lift(a, &side.starting_basis::<SikeP434, _>(Portable));
    let t = x_of(curve.multiply_power(p, base, exponent));
    let outcome = runner(32).run(&[(); 3].map(|()| element()), |[x, z, scale]| {
        let isogeny = I::new(&Point { x: t * scale, z: scale });
        let image = isogeny.map(&Point { x: x * z, z });
        prop_assert_eq!(
            (coefficient(&isogeny.codomain()), image.to_affine()),
            affine::isogeny(degree, t, x)
        );
        prop_assert!(bool::from(isogeny.map(&Point::from_affine(t)).is_neutral()));

        let (domain, point) = AffineCurve::through(a, x);
        let (codomain, lifted) =
            AffineCurve::through(coefficient(&isogeny.codomain()), image.to_affine());
        let fivefold = isogeny.map(&Point::from_affine(x_of(domain.multiply(point, &[5]))));
        prop_assert_eq!(fivefold.to_affine(), x_of(codomain.multiply(lifted, &[5])));
        more(&isogeny, image, x_of(codomain.multiply(lifted, &[3])));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn isogenies_of_degree_2_and_4() {
    check_isogeny::<Isogeny2<F>>(2, |_, _, _| ());
    check_isogeny::<Isogeny4<F>>(4, |_, _, _| ());
}

#[test]
fn isogenies_of_degree_3_and_tripling_through_the_dual() {
    check_isogeny::<Isogeny3<F>>(3, |isogeny, mut image, triple| {
        isogeny.codomain_tripler()(&mut image);
        assert_eq!(image.to_affine(), triple);
    });
}

#[test]
fn walks_match_one_affine_step_after_another() {
    let short_walks = (2..=13).map(Torsion::Two).chain((1..=9).map(Torsion::Three));
    for torsion in short_walks {
        let (side, base, full, mut exponent) = match torsion {
            Torsion::Two(exponent) => (Side::Two, 2, SikeP434::E2, exponent),
            Torsion::Three(exponent) => (Side::Three, 3, SikeP434::E3, exponent),
        };
        let (mut a, mut carried) = (F::from_u64(Portable, 6, 0), F::from_u64(Portable, 5, 7));
        let (curve, p, _) = AffineCurve::lift(a, &side.starting_basis::<SikeP434, _>(Portable));
        let mut generator = x_of(curve.multiply_power(p, base, full - exponent));

        let mut images = [Point::from_affine(carried)];
        let walk = Walk::new(torsion, <Portable as Arithmetic<P434>>::COSTS);
        let end = walk.run(&Curve::new(a), &Point::from_affine(generator), &mut images);

        while exponent > 0 {
            let (degree, used) = if base == 2 && exponent % 2 == 0 { (4, 2) } else { (base, 1) };
            exponent -= used;
            let (curve, lifted) = AffineCurve::through(a, generator);
            let t = x_of(curve.multiply_power(lifted, base, exponent));
            generator = affine::isogeny(degree, t, generator).1;
            (a, carried) = affine::isogeny(degree, t, carried);
        }
        assert_eq!((coefficient(&end), images[0].to_affine()), (a, carried), "{torsion:?}");
    }
}

fn starting_bases_are_valid<S: ParameterSet>() {
    for side in [Side::Two, Side::Three] {
        let curve = side.starting_basis::<S, _>(Portable).validate_vartime(side.torsion::<S>());
        assert_eq!(coefficient(&curve.unwrap()), coefficient(&starting_curve::<S, _>(Portable)));
    }
}

test_each_set!(starting_bases_are_valid);
