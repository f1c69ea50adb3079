//! SIDH over p = 2⁴·3³ − 1 = 431, with the j-invariant after every step.
//!
//! SIDH is broken at every size. Usage: `toy_sidh [ALICE BOB]`, with secrets below 16 and 27.

use sike_curve::{Basis, Curve, Isogeny, Isogeny2, Isogeny3, Point, Torsion, ladder};
use sike_fp::{Fp2, Lazy, Portable};
use std::process::ExitCode;

sike_fp::declare_prime! {
    struct P431 = 2^4 * 3^3 - 1;
}

type F = Fp2<P431>;

const ALICE: Torsion = Torsion::Two(4);
const BOB: Torsion = Torsion::Three(3);

/// The starting curve is y² = x³ + Ax² + x.
const A: u64 = 6;

fn number(real: u64, imaginary: u64) -> F {
    F::from_u64(Portable, real, imaginary)
}

fn show(x: F) -> String {
    format!("{} + {}i", x.real().to_integer()[0], x.imaginary().to_integer()[0])
}

/// The first two points of the starting curve that generate `torsion`.
fn find_basis(torsion: Torsion) -> Basis<F> {
    let (a, curve) = (number(A, 0), Curve::new(number(A, 0)));
    let points = (0..431).flat_map(|real| (1..4).map(move |imaginary| number(real, imaginary)));
    let points = points.filter_map(|x| {
        // The curve has 432² points, so the other party's order is the cofactor.
        let mut point = Point::from_affine(x);
        match torsion {
            Torsion::Two(_) => (0..3).for_each(|_| point = curve.triple(&point)),
            Torsion::Three(_) => (0..4).for_each(|_| point = curve.double(&point)),
        }
        let x = point.to_affine();
        Some((x, (x * (x * (x + a) + number(1, 0))).sqrt_vartime()?))
    });
    let points: Vec<(F, F)> = points.take(64).collect();
    let pairs = points.iter().flat_map(|&p| points.iter().map(move |&q| (p, q)));
    pairs
        .filter(|((p, _), (q, _))| p != q)
        .map(|((p, y_p), (q, y_q))| {
            let slope = Point { x: y_p + y_q, z: p - q }.to_affine();
            Basis { p, q, p_minus_q: slope.square() - a - p - q }
        })
        .find(|basis| basis.validate_vartime(torsion).is_ok())
        .expect("one pair in a few is a basis")
}

/// Takes `steps` isogenies of one prime degree, and maps the generator and `carried` along.
fn take_steps<I: Isogeny<F>>(
    mut curve: Curve<F>,
    mut generator: Point<F>,
    steps: usize,
    multiply: fn(&Curve<F>, &Point<F>) -> Point<F>,
    carried: &mut [Point<F>],
) -> F {
    println!("  start   j = {}", show(curve.j_invariant().to_affine()));
    for step in 1..=steps {
        let isogeny = I::new(&(step..steps).fold(generator, |point, _| multiply(&curve, &point)));
        (curve, generator) = (isogeny.codomain(), isogeny.map(&generator));
        carried.iter_mut().for_each(|point| *point = isogeny.map(point));
        println!("  step {step}  j = {}", show(curve.j_invariant().to_affine()));
    }
    curve.j_invariant().to_affine()
}

/// Walks along the kernel ⟨P + \[secret\]Q⟩, and returns the last j-invariant.
fn walk(torsion: Torsion, basis: &Basis<F>, secret: u8, carried: &mut [Point<F>]) -> F {
    let curve = basis.curve();
    let generator = ladder(&curve, basis, &[secret], 8);
    match torsion {
        Torsion::Two(e) => take_steps::<Isogeny2<F>>(curve, generator, e, Curve::double, carried),
        Torsion::Three(e) => take_steps::<Isogeny3<F>>(curve, generator, e, Curve::triple, carried),
    }
}

/// The image of the other party's basis.
fn public_key(own: Torsion, other: Torsion, secret: u8) -> Basis<F> {
    let Basis { p, q, p_minus_q } = find_basis(other);
    let mut images = [p, q, p_minus_q].map(Point::from_affine);
    walk(own, &find_basis(own), secret, &mut images);
    let [p, q, p_minus_q] = Point::all_to_affine(&images);
    println!("  sends   x(P) = {}, x(Q) = {}, x(P − Q) = {}", show(p), show(q), show(p_minus_q));
    Basis { p, q, p_minus_q }
}

fn main() -> ExitCode {
    let secrets: Vec<Option<u8>> =
        std::env::args_os().skip(1).map(|text| text.to_str()?.parse().ok()).collect();
    let (alice, bob) = match secrets[..] {
        [] => (11, 2),
        [Some(alice @ 0..16), Some(bob @ 0..27)] => (alice, bob),
        _ => {
            eprintln!("usage: toy_sidh [ALICE BOB], with secrets below 16 and 27");
            return ExitCode::from(2);
        }
    };
    println!("Alice walks by 2-isogenies along P + [{alice}]Q:");
    let from_alice = public_key(ALICE, BOB, alice);
    println!("Bob walks by 3-isogenies along P + [{bob}]Q:");
    let from_bob = public_key(BOB, ALICE, bob);
    println!("Alice walks again, from Bob's curve:");
    let shared = walk(ALICE, &from_bob, alice, &mut []);
    println!("Bob walks again, from Alice's curve:");
    assert_eq!(walk(BOB, &from_alice, bob, &mut []), shared);
    println!("Both end at j = {}.", show(shared));
    ExitCode::SUCCESS
}
