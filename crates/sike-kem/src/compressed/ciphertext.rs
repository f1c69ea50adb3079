//! Compressed ciphertexts: making them, and opening them.

use super::fields::{Fields, publish, published_coefficient};
use super::{constants, coordinates, kernel::Matrix, message_scalar};
use crate::bytes::{self, ByteArray, Secret};
use crate::params::{ParameterSet, Side};
use crate::walks::{self, Element, Origin};
use crate::{Ciphertext, SecretKey, pke, scalar::Scalar};
use core::marker::PhantomData;
use sike_compress::{AffinePoint, basis::Entangled, dual::DualOfThree, is_square_vartime};
use sike_curve::{Basis, Curve, Point, ladder};
use sike_fp::{Arithmetic, Field, Fp2, Task};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

/// Computes the c0 of a scalar, and leaves c1 zero.
pub(crate) struct Compress<'a, S> {
    scalar: &'a Scalar,
    set: PhantomData<S>,
}

impl<'a, S: ParameterSet> Compress<'a, S> {
    pub(crate) fn new(scalar: &'a Scalar) -> Self {
        Self { scalar, set: PhantomData }
    }

    /// The curve's A and hint, and the images of U, V and U − V under the dual.
    #[inline(never)]
    #[expect(clippy::type_complexity, reason = "an alias would hide what is returned")]
    fn walk_and_return<B: Arithmetic<S::Prime>>(
        &self,
        backend: B,
    ) -> Option<(Element<S, B>, Entangled, Zeroizing<[Point<Element<S, B>>; 3]>)> {
        // The comb would give the same point in another projective form, and so another sign.
        let origin = Origin { table: None, ..Origin::<S, B>::starting(backend, Side::Three) };
        let kernel = origin.kernel(self.scalar);
        let complement = coordinates::<S>(Side::Three).lowest_multiple_of_q(backend);
        S::with_record(kernel.x.zero(), |buffer| {
            let splits = constants::<S>().splits;
            let (curve, dual) =
                DualOfThree::record(&origin.curve, &kernel, complement, splits, buffer);
            let a = published_coefficient::<S, B>(backend, &curve);
            let (hint, Basis { p, q, p_minus_q }) = Entangled::find_vartime(backend, &a)?;
            let mut images = Zeroizing::new([p, q, p_minus_q].map(Point::from_affine));
            dual.map(&mut *images);
            Some((a, hint, images))
        })
    }

    fn compress<B: Arithmetic<S::Prime>>(&self, backend: B) -> Option<S::CiphertextBytes> {
        let (a, hint, images) = self.walk_and_return(backend)?;
        let (map, six) = (coordinates::<S>(Side::Two), Fp2::from_u64(backend, 6, 0));
        let u = Zeroizing::new(AffinePoint::lift(&six, &images[0]));
        let v = Zeroizing::new(u.partner(&six, &images[1], &images[2]));
        let logs = |image: &AffinePoint<Element<S, B>>| {
            // Public: the ciphertext's residues determine these values.
            let values = map.pairing.evaluate(backend, image).map(|z| publish::<S, B>(backend, z));
            map.logs_vartime(backend, &values)
        };
        let [[a0, b0], [a1, b1]] = map.solve(&logs(&u)?, &logs(&v)?);
        let fields =
            Fields::<S, B, 4, 2> { residues: [a0, b0, a1, b1], a, hints: [hint.class, hint.index] };
        let mut bytes = S::CiphertextBytes::ZERO;
        fields.encode(&map.modulus, bytes.as_mut());
        Some(bytes)
    }
}

impl<S: ParameterSet> Task<S::Prime> for Compress<'_, S> {
    type Output = S::CiphertextBytes;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        self.compress(backend).expect("all 256 indices fail less often than once in 2^100")
    }
}

/// A valid c0: its curve, its points U and V in the order of its matrix, and that matrix.
struct Decompressed<S: ParameterSet, B> {
    curve: Curve<Element<S, B>>,
    basis: Basis<Element<S, B>>,
    matrix: Matrix,
}

impl<S: ParameterSet, B: Arithmetic<S::Prime>> Decompressed<S, B> {
    #[inline(never)]
    fn new_vartime(backend: B, bytes: &[u8]) -> Option<Self> {
        let modulus = &coordinates::<S>(Side::Two).modulus;
        let Fields::<S, B, 4, 2> { residues: [a0, b0, a1, b1], a, hints: [class, index] } =
            Fields::decode_vartime(backend, modulus, bytes).ok()?;
        let has_all_halves = is_square_vartime(&(a * a - Fp2::from_u64(backend, 4, 0)));
        let avoids_origin = modulus.is_unit_vartime(&modulus.add(&a0, &b0));
        let matrix = Matrix::new_vartime(modulus, [[a0, b0], [a1, b1]])?;
        let basis = matrix.arrange(Entangled { class, index }.basis_vartime(backend, &a)?);
        (has_all_halves && avoids_origin).then(|| Self { curve: Curve::new(a), basis, matrix })
    }
}

/// Finds the message of an honest ciphertext, or else the key's rejection secret.
pub(crate) struct Open<'a, S: ParameterSet> {
    pub(crate) key: &'a SecretKey<S>,
    pub(crate) ciphertext: &'a Ciphertext<S>,
}

impl<S: ParameterSet> Task<S::Prime> for Open<'_, S> {
    type Output = Secret<S::MessageBytes>;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let (seed, bytes) = (self.key.seed(), self.ciphertext.as_ref());
        let mut chosen = Secret::<S::MessageBytes>::new(bytes::concat(&[seed.rejection_secret()]));
        let (c0, c1) = bytes.split_at(S::CiphertextBytes::LEN - S::MessageBytes::LEN);
        // Public: validation depends on the ciphertext alone, and ends before the scalar is used.
        let Some(Decompressed::<S, B> { curve, basis, matrix }) =
            Decompressed::new_vartime(backend, c0)
        else {
            return chosen;
        };
        let scalar = &seed.scalar();
        let [ratio, inverse] = &matrix.ratios(&coordinates::<S>(Side::Two).modulus, scalar);
        let mut kernel = Zeroizing::new(ladder(&curve, &basis, ratio.as_bytes(), ratio.bits()));
        (0..S::E3).for_each(|_| *kernel = curve.triple(&kernel));
        let shared = walks::plan::<S, B>(Side::Two).run(&curve, &kernel, &mut []);
        let message =
            pke::apply_mask::<S>(&walks::encode_invariant::<S, B>(shared.j_invariant()), c1);

        let mut image = Zeroizing::new([multiple_of_kernel::<S, B>(backend, scalar, inverse)]);
        let reached = Origin::<S, B>::starting(backend, Side::Three)
            .walk(&message_scalar(self.key.public_key(), &message.0), &mut *image);
        let honest = reached.a24().ct_eq(&curve.a24()) & image[0].ct_eq(&kernel);
        for (byte, decrypted) in chosen.as_mut_slice().iter_mut().zip(message.as_slice()) {
            byte.conditional_assign(decrypted, honest);
        }
        chosen
    }
}

/// \[t\]K = K + \[(t − 1)/2\]\[2\]K for an odd t and the key's kernel generator K. This ladder is
/// cheaper on the starting curve than after the walk.
#[inline(never)]
fn multiple_of_kernel<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    scalar: &Scalar,
    odd: &Scalar,
) -> Point<Element<S, B>> {
    let origin = Origin::<S, B>::starting(backend, Side::Two);
    let kernel = origin.kernel(scalar);
    let points = Zeroizing::new([*kernel, origin.curve.double(&kernel)]);
    let affine = Zeroizing::new(Point::all_to_affine(&points));
    let bytes = odd.as_bytes();
    let shifted = (0..bytes.len()).map(|i| bytes[i] >> 1 | bytes.get(i + 1).unwrap_or(&0) << 7);
    let half = Scalar::from_stream(odd.bits() - 1, shifted);
    let basis = Basis { p: affine[0], q: affine[1], p_minus_q: affine[0] };
    ladder(&origin.curve, &basis, half.as_bytes(), half.bits())
}
