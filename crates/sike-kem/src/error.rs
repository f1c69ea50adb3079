//! What can go wrong. No error holds a secret.

use core::fmt;
use sike_curve::BasisError;

/// Why bytes are no key or ciphertext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The length does not suit the parameter set.
    Length {
        /// The set's length, in bytes.
        expected: usize,
        /// The input's length.
        found: usize,
    },
    /// A coordinate is at or above p.
    CoordinateOutOfRange,
    /// The points lie on a singular curve.
    SingularCurve,
    /// A point does not have the order that the set prescribes.
    WrongOrder,
    /// P and Q are dependent.
    DependentPoints,
    /// Q does not lie above (0, 0), as when an honest key has P and Q swapped.
    SwappedBasis,
    /// A secret scalar has more bits than the set allows, or is odd in a compressed set.
    ScalarOutOfRange,
    /// The public key inside a secret key is not that of its scalar.
    KeyMismatch,
    /// A residue of a compressed key is at or above the order of its torsion.
    ResidueOutOfRange,
    /// The three hint bytes of a compressed key name no basis, or disagree with its residues.
    InvalidHint,
}

impl Error {
    pub(crate) fn from_basis(error: BasisError) -> Self {
        match error {
            BasisError::SingularCurve => Self::SingularCurve,
            BasisError::WrongOrder => Self::WrongOrder,
            BasisError::DependentPoints => Self::DependentPoints,
            BasisError::SwappedBasis => Self::SwappedBasis,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, found } => {
                write!(f, "expected {expected} bytes, found {found}")
            }
            Self::CoordinateOutOfRange => f.write_str("a coordinate is not below the prime"),
            Self::SingularCurve => BasisError::SingularCurve.fmt(f),
            Self::WrongOrder => BasisError::WrongOrder.fmt(f),
            Self::DependentPoints => BasisError::DependentPoints.fmt(f),
            Self::SwappedBasis => BasisError::SwappedBasis.fmt(f),
            Self::ScalarOutOfRange => {
                f.write_str("the secret scalar is not one that the set allows")
            }
            Self::ResidueOutOfRange => f.write_str("a residue is not below the torsion's order"),
            Self::InvalidHint => f.write_str("the hint bytes are malformed"),
            Self::KeyMismatch => f.write_str(
                "the secret scalar does not give the public key stored with it: \
                 the key is damaged, or belongs to the other version of SIKE",
            ),
        }
    }
}

impl core::error::Error for Error {}

/// A failure of a [`Kem`](crate::Kem) operation that has two possible causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KemError<I, E> {
    /// The input failed: the random number generator, or the bytes of a key.
    Input(I),
    /// The engine failed.
    Engine(E),
}

impl<I> KemError<I, core::convert::Infallible> {
    /// The cause, when the engine cannot fail.
    pub fn into_input(self) -> I {
        let Self::Input(error) = self;
        error
    }
}

impl<I: fmt::Display, E: fmt::Display> fmt::Display for KemError<I, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Engine(error) => error.fmt(f),
        }
    }
}

impl<I: core::error::Error, E: core::error::Error> core::error::Error for KemError<I, E> {}
