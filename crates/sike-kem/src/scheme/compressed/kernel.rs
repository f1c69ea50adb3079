//! The receiver's kernel, as a multiple of the sender's points U and V.

use crate::scheme::scalar::{Scalar, ScalarForm};
use sike_compress::{Modulus, Residue};
use sike_curve::Basis;
use zeroize::Zeroizing;

/// \[a₀, b₀\] and \[a₁, b₁\], with the columns exchanged if that makes the first a unit.
pub(super) struct Matrix {
    rows: [[Residue; 2]; 2],
    pub(super) is_exchanged: bool,
}

impl Matrix {
    /// `None` unless the determinant is a unit.
    pub(super) fn new_vartime(modulus: &Modulus, rows: [[Residue; 2]; 2]) -> Option<Self> {
        let is_exchanged = !modulus.is_unit_vartime(&rows[0][0]);
        let rows = if is_exchanged { rows.map(|[a, b]| [b, a]) } else { rows };
        let determinant = modulus.determinant(&rows[0], &rows[1]);
        modulus.is_unit_vartime(&determinant).then_some(Self { rows, is_exchanged })
    }

    /// U and V in the order of the columns.
    pub(super) fn arrange<F>(&self, Basis { p, q, p_minus_q }: Basis<F>) -> Basis<F> {
        let (p, q) = if self.is_exchanged { (q, p) } else { (p, q) };
        Basis { p, q, p_minus_q }
    }

    /// β/α and 1/α, for a scalar that ℓ divides.
    #[inline(never)]
    pub(super) fn ratios(&self, modulus: &Modulus, scalar: &Scalar) -> [Scalar; 2] {
        let (scalar, [first, second]) =
            (Zeroizing::new(Residue::from_bytes(scalar.as_bytes())), &self.rows);
        let [alpha, beta] = [0, 1]
            .map(|i| Zeroizing::new(modulus.add(&first[i], &modulus.mul(&scalar, &second[i]))));
        let inverse = Zeroizing::new(modulus.invert(&alpha));
        [Zeroizing::new(modulus.mul(&beta, &inverse)), inverse].map(|ratio| {
            Scalar::new(ScalarForm::any(modulus.bits()), |scalar| {
                scalar.iter_mut().zip(ratio.bytes()).for_each(|(slot, byte)| *slot = byte);
            })
        })
    }
}
