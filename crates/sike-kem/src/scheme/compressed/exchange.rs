//! Compressed SIDH. Alice's key is a public key of the KEM, and Bob's is a shortened c0.

use super::ciphertext::{Compress, Decompressed};
use super::constants::{Compressed, SetPrime};
use super::short_c0::{self, MAX_C0_BYTES};
use crate::error::Error;
use crate::scheme::encoding::Invariant;
use crate::scheme::scalar::{Scalar, ScalarForm};
use crate::scheme::{Scheme, exchange::Exchange, start::Side, walks};
use sike_curve::{Basis, Point, Torsion, ladder};
use sike_fp::{Arithmetic, Dispatch, Task};
use zeroize::Zeroizing;

impl<P: SetPrime> Exchange<P> for Compressed<P> {
    fn usable_scalar(side: Side, scalar: Scalar) -> Scalar {
        match side {
            Side::Two => Scalar::cut(Self::KEY_SCALAR, scalar.as_bytes()),
            Side::Three => round_down_to_multiple_of_3(&scalar),
        }
    }

    fn offer(&self, backend: impl Dispatch<P>, side: Side, scalar: &Scalar, key: &mut [u8]) {
        const { assert!(Self::LENGTHS.c0 <= MAX_C0_BYTES, "this set needs a larger MAX_C0_BYTES") };
        match side {
            Side::Two => self.generate(backend, scalar, key),
            Side::Three => {
                let c0 = &mut [0; MAX_C0_BYTES][..Self::LENGTHS.c0];
                backend.dispatch(Compress { set: self, scalar, c0, hides_sign: true });
                short_c0::shorten_vartime(&self.coordinates(Side::Two).modulus, c0, key);
            }
        }
    }

    fn check_offer(&self, backend: impl Dispatch<P>, side: Side, key: &[u8]) -> Result<(), Error> {
        match side {
            Side::Two => backend.dispatch(Validate { set: self, key }),
            Side::Three => self.validate(backend, key),
        }
    }

    fn accept_offer(
        &self,
        backend: impl Dispatch<P>,
        side: Side,
        scalar: &Scalar,
        key: &[u8],
    ) -> Invariant<P> {
        match side {
            Side::Two => backend.dispatch(Agree { set: self, key, scalar }),
            Side::Three => self.agree(backend, key, scalar),
        }
    }
}

fn round_down_to_multiple_of_3(scalar: &Scalar) -> Scalar {
    // As 256 ≡ 1, the sum of the bytes has the scalar's remainder. That sum is below 2^15, where
    // multiplying by ⌈2^16/3⌉ divides exactly.
    let sum: u32 = scalar.as_bytes().iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()));
    let quotient = sum.wrapping_mul(21_846) >> 16;
    let mut owed = sum.wrapping_sub(quotient.wrapping_mul(3));
    Scalar::new(ScalarForm::any(scalar.bits()), |rounded| {
        for (slot, &byte) in rounded.iter_mut().zip(scalar.as_bytes()) {
            let difference = u32::from(byte).wrapping_sub(owed);
            (*slot, owed) = (difference as u8, difference >> 31);
        }
    })
}

/// Checks all of Bob's key but the points' orders.
fn decompress_vartime<P: SetPrime, B: Arithmetic<P>>(
    backend: B,
    set: &Compressed<P>,
    key: &[u8],
) -> Result<Decompressed<P, B>, Error> {
    let modulus = &set.coordinates(Side::Two).modulus;
    let c0 = &mut [0; MAX_C0_BYTES][..Compressed::<P>::LENGTHS.c0];
    short_c0::expand_vartime(modulus, key, c0)?;
    Decompressed::new_vartime(backend, modulus, c0)
}

/// Checks the bytes of Bob's key.
struct Validate<'a, P: SetPrime> {
    set: &'a Compressed<P>,
    key: &'a [u8],
}

impl<P: SetPrime> Task<P> for Validate<'_, P> {
    type Output = Result<(), Error>;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Self::Output {
        let Decompressed { curve, basis, .. } = &decompress_vartime(backend, self.set, self.key)?;
        let mut points = walks::projective(basis);
        curve.multiply_all(&mut points, Torsion::Three(P::E3));
        // Validation wants the point above (0, 0) as Q, and in an entangled basis that is U − V.
        let [p, p_minus_q, q] = Point::all_to_affine(&points);
        let checked = Basis { p, q, p_minus_q }.validate_vartime(Side::Two.torsion_of::<P>());
        checked.map(drop).map_err(Error::from_basis)
    }
}

/// Computes the j-invariant that Alice shares with Bob's key.
struct Agree<'a, P: SetPrime> {
    set: &'a Compressed<P>,
    key: &'a [u8],
    scalar: &'a Scalar,
}

impl<P: SetPrime> Task<P> for Agree<'_, P> {
    type Output = Invariant<P>;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Invariant<P> {
        let key = decompress_vartime(backend, self.set, self.key).ok();
        let Decompressed { curve, basis, matrix } =
            key.as_ref().expect("a public key is valid from its construction");
        let [ratio, _] = &matrix.ratios(&self.set.coordinates(Side::Two).modulus, self.scalar);
        let mut kernel = Zeroizing::new(ladder(curve, basis, ratio.as_bytes(), ratio.bits()));
        curve.multiply_all(core::slice::from_mut(&mut *kernel), Torsion::Three(P::E3));
        let shared = walks::plan::<P, B>(Side::Two, 0).run(curve, &kernel, &mut []);
        Invariant::from_ratio(shared.j_invariant())
    }
}
