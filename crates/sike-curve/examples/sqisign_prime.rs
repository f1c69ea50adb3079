//! An isogeny of degree 2²⁴⁸ over SQIsign's prime 5·2²⁴⁸ − 1.

use sike_curve::{Basis, Curve, Point, Torsion, Walk, ladder};
use sike_fp::{Arithmetic, Field, Fp2, Portable};

sike_fp::declare_prime! {
    struct P248 = 5 * 2^248 - 1;
}

type F = Fp2<P248>;

const E: usize = 248;
const WALK: Walk = Walk::new(Torsion::Two(E), <Portable as Arithmetic<P248>>::COSTS);

/// \[5\]P for the points P = (n + i, y) of `curve`. Their orders divide 2²⁴⁸ if it is supersingular.
fn points(curve: Curve<F>) -> impl Iterator<Item = Point<F>> {
    let a = (curve.a24().to_affine() * F::from_u64(Portable, 4, 0)) - F::from_u64(Portable, 2, 0);
    let xs = (1..).map(|n| F::from_u64(Portable, n, 1));
    xs.filter(move |&x| (x * (x * (x + a) + x.one())).sqrt_vartime().is_some()).map(move |x| {
        let twice = curve.double(&Point::from_affine(x)).to_affine();
        ladder(&curve, &Basis { p: x, q: twice, p_minus_q: x }, &[2], 2)
    })
}

fn doubled(curve: &Curve<F>, point: &Point<F>, times: usize) -> Point<F> {
    (0..times).fold(*point, |point, _| curve.double(&point))
}

fn main() {
    let start = Curve::new(F::from_u64(Portable, 6, 0));
    // The multiple of order 2 must exist and must not be (0, 0). Both show in its x.
    let generator = points(start)
        .find(|point| !bool::from(doubled(&start, point, E - 1).to_affine().is_zero()))
        .expect("the search has no end");
    let end = WALK.run(&start, &generator, &mut []);
    println!("from j = {:?}", start.j_invariant().to_affine());
    println!("  to j = {:?}", end.j_invariant().to_affine());

    assert!(points(end).take(8).all(|point| doubled(&end, &point, E).is_neutral().into()));
    println!("Eight points of the last curve have orders that divide p + 1, as they must.");
}
