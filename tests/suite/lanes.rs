//! Ladders, chains and walks give the same affine results in lanes as on portable code, which the
//! module `curve` compares with the affine formulas.

use sike_curve::{Basis, Curve, Point, SmallCurve, Torsion, Walk, batch, ladder};
use sike_fp::lanes::MAX_LANES;
use sike_fp::{Arithmetic, Backend, Dispatch, Fp2, Task, primes::P434};

/// Short walks: with and without a step of degree 2, and of a single step.
const TORSIONS: [Torsion; 5] =
    [Torsion::Two(2), Torsion::Two(13), Torsion::Two(16), Torsion::Three(1), Torsion::Three(9)];

/// What was computed, and its encoding.
type Results = Vec<(String, Vec<u8>)>;

pub(crate) fn results(backend: Backend) -> Results {
    Dispatch::<P434>::dispatch(backend, Everything)
}

struct Everything;

impl Task<P434> for Everything {
    type Output = Results;

    fn run<B: Arithmetic<P434>>(self, backend: B) -> Results {
        let mut log = Log { backend, results: Vec::new() };
        for form in 0..5 {
            log.singly(form);
            log.in_batches(form);
        }
        log.results
    }
}

/// The formulas are rational maps, so any numbers serve as points.
struct Log<B> {
    backend: B,
    results: Results,
}

impl<B: Arithmetic<P434>> Log<B> {
    #[inline(never)]
    fn number(&self, seed: usize) -> Fp2<P434, B> {
        Fp2::from_u64(self.backend, 3 + 7 * seed as u64, 11 + (seed * seed) as u64)
    }

    #[inline(never)]
    fn point(&self, seed: usize) -> Point<Fp2<P434, B>> {
        Point { x: self.number(seed), z: self.number(seed + 100) }
    }

    #[inline(never)]
    fn basis(&self, seed: usize) -> Basis<Fp2<P434, B>> {
        let Point { x: p, z: q } = self.point(seed);
        Basis { p, q, p_minus_q: self.number(seed + 200) }
    }

    #[inline(never)]
    fn curve(&self, form: usize, seed: usize) -> Curve<Fp2<P434, B>> {
        let Point { x, z } = self.point(seed + 300);
        match form {
            0 => Curve::small(SmallCurve::Zero, &x),
            1 => Curve::small(SmallCurve::Six, &x),
            2 => Curve::new(x),
            3 => Curve::from_a24(x),
            _ => Curve::from_projective(x, z),
        }
    }

    #[inline(never)]
    fn note(&mut self, name: &str, points: &[Point<Fp2<P434, B>>]) {
        for point in points {
            assert!(!bool::from(point.is_neutral()), "{name} has degenerated");
            self.results.push((name.into(), point.to_affine().bytes().collect()));
        }
    }

    fn singly(&mut self, form: usize) {
        let (curve, generator) = (&self.curve(form, 0), &self.point(9));
        for bits in [0, 1, 21] {
            let sum = ladder(curve, &self.basis(0), &scalar(0), bits);
            self.note(&format!("a ladder of {bits} bits on form {form}"), &[sum]);
        }
        for (torsion, count) in TORSIONS.iter().flat_map(|&t| (0..=5).map(move |n| (t, n))) {
            let name = &format!("{torsion:?} on form {form} with {count} points");
            let points = &mut [*generator; 5][..count];
            points.iter_mut().enumerate().for_each(|(seed, point)| *point = self.point(seed));
            curve.multiply_all(points, torsion);
            self.note(&format!("chains of {name}"), points);

            let plan = Walk::new(torsion, B::COSTS);
            let end = plan.run(curve, generator, points);
            self.note(&format!("the curve of {name}"), &[end.a24()]);
            self.note(&format!("the images of {name}"), points);

            // Observing takes many inversions, and does not depend on the form.
            if form == 2 {
                let observer = &mut |kernel: &Point<_>, images: &[Point<_>]| {
                    self.note(&format!("a kernel of {name}"), &[*kernel]);
                    self.note(&format!("a step of {name}"), images);
                };
                let splits = plan.strategy().splits();
                Walk::run_splits(torsion, splits, curve, generator, points, Some(observer));
            }
        }
    }

    /// Eleven operations leave some lanes empty in the last batch.
    fn in_batches(&mut self, form: usize) {
        const OPERATIONS: usize = 11;
        let (lanes, start) = (*B::BATCH.end(), self.results.len());
        let torsion = TORSIONS[form];
        let plan = &Walk::new(torsion, B::COSTS);
        for first in (0..OPERATIONS).step_by(lanes) {
            let count = lanes.min(OPERATIONS - first);
            let curves = &mut [self.curve(form, 0); MAX_LANES][..count];
            let bases = &mut [self.basis(0); MAX_LANES][..count];
            let carried = &mut [[self.point(0); 4]; MAX_LANES][..count];
            let points = &mut [self.point(0); MAX_LANES][..count];
            for lane in 0..count {
                let seed = first + lane;
                (curves[lane], bases[lane]) = (self.curve(form, seed), self.basis(seed));
                carried[lane] = [0, 20, 40, 60].map(|offset| self.point(seed + offset));
            }
            let scalars = Vec::from_iter((first..first + count).map(scalar));
            let scalars = Vec::from_iter(scalars.iter().map(|scalar| &scalar[..]));
            batch::ladder(curves, bases, &scalars, 21, points);
            batch::multiply(curves, points, torsion);
            batch::walk(plan, curves, points, carried);
            batch::walk(plan, curves, points, &mut [[]; MAX_LANES][..count]);
            for lane in 0..count {
                let name = &format!("operation {} of a batch on form {form}", first + lane);
                self.note(name, &[points[lane], curves[lane].a24()]);
                self.note(name, &carried[lane]);
            }
        }
        assert_eq!(self.results.len() - start, 6 * OPERATIONS);
    }
}

fn scalar(seed: usize) -> [u8; 3] {
    [0xb5, 0x4e, 0xd3].map(|byte: u8| byte.wrapping_mul(seed as u8 + 1))
}

#[test]
fn every_back_end_agrees_with_portable_code() {
    let expected = results("portable".parse().unwrap());
    for backend in Backend::available() {
        let found = results(backend);
        assert_eq!(found.len(), expected.len(), "on {backend}");
        found.iter().zip(&expected).for_each(|(a, b)| assert_eq!(a, b, "on {backend}"));
    }
}
