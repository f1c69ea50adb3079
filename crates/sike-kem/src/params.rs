//! What a parameter set consists of.

use crate::bytes::ByteArray;
use crate::scheme::{Scheme, compressed::SetPrime};
use core::fmt::Debug;
use sike_curve::{Basis, Curve, Torsion};
use sike_fp::{Accelerated, Arithmetic, Fp2};

pub use crate::scheme::start::{Side, Version};
pub(crate) use sealed::Sealed;

impl Side {
    /// This subgroup in the set `S`.
    pub const fn torsion<S: ParameterSet>(self) -> Torsion {
        self.torsion_of::<S::Prime>()
    }

    /// The bit length of secret scalars: e2, or ⌊log₂ 3^e3⌋.
    pub const fn scalar_bits<S: ParameterSet>(self) -> usize {
        self.scalars::<S::Prime>().bits
    }

    /// The basis of this subgroup on the [`starting_curve`].
    pub fn starting_basis<S: ParameterSet, B: Arithmetic<S::Prime>>(
        self,
        backend: B,
    ) -> Basis<Fp2<S::Prime, B>> {
        S::SCHEME.start().basis(backend, self)
    }
}

/// The curve that every key is a walk away from.
pub fn starting_curve<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
) -> Curve<Fp2<S::Prime, B>> {
    S::SCHEME.start().curve(backend)
}

/// A parameter set of SIKE. Only this crate defines them.
pub trait ParameterSet: Sealed + Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// The official name, with `_round1` added for that version.
    const NAME: &'static str;
    /// The version of the specification.
    const VERSION: Version;
    /// Whether keys and ciphertexts are compressed. Using such a set with [`pke`](crate::pke)
    /// stops the build.
    const COMPRESSED: bool = matches!(Self::Scheme::KEY_SIDE, Side::Two);
    /// The exponent of 2 in p + 1.
    const E2: usize = <Self::Prime as sike_fp::Prime>::MODULUS.two_adicity;
    /// The exponent of 3 in p + 1.
    const E3: usize;

    /// The prime p.
    type Prime: Accelerated + SetPrime;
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

    /// Plain or compressed.
    #[doc(hidden)]
    type Scheme: Scheme<Self::Prime>;
    /// The scheme, with this set's constants.
    #[doc(hidden)]
    const SCHEME: &'static Self::Scheme;
}

mod sealed {
    pub trait Sealed {}
}
