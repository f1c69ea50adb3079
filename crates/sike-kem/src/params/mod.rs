//! What a parameter set consists of.

pub(crate) mod sets;
#[cfg(feature = "tables")]
#[rustfmt::skip]
pub(crate) mod tables;

use crate::ByteArray;
use core::fmt::Debug;
use sike_curve::{Basis, Curve, SmallCurve, Torsion};
use sike_fp::{Accelerated, Arithmetic, Fp, Fp2, Prime};

pub(crate) use internal::Data;
pub(crate) type Limbs<S> = <<S as ParameterSet>::Prime as Prime>::Limbs;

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

    /// The side of key pairs.
    #[inline(always)]
    pub(crate) const fn of_keys<S: ParameterSet>() -> Self {
        if S::COMPRESSED { Self::Two } else { Self::Three }
    }

    /// This subgroup in the set `S`.
    pub const fn torsion<S: ParameterSet>(self) -> Torsion {
        match self {
            Self::Two => Torsion::Two(S::E2),
            Self::Three => Torsion::Three(S::E3),
        }
    }

    /// The bit length of secret scalars: e2, or ⌊log₂ 3^e3⌋.
    pub const fn scalar_bits<S: ParameterSet>(self) -> usize {
        match self {
            Self::Two => S::E2,
            Self::Three => S::Prime::MODULUS.bits - S::E2 - 1,
        }
    }

    /// The basis of this subgroup on the [`starting_curve`].
    #[inline(never)]
    pub fn starting_basis<S: ParameterSet, B: Arithmetic<S::Prime>>(
        self,
        backend: B,
    ) -> Basis<Fp2<S::Prime, B>> {
        let [p, q, p_minus_q] = S::DATA.bases[self as usize].each_ref().map(|[real, imaginary]| {
            Fp2::new(Fp::from_integer(backend, real), Fp::from_integer(backend, imaginary))
        });
        Basis { p, q, p_minus_q }
    }
}

/// The curve that every key is a walk away from.
pub fn starting_curve<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
) -> Curve<Fp2<S::Prime, B>> {
    let curve = match S::VERSION {
        Version::Round1 => SmallCurve::Zero,
        Version::Final => SmallCurve::Six,
    };
    Curve::small(curve, &Fp2::from_montgomery(backend, [sike_fp::Limbs::ZERO; 2]))
}

/// A parameter set of SIKE. Only this crate defines them.
pub trait ParameterSet: Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// The official name, with `_round1` added for that version.
    const NAME: &'static str;
    /// The version of the specification.
    const VERSION: Version;
    /// Whether keys and ciphertexts are compressed. Such a set has only the KEM: using it with
    /// [`pke`](crate::pke) or [`sidh`](crate::sidh) stops the build.
    const COMPRESSED: bool = false;
    /// The exponent of 2 in p + 1.
    const E2: usize = Self::Prime::MODULUS.two_adicity;
    /// The exponent of 3 in p + 1.
    const E3: usize;

    /// The prime p.
    #[cfg(not(feature = "compressed"))]
    type Prime: Accelerated;
    /// The prime p.
    #[cfg(feature = "compressed")]
    type Prime: Accelerated + sike_compress::SmoothPrime;
    /// x(P) ‖ x(Q) ‖ x(P − Q), or their compressed form.
    type PublicKeyBytes: ByteArray;
    /// s ‖ k ‖ public key, and for a compressed set x(P + \[k\]Q).
    type SecretKeyBytes: ByteArray;
    /// s ‖ k: the rejection secret and the scalar.
    type SeedBytes: ByteArray;
    /// c0 ‖ c1: a public key of the other side, and the masked message.
    type CiphertextBytes: ByteArray;
    /// The shared secret.
    type SharedSecretBytes: ByteArray;
    /// The random message of an encapsulation.
    type MessageBytes: ByteArray;
    /// A j-invariant, the shared value of SIDH.
    type InvariantBytes: ByteArray;

    /// Its type cannot be named elsewhere, which seals the trait.
    #[doc(hidden)]
    const DATA: &'static Data<Limbs<Self>>;

    #[cfg(feature = "compressed")]
    #[doc(hidden)]
    const COMPRESSION: Option<&'static crate::compressed::Compression<Self::Prime>> = None;

    /// Lends `work` the stack space for the record of a walk, whose length generic code cannot name.
    #[cfg(feature = "compressed")]
    #[doc(hidden)]
    fn with_record<F: Copy, T>(_fill: F, work: impl FnOnce(&mut [F]) -> T) -> T {
        work(&mut [])
    }
}

mod internal {
    /// The large constants of a set, indexed by `Side`.
    pub struct Data<L: 'static> {
        /// x(P), x(Q) and x(P − Q), as plain integers.
        pub(crate) bases: [[[L; 2]; 3]; 2],
        pub(crate) tables: Option<&'static [crate::table::Table<'static, L>; 2]>,
    }
}
