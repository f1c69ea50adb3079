//! Ladders, chains and walks of several operations at once, one in each lane.
//!
//! Every function takes slices with an item for each operation, of which there may be up to the
//! back end's number of lanes, or none. The curves must all have been made in the same way. Results
//! are those of the function for one operation, but for a factor in Fp that x and z share.
//!
//! This is public for `sike-kem`, and is no stable API.

use crate::basis::{check_lowest_vartime, down_to_prime_order};
use crate::chain::multiply_in_lanes;
use crate::escort::{InLanes, Plain};
use crate::{Basis, BasisError, Curve, Point, Torsion, Walk};
use crate::{ladder::climb_in_lanes, walk::traverse_in_lanes};
use sike_fp::Field;
use sike_fp::lanes::{Batch, LaneTask, Lanes, MAX_LANES};

/// [`ladder`](crate::ladder), for scalars that have at least `bits` bits.
pub fn ladder<F: Field>(
    curves: &[Curve<F>],
    bases: &[Basis<F>],
    scalars: &[&[u8]],
    bits: usize,
    results: &mut [Point<F>],
) {
    run(curves.len(), Work::Ladder { curves, bases, scalars, bits, results });
}

/// [`Curve::multiply_all`], with one point on each curve.
pub fn multiply<F: Field>(curves: &[Curve<F>], points: &mut [Point<F>], factor: Torsion) {
    run(curves.len(), Work::Multiply { curves, points, factor });
}

/// [`Walk::run`], which replaces each curve with the last of its walk. `carried` has
/// N points for each walk.
pub fn walk<F: Field, const N: usize>(
    plan: &Walk,
    curves: &mut [Curve<F>],
    generators: &[Point<F>],
    carried: &mut [[Point<F>; N]],
) {
    let carried = carried.as_flattened_mut();
    run(curves.len(), Work::Walk { plan, curves, generators, carried, per_walk: N });
}

/// [`Basis::validate_vartime`], which gives `emit` the outcome for each basis in turn.
#[inline(never)]
pub fn validate_vartime<F: Field>(
    bases: &[Basis<F>],
    torsion: Torsion,
    emit: &mut dyn FnMut(Result<Curve<F>, BasisError>),
) {
    let Some(Basis { p: like, .. }) = bases.first() else { return };
    // A basis that has failed already keeps its lane busy on any curve.
    let (mut curves, mut errors) = ([Curve::from_a24(*like); MAX_LANES], [None; MAX_LANES]);
    let mut lowest = [[Point::from_affine(*like); MAX_LANES]; 2];
    for (lane, basis) in bases.iter().enumerate() {
        match basis.smooth_curve_vartime() {
            Ok(curve) => curves[lane] = curve,
            Err(error) => errors[lane] = Some(error),
        }
        (lowest[0][lane].x, lowest[1][lane].x) = (basis.p, basis.q);
    }
    let curves = &curves[..bases.len()];
    for points in &mut lowest {
        multiply(curves, &mut points[..bases.len()], down_to_prime_order(torsion));
    }
    for (lane, curve) in curves.iter().enumerate() {
        let check = || check_lowest_vartime(curve, &[lowest[0][lane], lowest[1][lane]], torsion);
        emit(errors[lane].map_or_else(check, Err).map(|()| *curve));
    }
}

enum Work<'a, F> {
    Ladder {
        curves: &'a [Curve<F>],
        bases: &'a [Basis<F>],
        scalars: &'a [&'a [u8]],
        bits: usize,
        results: &'a mut [Point<F>],
    },
    Multiply {
        curves: &'a [Curve<F>],
        points: &'a mut [Point<F>],
        factor: Torsion,
    },
    Walk {
        plan: &'a Walk,
        curves: &'a mut [Curve<F>],
        generators: &'a [Point<F>],
        carried: &'a mut [Point<F>],
        per_walk: usize,
    },
}

#[inline(never)]
fn run<F: Field>(count: usize, work: Work<'_, F>) {
    if count > 0 {
        let like = *work.curves()[0].any_element();
        like.in_lanes(work);
    }
}

impl<F> Work<'_, F> {
    fn curves(&self) -> &[Curve<F>] {
        match self {
            Self::Ladder { curves, .. } | Self::Multiply { curves, .. } => curves,
            Self::Walk { curves, .. } => curves,
        }
    }
}

impl<F: Field> LaneTask<F> for Work<'_, F> {
    type Width = Batch;
    type Output = ();

    fn run_plain(self) {
        assert!(self.curves().len() == 1, "a back end without lanes has batches of one");
        match self {
            Self::Ladder { curves, bases, scalars, bits, results } => {
                results[0] = crate::ladder(&curves[0], &bases[0], scalars[0], bits);
            }
            Self::Multiply { curves, points, factor } => curves[0].multiply_all(points, factor),
            Self::Walk { plan, curves, generators, carried, .. } => {
                curves[0] = plan.run(&curves[0], &generators[0], carried);
            }
        }
    }

    fn run_in_lanes<L: Lanes<F>>(self, zero: &L) {
        assert!(self.curves().len() <= L::COUNT, "a batch has at most one operation for each lane");
        match self {
            Self::Ladder { curves, bases, scalars, bits, results } => {
                let all = climb_in_lanes(zero, curves, bases, scalars, bits);
                results.iter_mut().enumerate().for_each(|(lane, result)| *result = all.lane(lane));
            }
            Self::Multiply { curves, points, factor } => {
                multiply_in_lanes(zero, curves, points, factor);
            }
            Self::Walk { plan, curves, generators, carried, per_walk } => {
                walk_in_lanes(zero, plan, curves, generators, carried, per_walk);
            }
        }
    }
}

/// Not inlined, so that ladders and chains do not have its points on their stack.
#[inline(never)]
fn walk_in_lanes<F: Field, L: Lanes<F>>(
    zero: &L,
    plan: &Walk,
    curves: &mut [Curve<F>],
    generators: &[Point<F>],
    carried: &mut [Point<F>],
    per_walk: usize,
) {
    let plain = Plain { carried, observer: None };
    let escort = &mut InLanes::new(zero, plain, curves.len(), per_walk);
    traverse_in_lanes(zero, plan.torsion(), plan.strategy().splits(), curves, generators, escort);
}
