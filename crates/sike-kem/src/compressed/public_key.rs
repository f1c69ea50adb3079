//! Compressed public keys: making them, checking them, and walking from them.

use super::fields::{Fields, publish, published_coefficient};
use super::{constants, coordinates, kernel::Matrix};
use crate::bytes::{ByteArray, Secret};
use crate::params::{ParameterSet, Side};
use crate::walks::{self, Element, Origin, Table};
use crate::{Error, PublicKey, Seed, declassify, scalar::Scalar};
use sike_compress::{AffinePoint, Modulus, Residue, basis::Elligator, dual::DualOfTwo, is_odd};
use sike_curve::{Basis, Curve, Point, ladder};
use sike_fp::{Arithmetic, Field, Fp2, Task};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

/// In the first hint byte: the residues are divided by b₀ instead of a₀.
const BY_SECOND: u8 = 0x80;

fn elligator<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    a: Element<S, B>,
) -> Elligator<S::Prime, B> {
    Elligator::new(backend, a, Fp2::from_u64(backend, constants::<S>().non_square, 1))
}

/// Computes the public key of a seed.
pub(crate) struct Generate<'a, S: ParameterSet>(pub(crate) &'a Seed<S>);

impl<S: ParameterSet> Task<S::Prime> for Generate<'_, S> {
    type Output = S::PublicKeyBytes;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let origin = Origin::<S, B>::starting(backend, Side::Two);
        let kernel = origin.kernel(&self.0.scalar());
        S::with_record(kernel.x.zero(), |buffer| {
            let splits = walks::plan::<S, B>(Side::Two).strategy().splits();
            let (curve, dual) = DualOfTwo::record(&origin.curve, &kernel, S::E2, splits, buffer);
            let a = published_coefficient::<S, B>(backend, &curve);
            let search =
                Search::<S, B> { backend, a, elligator: elligator::<S, B>(backend, a), dual };
            search.compress().expect("127 candidates in a row fail less often than once in 2^200")
        })
    }
}

/// The search for U and V on the curve of a new key.
struct Search<'a, S: ParameterSet, B: Arithmetic<S::Prime>> {
    backend: B,
    a: Element<S, B>,
    elligator: Elligator<S::Prime, B>,
    dual: DualOfTwo<'a, Element<S, B>>,
}

struct Candidate<F: Field> {
    number: u8,
    x: F,
    is_second: bool,
    /// The image under the dual, which is secret, and its value of L, which is not.
    image: Zeroizing<AffinePoint<F>>,
    logs: [Residue; 2],
}

impl<S: ParameterSet, B: Arithmetic<S::Prime>> Search<'_, S, B> {
    fn pull_back(&self, x: Element<S, B>) -> Zeroizing<Point<Element<S, B>>> {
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
    ) -> Option<Candidate<Element<S, B>>> {
        let (backend, map) = (self.backend, coordinates::<S>(Side::Three));
        let (x, is_second) = self.elligator.candidate_vartime(number);
        let six = Fp2::from_u64(backend, 6, 0);
        let mut image = Zeroizing::new(AffinePoint::lift(&six, &self.pull_back(x)));
        // Public: the key's hint tells which candidates were passed over.
        if let Some(logs) = earlier
            && !declassify::choice(map.completes_basis_vartime(backend, logs, &image)?)
        {
            return None;
        }
        let values = Zeroizing::new(map.pairing.evaluate(backend, &image));
        // Negating the point conjugates the values.
        let flip = is_odd(&Fp2::new(values[0].imaginary(), values[1].imaginary()));
        image.y = Fp2::conditional_select(&image.y, &-image.y, flip);
        let values = values.map(|value| {
            let conjugate = Fp2::new(value.real(), -value.imaginary());
            // Public: the key determines the values up to the sign that has just been fixed.
            publish::<S, B>(backend, Fp2::conditional_select(&value, &conjugate, flip))
        });
        Some(Candidate { number, x, is_second, image, logs: map.logs_vartime(backend, &values)? })
    }

    fn compress(&self) -> Option<S::PublicKeyBytes> {
        let map = coordinates::<S>(Side::Three);
        let (modulus, is_unit) =
            (&map.modulus, |value: &Residue| map.modulus.is_unit_vartime(value));
        let u = (1..BY_SECOND)
            .filter_map(|number| self.candidate(number, None))
            .find(|u| u.logs.iter().any(is_unit))?;
        let mut v =
            (u.number + 1..=u8::MAX).find_map(|number| self.candidate(number, Some(&u.logs)))?;

        let difference = self.pull_back(self.elligator.basis_vartime(u.x, v.x)?.p_minus_q);
        let (six, other) = (Fp2::from_u64(self.backend, 6, 0), Point::from_affine(v.image.x));
        let partner = Zeroizing::new(u.image.partner(&six, &other, &difference));
        // Public: the key's residues tell the sign of L(V) against L(U).
        if !declassify::choice(partner.y.ct_eq(&v.image.y)) {
            v.logs = v.logs.map(|log| modulus.sub(&Modulus::ZERO, &log));
        }

        let [[a0, b0], [a1, b1]] = map.solve(&u.logs, &v.logs);
        let (divisor, other, flag) = if is_unit(&a0) { (a0, b0, 0) } else { (b0, a0, BY_SECOND) };
        let inverse = modulus.invert(&divisor);
        let residues = [other, a1, b1].map(|residue| modulus.mul(&residue, &inverse));
        let hints = [u.number | flag, v.number, u8::from(u.is_second) | u8::from(v.is_second) << 1];
        let mut bytes = S::PublicKeyBytes::ZERO;
        Fields::<S, B, 3, 3> { residues, a: self.a, hints }.encode(modulus, bytes.as_mut());
        Some(bytes)
    }
}

/// A public key's curve, its points U and V in the order of its matrix, and that matrix.
pub(crate) struct Decompressed<S: ParameterSet, B> {
    pub(crate) curve: Curve<Element<S, B>>,
    basis: Basis<Element<S, B>>,
    matrix: Matrix,
}

impl<S: ParameterSet, B: Arithmetic<S::Prime>> Decompressed<S, B> {
    /// Checks all but the points' orders.
    #[inline(never)]
    fn new_vartime(backend: B, bytes: &[u8]) -> Result<Self, Error> {
        let modulus = &coordinates::<S>(Side::Three).modulus;
        let Fields::<S, B, 3, 3> { residues: [other, a1, b1], a, hints: [first, second, flags] } =
            Fields::decode_vartime(backend, modulus, bytes)?;
        let (numbers, by_second) = ([first & !BY_SECOND, second], first & BY_SECOND != 0);
        let needless = by_second && modulus.is_unit_vartime(&other);
        if numbers[0] == 0 || numbers[0] >= numbers[1] || flags > 3 || needless {
            return Err(Error::InvalidHint);
        }
        let row = if by_second { [other, Modulus::ONE] } else { [Modulus::ONE, other] };
        let matrix = Matrix::new_vartime(modulus, [row, [a1, b1]]).ok_or(Error::DependentPoints)?;
        let elligator = elligator::<S, B>(backend, a);
        let [u, v] = [0, 1].map(|i| elligator.pair(numbers[i])[usize::from(flags >> i & 1)]);
        let basis = matrix.arrange(elligator.basis_vartime(u, v).ok_or(Error::WrongOrder)?);
        Ok(Self { curve: Curve::new(a), basis, matrix })
    }

    pub(crate) fn trusted(backend: B, key: &PublicKey<S>) -> Self {
        let decompressed = Self::new_vartime(backend, key.as_ref()).ok();
        decompressed.expect("a public key is valid from its construction")
    }

    fn clear_cofactor(&self, point: &mut Point<Element<S, B>>) {
        (0..S::E2).for_each(|_| *point = self.curve.double(point));
    }

    /// The basis of the 3^e3-torsion, or zeros if one of its points is neutral.
    #[inline(never)]
    pub(crate) fn torsion_basis(&self) -> Basis<Element<S, B>> {
        let mut points = [self.basis.p, self.basis.q, self.basis.p_minus_q].map(Point::from_affine);
        points.iter_mut().for_each(|point| self.clear_cofactor(point));
        let [p, q, p_minus_q] = Point::all_to_affine(&points);
        Basis { p, q, p_minus_q }
    }
}

/// Checks the bytes of a public key.
pub(crate) struct Validate<'a, S: ParameterSet>(pub(crate) &'a S::PublicKeyBytes);

impl<S: ParameterSet> Task<S::Prime> for Validate<'_, S> {
    type Output = Result<(), Error>;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let basis = Decompressed::<S, B>::new_vartime(backend, self.0.as_ref())?.torsion_basis();
        basis.validate_vartime(Side::Three.torsion::<S>()).map(drop).map_err(Error::from_basis)
    }
}

/// Computes the j-invariant that an encapsulation shares with a key.
pub(crate) struct Agree<'a, S: ParameterSet> {
    pub(crate) key: &'a PublicKey<S>,
    /// The comb of the key's torsion basis.
    pub(crate) table: Option<&'a Table<'a, S>>,
    pub(crate) scalar: &'a Scalar,
}

impl<S: ParameterSet> Task<S::Prime> for Agree<'_, S> {
    type Output = Secret<S::InvariantBytes>;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let key = Decompressed::<S, B>::trusted(backend, self.key);
        let [ratio, _] = &key.matrix.ratios(&coordinates::<S>(Side::Three).modulus, self.scalar);
        let kernel = Zeroizing::new(match self.table {
            Some(table) => table.kernel(backend, ratio),
            None => {
                let mut point = ladder(&key.curve, &key.basis, ratio.as_bytes(), ratio.bits());
                key.clear_cofactor(&mut point);
                point
            }
        });
        let curve = walks::plan::<S, B>(Side::Three).run(&key.curve, &kernel, &mut []);
        walks::encode_invariant::<S, B>(curve.j_invariant())
    }
}
