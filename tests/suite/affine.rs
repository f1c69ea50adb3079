//! Textbook chord-and-tangent arithmetic on By² = x³ + Ax² + x, as the reference for the formulas.

use sike_curve::Basis;
use sike_fp::Field;

/// (x, y), or `None` for the neutral element.
pub(crate) type AffinePoint<F> = Option<(F, F)>;

pub(crate) fn number<F: Field>(like: F, n: u32) -> F {
    (0..n).fold(like.zero(), |sum, _| sum + like.one())
}

pub(crate) struct AffineCurve<F> {
    pub(crate) a: F,
    b: F,
}

impl<F: Field + PartialEq> AffineCurve<F> {
    /// The twist on which (x, 1) is a point, which saves a square root.
    pub(crate) fn through(a: F, x: F) -> (Self, AffinePoint<F>) {
        (Self { a, b: x * (x * x + a * x + x.one()) }, Some((x, x.one())))
    }

    /// The curve with P and Q, whose signs are chosen to fit x(P − Q).
    pub(crate) fn lift(a: F, basis: &Basis<F>) -> (Self, AffinePoint<F>, AffinePoint<F>) {
        let Basis { p, q, p_minus_q } = *basis;
        let (curve, lifted_q) = Self::through(a, q);
        // The chord through P and −Q gives B(y + 1)² = (x(P − Q) + A + p + q)(p − q)².
        let chord = (p_minus_q + a + p + q) * (p - q) * (p - q);
        let y = (chord - Self::through(a, p).0.b - curve.b) * (curve.b + curve.b).invert();
        assert!(curve.b * y * y == Self::through(a, p).0.b, "the basis is not on the curve");
        (curve, Some((p, y)), lifted_q)
    }

    pub(crate) fn add(&self, p: AffinePoint<F>, q: AffinePoint<F>) -> AffinePoint<F> {
        let (Some((x1, y1)), Some((x2, y2))) = (p, q) else { return p.or(q) };
        let n = |n| number(x1, n);
        let slope = if x1 != x2 {
            (y2 - y1) * (x2 - x1).invert()
        } else if y1 == -y2 {
            return None;
        } else {
            (n(3) * x1 * x1 + n(2) * self.a * x1 + n(1)) * (n(2) * self.b * y1).invert()
        };
        let x = self.b * slope * slope - self.a - x1 - x2;
        Some((x, slope * (x1 - x) - y1))
    }

    /// The multiple by a little-endian scalar.
    pub(crate) fn multiply(&self, point: AffinePoint<F>, scalar: &[u8]) -> AffinePoint<F> {
        (0..8 * scalar.len()).rev().fold(None, |sum, i| {
            self.add(self.add(sum, sum), point.filter(|_| scalar[i / 8] >> (i % 8) & 1 == 1))
        })
    }

    /// The multiple by base^exponent.
    pub(crate) fn multiply_power(
        &self,
        point: AffinePoint<F>,
        base: u8,
        exponent: usize,
    ) -> AffinePoint<F> {
        (0..exponent).fold(point, |point, _| self.multiply(point, &[base]))
    }
}

pub(crate) fn j_invariant<F: Field>(a: F) -> F {
    let base = a * a - number(a, 3);
    number(a, 256) * base * base * base * (a * a - number(a, 4)).invert()
}

/// The codomain's A and the image of x, under the isogeny whose kernel's generator has x = t.
pub(crate) fn isogeny<F: Field>(degree: u8, t: F, x: F) -> (F, F) {
    let (n, tt) = (|n| number(t, n), t * t);
    let ratio = (x * t - n(1)) * (x - t).invert();
    match degree {
        2 => (n(2) * (n(1) - n(2) * tt), x * ratio),
        3 => ((n(1) + n(18) * tt - n(27) * tt * tt) * (n(4) * t).invert(), x * ratio * ratio),
        4 => {
            let second = (x * (tt + n(1)) - n(2) * t) * (tt + n(1) - n(2) * t * x).invert();
            (n(4) * tt * tt - n(2), x * second * ratio * ratio)
        }
        _ => unreachable!(),
    }
}
