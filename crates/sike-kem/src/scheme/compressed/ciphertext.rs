//! Compressed ciphertexts: making them, and opening them.

use super::constants::{Compressed, SetPrime};
use super::fields::{self, publish, published_coefficient};
use super::kernel::Matrix;
use crate::error::Error;
use crate::scheme::encoding::Invariant;
use crate::scheme::scalar::{Scalar, ScalarForm};
use crate::scheme::start::{Side, Start};
use crate::scheme::walks::{self, Images, Origin};
use sike_compress::{AffinePoint, Modulus, basis::Entangled, dual::DualOfThree, is_square_vartime};
use sike_curve::{Basis, Curve, Point, Torsion, ladder};
use sike_fp::{Arithmetic, Field, Fp2, Prime, Task};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

/// Writes the c0 of a scalar.
pub(super) struct Compress<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) scalar: &'a Scalar,
    pub(super) c0: &'a mut [u8],
    /// Chooses the residues' sign by their ratios, for SIDH, which sends only those.
    pub(super) hides_sign: bool,
}

impl<P: SetPrime> Compress<'_, P> {
    /// The curve's A and hint, and the images of U, V and U − V under the dual.
    #[inline(never)]
    #[expect(clippy::type_complexity, reason = "an alias would hide what is returned")]
    fn walk_and_return<B: Arithmetic<P>>(
        &self,
        backend: B,
    ) -> Option<(Fp2<P, B>, Entangled, Zeroizing<Images<P, B>>)> {
        let mut origin = Origin::starting(backend, &self.set.start, Side::Three);
        // The comb would give the same point in another projective form, and so another sign.
        origin.table = None;
        let kernel = origin.kernel(self.scalar);
        let complement = self.set.coordinates(Side::Three).lowest_multiple_of_q(backend);
        P::with_record(kernel.x.zero(), |buffer| {
            let (curve, dual) =
                DualOfThree::record(&origin.curve, &kernel, complement, self.set.splits, buffer);
            let a = published_coefficient(backend, &curve);
            let (hint, basis) = Entangled::find_vartime(backend, &a)?;
            let mut images = Zeroizing::new(walks::projective(&basis));
            dual.map(&mut *images);
            Some((a, hint, images))
        })
    }

    fn compress<B: Arithmetic<P>>(self, backend: B) -> Option<()> {
        let (a, hint, images) = &self.walk_and_return(backend)?;
        let (map, six) = (self.set.coordinates(Side::Two), Fp2::from_u64(backend, 6, 0));
        let u = Zeroizing::new(AffinePoint::lift(&six, &images[0]));
        let v = Zeroizing::new(u.partner(&six, &images[1], &images[2]));
        let mut flip = None;
        let mut logs = |image: &AffinePoint<Fp2<P, B>>| {
            let values = &mut map.pairing.evaluate(backend, image);
            if self.hides_sign {
                let flip = *flip.get_or_insert_with(|| fields::sign_of(values));
                fields::negate_point_if(values, flip);
            }
            let [first, second] = &*values;
            // Public: the ciphertext's residues determine these values. In SIDH their ratios do,
            // up to the sign that has just been fixed.
            map.logs_vartime(backend, &[publish(backend, first), publish(backend, second)])
        };
        let residues = map.solve(&logs(&u)?, &logs(&v)?);
        fields::encode(
            &map.modulus,
            residues.as_flattened(),
            a,
            &[hint.class, hint.index],
            self.c0,
        );
        Some(())
    }
}

impl<P: SetPrime> Task<P> for Compress<'_, P> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        self.compress(backend).expect("all 256 indices fail less often than once in 2^100");
    }
}

/// A valid c0: its curve, its points U and V in the order of its matrix, and that matrix.
pub(super) struct Decompressed<P: Prime, B> {
    pub(super) curve: Curve<Fp2<P, B>>,
    pub(super) basis: Basis<Fp2<P, B>>,
    pub(super) matrix: Matrix,
}

impl<P: Prime, B: Arithmetic<P>> Decompressed<P, B> {
    #[inline(never)]
    pub(super) fn new_vartime(backend: B, modulus: &Modulus, c0: &[u8]) -> Result<Self, Error> {
        let mut rows = [[Modulus::ZERO; 2]; 2];
        let (a, hints) = fields::decode_vartime(backend, modulus, c0, rows.as_flattened_mut())?;
        let has_all_halves = is_square_vartime(&(a * a - Fp2::from_u64(backend, 4, 0)));
        let avoids_origin = modulus.is_unit_vartime(&modulus.add(&rows[0][0], &rows[0][1]));
        let matrix = Matrix::new_vartime(modulus, rows).ok_or(Error::DependentPoints)?;
        let hint = Entangled { class: hints[0], index: hints[1] };
        let basis = matrix.arrange(hint.basis_vartime(backend, &a).ok_or(Error::InvalidHint)?);
        match (has_all_halves, avoids_origin) {
            (false, _) => Err(Error::WrongOrder),
            (_, false) => Err(Error::SwappedBasis),
            _ => Ok(Self { curve: Curve::new(a), basis, matrix }),
        }
    }
}

/// Replaces `chosen` with the message of an honest ciphertext.
pub(super) struct Open<'a, P: SetPrime> {
    pub(super) set: &'a Compressed<P>,
    pub(super) scalar: &'a Scalar,
    pub(super) public_key: &'a [u8],
    pub(super) c0: &'a [u8],
    pub(super) c1: &'a [u8],
    pub(super) chosen: &'a mut [u8],
}

impl<P: SetPrime> Task<P> for Open<'_, P> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let (start, modulus) = (&self.set.start, &self.set.coordinates(Side::Two).modulus);
        // Public: validation depends on the ciphertext alone, and ends before the scalar is used.
        let Ok(Decompressed { curve, basis, matrix }) =
            &Decompressed::<P, B>::new_vartime(backend, modulus, self.c0)
        else {
            return;
        };
        let [ratio, inverse] = &matrix.ratios(modulus, self.scalar);
        let mut kernel = Zeroizing::new(ladder(curve, basis, ratio.as_bytes(), ratio.bits()));
        curve.multiply_all(core::slice::from_mut(&mut *kernel), Torsion::Three(P::E3));
        let shared = walks::plan::<P, B>(Side::Two, 0).run(curve, &kernel, &mut []);
        let message = Invariant::from_ratio(shared.j_invariant()).unseal(start.hash, self.c1);

        let mut image = Zeroizing::new([multiple_of_kernel(backend, start, self.scalar, inverse)]);
        let reached = Origin::starting(backend, start, Side::Three)
            .walk(&self.set.scalar_of_message(self.public_key, message.as_bytes()), &mut *image);
        let is_honest = reached.a24().ct_eq(&curve.a24()) & image[0].ct_eq(&kernel);
        message.accept_if(is_honest, self.chosen);
    }
}

/// \[t\]K = K + \[(t − 1)/2\]\[2\]K for an odd t and the key's kernel generator K. This ladder is
/// cheaper on the starting curve than after the walk.
#[inline(never)]
fn multiple_of_kernel<P: Prime, B: Arithmetic<P>>(
    backend: B,
    start: &Start<P>,
    scalar: &Scalar,
    odd: &Scalar,
) -> Point<Fp2<P, B>> {
    let origin = Origin::starting(backend, start, Side::Two);
    let kernel = origin.kernel(scalar);
    let points = Zeroizing::new([*kernel, origin.curve.double(&kernel)]);
    let affine = Zeroizing::new(Point::all_to_affine(&points));
    let (basis, half) = (Basis { p: affine[0], q: affine[1], p_minus_q: affine[0] }, halve(odd));
    ladder(&origin.curve, &basis, half.as_bytes(), half.bits())
}

/// Rounds down.
pub(super) fn halve(scalar: &Scalar) -> Scalar {
    let bytes = scalar.as_bytes();
    Scalar::new(ScalarForm::any(scalar.bits() - 1), |half| {
        for (i, byte) in half.iter_mut().enumerate() {
            *byte = bytes[i] >> 1 | bytes.get(i + 1).unwrap_or(&0) << 7;
        }
    })
}
