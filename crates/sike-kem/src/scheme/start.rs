//! Where the walks of a parameter set start, and the hash that goes with its version.

use super::comb::Table;
use super::encoding::MAX_ELEMENT_BYTES;
use super::scalar::ScalarForm;
use crate::hash::{self, Hash};
use sike_curve::{Basis, Curve, SmallCurve, Torsion};
use sike_fp::{Arithmetic, Fp, Fp2, Limbs, Prime, limbs_from_hex};

/// The two versions of SIKE. They do not interoperate, and their keys have equal lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// The submission of 2017, with the starting curve A = 0 and cSHAKE256.
    Round1,
    /// Round 2 and later, with the starting curve A = 6 and SHAKE256.
    Final,
}

/// One of the two subgroups that a walk can take its kernel from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// E\[2^e2\], for encapsulation, or for the key pairs of a compressed set.
    Two,
    /// E\[3^e3\], for key pairs, or for the encapsulations of a compressed set.
    Three,
}

impl Side {
    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Two => Self::Three,
            Self::Three => Self::Two,
        }
    }

    pub(crate) const fn torsion_of<P: Prime>(self) -> Torsion {
        match self {
            Self::Two => Torsion::Two(P::MODULUS.two_adicity),
            Self::Three => Torsion::Three(P::MODULUS.three_adicity),
        }
    }

    /// Scalars of e2 or of ⌊log₂ 3^e3⌋ bits.
    pub(crate) const fn scalars<P: Prime>(self) -> ScalarForm {
        ScalarForm::any(match self {
            Self::Two => P::MODULUS.two_adicity,
            Self::Three => P::MODULUS.bits - P::MODULUS.two_adicity - 1,
        })
    }
}

/// The constants that every scheme has. Arrays are indexed by [`Side`].
pub struct Start<P: Prime> {
    pub(crate) hash: Hash,
    curve: SmallCurve,
    /// x(P), x(Q) and x(P − Q), as plain integers.
    bases: [[[P::Limbs; 2]; 3]; 2],
    combs: Option<[&'static [u8]; 2]>,
}

impl<const N: usize, P: Prime<Limbs = [u64; N]>> Start<P> {
    /// Each basis lists the real and the imaginary part of its three coordinates, in hexadecimal.
    pub(crate) const fn new(
        version: Version,
        hex: [[&str; 6]; 2],
        combs: Option<[&'static [u8]; 2]>,
    ) -> Self {
        assert!(
            Fp2::<P>::BYTES <= MAX_ELEMENT_BYTES,
            "this prime needs a larger MAX_ELEMENT_BYTES"
        );
        let (mut bases, mut i) = ([[[[0; N]; 2]; 3]; 2], 0);
        while i < 12 {
            bases[i / 6][i % 6 / 2][i % 2] = limbs_from_hex(hex[i / 6][i % 6]);
            i += 1;
        }
        match version {
            Version::Round1 => Self { hash: hash::round_1, curve: SmallCurve::Zero, bases, combs },
            Version::Final => {
                Self { hash: hash::final_version, curve: SmallCurve::Six, bases, combs }
            }
        }
    }
}

impl<P: Prime> Start<P> {
    pub(crate) fn curve<B: Arithmetic<P>>(&self, backend: B) -> Curve<Fp2<P, B>> {
        Curve::small(self.curve, &Fp2::from_montgomery(backend, [P::Limbs::ZERO; 2]))
    }

    #[inline(never)]
    pub(crate) fn basis<B: Arithmetic<P>>(&self, backend: B, side: Side) -> Basis<Fp2<P, B>> {
        let [p, q, p_minus_q] = &self.bases[side as usize];
        Basis {
            p: element(backend, p),
            q: element(backend, q),
            p_minus_q: element(backend, p_minus_q),
        }
    }

    pub(crate) fn comb(&self, side: Side) -> Option<Table<'static>> {
        self.combs.map(|combs| Table(combs[side as usize]))
    }
}

#[inline(never)]
fn element<P: Prime, B: Arithmetic<P>>(backend: B, [real, imaginary]: &[P::Limbs; 2]) -> Fp2<P, B> {
    Fp2::new(Fp::from_integer(backend, real), Fp::from_integer(backend, imaginary))
}
