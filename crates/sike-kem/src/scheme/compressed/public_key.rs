//! Compressed public keys: making them, checking them, and walking from them.

use super::constants::{Compressed, SetPrime};
use super::fields::{self, publish, published_coefficient};
use super::kernel::Matrix;
use crate::scheme::walks::{self, Origin};
use crate::scheme::{comb::Prepared, encoding::Invariant, scalar::Scalar, start::Side};
use crate::{declassify, error::Error};
use sike_compress::{AffinePoint, Coordinates, Modulus, Residue};
use sike_compress::{basis::Elligator, dual::DualOfTwo};
use sike_curve::{Basis, Curve, Point, Torsion, ladder};
use sike_fp::{Arithmetic, Field, Fp2, Task};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

/// In the first hint byte: the residues are divided by b₀ instead of a₀.
pub(super) const BY_SECOND: u8 = 0x80;

fn elligator<P: SetPrime, B: Arithmetic<P>>(
    backend: B,
    set: &Compressed<P>,
    a: Fp2<P, B>,
) -> Elligator<P, B> {
    Elligator::new(backend, a, Fp2::from_u64(backend, set.choices.non_square, 1))
}

/// Writes the public key of a scalar.
pub(super) struct Generate<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) scalar: &'a Scalar,
    pub(super) public_key: &'a mut [u8],
}

impl<P: SetPrime> Task<P> for Generate<'_, P> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let origin = Origin::starting(backend, &self.set.start, Side::Two);
        let kernel = origin.kernel(self.scalar);
        P::with_record(kernel.x.zero(), |buffer| {
            let splits = walks::plan::<P, B>(Side::Two, 0).strategy().splits();
            let (curve, dual) = DualOfTwo::record(&origin.curve, &kernel, P::E2, splits, buffer);
            let (a, map) =
                (published_coefficient(backend, &curve), self.set.coordinates(Side::Three));
            let search =
                Search { backend, map, a, elligator: elligator(backend, self.set, a), dual };
            let found = search.compress(self.public_key);
            found.expect("127 candidates in a row fail less often than once in 2^200");
        });
    }
}

/// Computes x(P + \[k\]Q), which a stored secret key ends with.
pub(super) struct KernelPoint<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) scalar: &'a Scalar,
}

impl<P: SetPrime> Task<P> for KernelPoint<'_, P> {
    type Output = Invariant<P>;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Invariant<P> {
        let origin = Origin::starting(backend, &self.set.start, Side::Two);
        Invariant::from_ratio(*origin.kernel(self.scalar))
    }
}

/// The search for U and V on the curve of a new key.
struct Search<'a, P: SetPrime, B: Arithmetic<P>> {
    backend: B,
    map: &'a Coordinates<'static, P>,
    a: Fp2<P, B>,
    elligator: Elligator<P, B>,
    dual: DualOfTwo<'a, Fp2<P, B>>,
}

struct Candidate<F: Field> {
    number: u8,
    x: F,
    is_second: bool,
    /// The image under the dual, which is secret, and its value of L, which is not.
    image: Zeroizing<AffinePoint<F>>,
    logs: [Residue; 2],
}

impl<P: SetPrime, B: Arithmetic<P>> Search<'_, P, B> {
    #[inline(never)]
    fn pull_back(&self, x: Fp2<P, B>) -> Zeroizing<Point<Fp2<P, B>>> {
        let mut point = Zeroizing::new(Point::from_affine(x));
        self.dual.map(&mut point);
        point
    }

    /// A candidate with its L, unless it makes no basis with the point whose L is `earlier`.
    #[inline(never)]
    fn candidate(
        &self,
        number: u8,
        earlier: Option<&[Residue; 2]>,
    ) -> Option<Candidate<Fp2<P, B>>> {
        let (backend, map) = (self.backend, self.map);
        let (x, is_second) = self.elligator.candidate_vartime(number);
        let six = Fp2::from_u64(backend, 6, 0);
        let mut image = Zeroizing::new(AffinePoint::lift(&six, &self.pull_back(x)));
        // Public: the key's hint tells which candidates were passed over.
        if let Some(logs) = earlier
            && !declassify::choice(map.completes_basis_vartime(backend, logs, &image)?)
        {
            return None;
        }
        let mut values = map.pairing.evaluate(backend, &image);
        let flip = fields::sign_of(&values);
        image.y = Fp2::conditional_select(&image.y, &-image.y, flip);
        fields::negate_point_if(&mut values, flip);
        for value in &mut values {
            // Public: the key determines the values up to the sign that has just been fixed.
            *value = publish(backend, value);
        }
        Some(Candidate { number, x, is_second, image, logs: map.logs_vartime(backend, &values)? })
    }

    fn compress(&self, public_key: &mut [u8]) -> Option<()> {
        let map = self.map;
        let is_usable =
            |logs: &[Residue; 2]| logs.iter().any(|log| map.modulus.is_unit_vartime(log));
        let u = &(1..BY_SECOND)
            .find_map(|number| self.candidate(number, None).filter(|u| is_usable(&u.logs)))?;
        let v =
            &(u.number + 1..=u8::MAX).find_map(|number| self.candidate(number, Some(&u.logs)))?;

        let difference = self.pull_back(self.elligator.basis_vartime(u.x, v.x)?.p_minus_q);
        let (six, other) = (Fp2::from_u64(self.backend, 6, 0), Point::from_affine(v.image.x));
        let partner = Zeroizing::new(u.image.partner(&six, &other, &difference));
        // Public: the key's residues tell the sign of L(V) against L(U).
        let is_negated = !declassify::choice(partner.y.ct_eq(&v.image.y));
        let (residues, flag) = normalised_matrix(map, &u.logs, v.logs, is_negated);
        let hints = [u.number | flag, v.number, u8::from(u.is_second) | u8::from(v.is_second) << 1];
        fields::encode(&map.modulus, &residues, &self.a, &hints, public_key);
        Some(())
    }
}

/// The matrix of a key from L(U) and ±L(V), divided by a₀ or else by b₀, and the flag for that.
#[inline(never)]
fn normalised_matrix<P: SetPrime>(
    map: &Coordinates<'_, P>,
    u: &[Residue; 2],
    v: [Residue; 2],
    is_negated: bool,
) -> ([Residue; 3], u8) {
    let modulus = &map.modulus;
    let v = if is_negated { v.map(|log| modulus.sub(&Modulus::ZERO, &log)) } else { v };
    let [[a0, b0], [a1, b1]] = map.solve(u, &v);
    let (divisor, other, flag) =
        if modulus.is_unit_vartime(&a0) { (a0, b0, 0) } else { (b0, a0, BY_SECOND) };
    let inverse = modulus.invert(&divisor);
    ([other, a1, b1].map(|residue| modulus.mul(&residue, &inverse)), flag)
}

/// The matrix of a key, the numbers of its two candidates, and which of its pair each one is.
#[inline(never)]
fn parse_vartime(
    modulus: &Modulus,
    &[other, a1, b1]: &[Residue; 3],
    hints: &[u8],
) -> Result<(Matrix, [u8; 2], u8), Error> {
    let (numbers, flags) = ([hints[0] & !BY_SECOND, hints[1]], hints[2]);
    let by_second = hints[0] & BY_SECOND != 0;
    let needless = by_second && modulus.is_unit_vartime(&other);
    if numbers[0] == 0 || numbers[0] >= numbers[1] || flags > 3 || needless {
        return Err(Error::InvalidHint);
    }
    let row = if by_second { [other, Modulus::ONE] } else { [Modulus::ONE, other] };
    let matrix = Matrix::new_vartime(modulus, [row, [a1, b1]]).ok_or(Error::DependentPoints)?;
    Ok((matrix, numbers, flags))
}

/// A public key's curve, its points U and V in the order of its matrix, and that matrix.
pub(super) struct Decompressed<P: SetPrime, B> {
    pub(super) curve: Curve<Fp2<P, B>>,
    pub(super) basis: Basis<Fp2<P, B>>,
    pub(super) matrix: Matrix,
}

impl<P: SetPrime, B: Arithmetic<P>> Decompressed<P, B> {
    /// Checks all but the points' orders.
    #[inline(never)]
    fn new_vartime(backend: B, set: &Compressed<P>, bytes: &[u8]) -> Result<Self, Error> {
        let (modulus, mut residues) = (&set.coordinates(Side::Three).modulus, [Modulus::ZERO; 3]);
        let (a, hints) = fields::decode_vartime(backend, modulus, bytes, &mut residues)?;
        let (matrix, numbers, flags) = parse_vartime(modulus, &residues, hints)?;
        let elligator = elligator(backend, set, a);
        let x = |i: usize| elligator.pair(numbers[i])[usize::from(flags >> i & 1)];
        let basis = matrix.arrange(elligator.basis_vartime(x(0), x(1)).ok_or(Error::WrongOrder)?);
        Ok(Self { curve: Curve::new(a), basis, matrix })
    }

    pub(super) fn trusted(backend: B, set: &Compressed<P>, bytes: &[u8]) -> Self {
        let decompressed = Self::new_vartime(backend, set, bytes).ok();
        decompressed.expect("a public key is valid from its construction")
    }

    fn clear_cofactor(&self, points: &mut [Point<Fp2<P, B>>]) {
        self.curve.multiply_all(points, Torsion::Two(P::E2));
    }

    /// The basis of the 3^e3-torsion, or zeros if one of its points is neutral.
    #[inline(never)]
    fn torsion_basis(&self) -> Basis<Fp2<P, B>> {
        let mut points = walks::projective(&self.basis);
        self.clear_cofactor(&mut points);
        let [p, q, p_minus_q] = Point::all_to_affine(&points);
        Basis { p, q, p_minus_q }
    }
}

/// Checks the bytes of a public key.
pub(super) struct Validate<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) public_key: &'a [u8],
}

impl<P: SetPrime> Task<P> for Validate<'_, P> {
    type Output = Result<(), Error>;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Self::Output {
        let basis = Decompressed::new_vartime(backend, self.set, self.public_key)?.torsion_basis();
        basis.validate_vartime(Side::Three.torsion_of::<P>()).map(drop).map_err(Error::from_basis)
    }
}

/// Writes the comb of a key's torsion basis.
pub(super) struct Prepare<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) public_key: &'a [u8],
    pub(super) prepared: &'a mut [u8],
}

impl<P: SetPrime> Task<P> for Prepare<'_, P> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let key = &Decompressed::trusted(backend, self.set, self.public_key);
        let bits = self.set.coordinates(Side::Three).modulus.bits();
        Prepared::write(&key.curve, &key.torsion_basis(), bits, self.prepared);
    }
}

/// Computes the j-invariant that an encapsulation shares with a key.
pub(super) struct Agree<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) public_key: &'a [u8],
    pub(super) prepared: Option<Prepared<'a>>,
    pub(super) scalar: &'a Scalar,
}

impl<P: SetPrime> Task<P> for Agree<'_, P> {
    type Output = Invariant<P>;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Invariant<P> {
        let key = Decompressed::trusted(backend, self.set, self.public_key);
        let [ratio, _] =
            &key.matrix.ratios(&self.set.coordinates(Side::Three).modulus, self.scalar);
        let kernel = Zeroizing::new(match self.prepared {
            Some(prepared) => prepared.table::<P>().kernel(backend, ratio),
            None => {
                let mut point = ladder(&key.curve, &key.basis, ratio.as_bytes(), ratio.bits());
                key.clear_cofactor(core::slice::from_mut(&mut point));
                point
            }
        });
        let curve = walks::plan::<P, B>(Side::Three, 0).run(&key.curve, &kernel, &mut []);
        Invariant::from_ratio(curve.j_invariant())
    }
}
