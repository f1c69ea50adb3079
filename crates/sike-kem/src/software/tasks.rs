//! The isogeny work of each operation, from bytes to bytes, ready for any back end.

use crate::bytes::Secret;
use crate::params::{Limbs, ParameterSet, Side};
use crate::walks::{self, Origin, Table};
use crate::{Error, scalar::Scalar};
use core::marker::PhantomData;
use sike_curve::{Curve, Point};
use sike_fp::{Arithmetic, Fp2, Task};
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

/// Checks that `points` are a basis for the walks of `side`.
pub(crate) struct Validate<'a, S: ParameterSet> {
    pub(crate) side: Side,
    pub(crate) points: &'a S::PublicKeyBytes,
}

impl<S: ParameterSet> Task<S::Prime> for Validate<'_, S> {
    type Output = Result<(), Error>;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        Origin::<S, B>::validate(backend, self.side, self.points.as_ref()).map(|_| ())
    }
}

/// Computes the public points of a scalar.
pub(crate) struct Isogen<'a, S> {
    side: Side,
    scalar: &'a Scalar,
    set: PhantomData<S>,
}

impl<'a, S> Isogen<'a, S> {
    pub(crate) fn new(side: Side, scalar: &'a Scalar) -> Self {
        Self { side, scalar, set: PhantomData }
    }
}

impl<S: ParameterSet> Task<S::Prime> for Isogen<'_, S> {
    type Output = S::PublicKeyBytes;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        walks::with_public_points::<S, B, _>(
            backend,
            self.side,
            self.scalar,
            walks::encode_points::<S, B>,
        )
    }
}

/// The other party's points.
pub(crate) enum Peer<'a, S: ParameterSet> {
    Valid(&'a S::PublicKeyBytes),
    Unchecked(&'a [u8]),
}

/// Computes the shared j-invariant. Only unchecked points can fail.
pub(crate) struct Isoex<'a, S: ParameterSet> {
    pub(crate) side: Side,
    pub(crate) peer: Peer<'a, S>,
    pub(crate) scalar: &'a Scalar,
}

impl<S: ParameterSet> Task<S::Prime> for Isoex<'_, S> {
    type Output = Result<Secret<S::InvariantBytes>, Error>;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let origin = match self.peer {
            Peer::Valid(points) => Origin::<S, B>::trusted(backend, self.side, points),
            Peer::Unchecked(points) => Origin::validate(backend, self.side, points)?,
        };
        Ok(walks::encode_invariant::<S, B>(origin.shared_invariant(self.scalar)))
    }
}

/// What preparing a public key has computed.
pub(crate) struct Prepared<'a, S: ParameterSet> {
    pub(crate) a24: [Limbs<S>; 2],
    pub(crate) table: Table<'a, S>,
}

/// Both walks of an encryption, with one inversion for their four results.
pub(crate) struct Encrypt<'a, S: ParameterSet> {
    pub(crate) key: &'a S::PublicKeyBytes,
    pub(crate) prepared: Option<&'a Prepared<'a, S>>,
    pub(crate) scalar: &'a Scalar,
}

impl<S: ParameterSet> Encrypt<'_, S> {
    #[inline(never)]
    fn invariant<B: Arithmetic<S::Prime>>(&self, backend: B) -> Point<Fp2<S::Prime, B>> {
        let origin = match self.prepared {
            None => Origin::<S, B>::trusted(backend, Side::Two, self.key),
            Some(Prepared { a24, table }) => Origin {
                backend,
                side: Side::Two,
                curve: Curve::from_a24(Fp2::from_montgomery(backend, *a24)),
                basis: walks::trusted_basis::<S, B>(backend, self.key),
                table: Some(table),
            },
        };
        origin.shared_invariant(self.scalar)
    }
}

impl<S: ParameterSet> Task<S::Prime> for Encrypt<'_, S> {
    type Output = (S::PublicKeyBytes, Secret<S::InvariantBytes>);

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let invariant = Zeroizing::new(self.invariant(backend));
        walks::with_public_points::<S, B, _>(backend, Side::Two, self.scalar, |points| {
            walks::encode_both::<S, B>(points, &invariant)
        })
    }
}

/// Tells whether valid `points` are the public points of a scalar of the side `Two`.
pub(crate) struct Matches<'a, S> {
    points: &'a [u8],
    scalar: &'a Scalar,
    set: PhantomData<S>,
}

impl<'a, S> Matches<'a, S> {
    pub(crate) fn new(points: &'a [u8], scalar: &'a Scalar) -> Self {
        Self { points, scalar, set: PhantomData }
    }
}

impl<S: ParameterSet> Task<S::Prime> for Matches<'_, S> {
    type Output = Choice;

    #[inline(never)]
    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Choice {
        walks::with_public_points::<S, B, _>(backend, Side::Two, self.scalar, |images| {
            self.compare(backend, images)
        })
    }
}

impl<S: ParameterSet> Matches<'_, S> {
    /// Encodings are unique and no image has z = 0, so equal ratios are equal bytes.
    #[inline(never)]
    fn compare<B: Arithmetic<S::Prime>>(
        &self,
        backend: B,
        images: &[Point<Fp2<S::Prime, B>>; 3],
    ) -> Choice {
        let size = Fp2::<S::Prime, B>::BYTES;
        images.iter().enumerate().fold(Choice::from(1), |equal, (index, image)| {
            let claim = &self.points[index * size..][..size];
            let claim = Fp2::from_bytes(backend, claim).map(Point::from_affine);
            equal & claim.map_or(Choice::from(0), |claim| image.ct_eq(&claim))
        })
    }
}
