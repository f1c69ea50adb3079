//! The scheme of the uncompressed sets, whose keys and ciphertexts are three x-coordinates.

use super::comb::Prepared;
use super::encoding::{Invariant, decode, encode_points};
use super::scalar::{Scalar, ScalarForm};
use super::sidh::{Isoex, Isogen, Peer, Validate};
use super::start::{Side, Start};
use super::walks::{self, Images, Origin};
use super::{Lengths, Recipient, Scheme};
use crate::{error::Error, hash::Purpose};
use sike_curve::Point;
use sike_fp::{Arithmetic, Dispatch, Fp2, Prime, Task};
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

/// An uncompressed set's constants.
pub struct Plain<P: Prime>(Start<P>);

impl<P: Prime> Plain<P> {
    pub(crate) const fn new(start: Start<P>) -> Self {
        Self(start)
    }
}

impl<P: Prime> Scheme<P> for Plain<P> {
    const KEY_SIDE: Side = Side::Three;
    const KEY_SCALAR: ScalarForm = Side::Three.scalars::<P>();
    const LENGTHS: Lengths = Lengths {
        scalar: Self::KEY_SCALAR.bytes(),
        public_key: 3 * Fp2::<P>::BYTES,
        key_appendix: 0,
        c0: 3 * Fp2::<P>::BYTES,
    };

    fn start(&self) -> &Start<P> {
        &self.0
    }

    fn generate(&self, backend: impl Dispatch<P>, scalar: &Scalar, points: &mut [u8]) {
        backend.dispatch(Isogen { start: &self.0, side: Side::Three, scalar, points });
    }

    fn validate(&self, backend: impl Dispatch<P>, points: &[u8]) -> Result<(), Error> {
        backend.dispatch(Validate { side: Side::Two, points })
    }

    fn append_to_key(&self, _: impl Dispatch<P>, _: &Scalar, _: &mut [u8]) {}

    fn prepare(&self, backend: impl Dispatch<P>, public_key: &[u8], prepared: &mut [u8]) {
        backend.dispatch(Prepare { public_key, prepared });
    }

    fn message_scalar(&self, public_key: &[u8], message: &[u8]) -> Scalar {
        Scalar::new(const { Side::Two.scalars::<P>() }, |scalar| {
            (self.0.hash)(Purpose::Scalar, &[message, public_key], scalar);
        })
    }

    fn send(&self, backend: impl Dispatch<P>, scalar: &Scalar, points: &mut [u8]) {
        backend.dispatch(Isogen { start: &self.0, side: Side::Two, scalar, points });
    }

    fn agree(&self, backend: impl Dispatch<P>, public_key: &[u8], scalar: &Scalar) -> Invariant<P> {
        let task = Isoex { side: Side::Two, peer: Peer::Valid(public_key), scalar };
        backend.dispatch(task).expect("only unchecked points can fail")
    }

    fn send_and_agree(
        &self,
        backend: impl Dispatch<P>,
        to: Recipient<'_>,
        scalar: &Scalar,
        c0: &mut [u8],
    ) -> Invariant<P> {
        backend.dispatch(Encrypt { start: &self.0, to, scalar, c0 })
    }

    fn open(
        &self,
        backend: impl Dispatch<P>,
        scalar: &Scalar,
        public_key: &[u8],
        ciphertext: &[u8],
        chosen: &mut [u8],
    ) {
        let (c0, c1) = ciphertext.split_at(Self::LENGTHS.c0);
        let task = Isoex { side: Side::Three, peer: Peer::Unchecked(c0), scalar };
        // Public: validation depends on the ciphertext alone, and ends before the scalar is used.
        let Ok(message) = backend.dispatch(task).map(|j| j.unseal(self.0.hash, c1)) else { return };
        let scalar = &self.message_scalar(public_key, message.as_bytes());
        message.accept_if(backend.dispatch(Matches { start: &self.0, c0, scalar }), chosen);
    }
}

struct Prepare<'a> {
    public_key: &'a [u8],
    prepared: &'a mut [u8],
}

impl<P: Prime> Task<P> for Prepare<'_> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let key = &Origin::<P, B>::trusted(backend, Side::Two, self.public_key);
        Prepared::write(&key.curve, &key.basis, P::MODULUS.two_adicity, self.prepared);
    }
}

/// Both walks of an encryption, with one inversion for their four results.
struct Encrypt<'a, P: Prime> {
    start: &'a Start<P>,
    to: Recipient<'a>,
    scalar: &'a Scalar,
    c0: &'a mut [u8],
}

impl<P: Prime> Encrypt<'_, P> {
    #[inline(never)]
    fn invariant<B: Arithmetic<P>>(&self, backend: B) -> Point<Fp2<P, B>> {
        let origin = match self.to.prepared.filter(|_| cfg!(feature = "alloc")) {
            None => Origin::trusted(backend, Side::Two, self.to.public_key),
            Some(prepared) => Origin {
                backend,
                side: Side::Two,
                curve: prepared.curve(backend),
                basis: walks::trusted_basis(backend, self.to.public_key),
                table: Some(prepared.table::<P>()),
            },
        };
        origin.shared_invariant(self.scalar)
    }
}

impl<P: Prime> Task<P> for Encrypt<'_, P> {
    type Output = Invariant<P>;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Invariant<P> {
        // The denominator is inverted together with those of the images.
        let mut invariant = Zeroizing::new(self.invariant(backend));
        let write = &mut |[p, q, p_minus_q]: &Images<P, B>| {
            let results = Zeroizing::new([*p, *q, *p_minus_q, *invariant]);
            let affine = Zeroizing::new(Point::all_to_affine(&results));
            encode_points(&affine[..3], self.c0);
            invariant.x = affine[3];
        };
        walks::with_public_points(backend, self.start, Side::Two, self.scalar, write);
        Invariant::new(&invariant.x)
    }
}

/// Tells whether a valid `c0` has the public points of a scalar.
struct Matches<'a, P: Prime> {
    start: &'a Start<P>,
    c0: &'a [u8],
    scalar: &'a Scalar,
}

impl<P: Prime> Task<P> for Matches<'_, P> {
    type Output = Choice;

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) -> Choice {
        let mut are_equal = Choice::from(1);
        // Encodings are unique and no image has z = 0, so equal ratios are equal bytes.
        let compare = &mut |images: &Images<P, B>| {
            for (index, image) in images.iter().enumerate() {
                are_equal &= match decode(backend, self.c0, index) {
                    Ok(claim) => image.ct_eq(&Point::from_affine(claim)),
                    Err(_) => Choice::from(0),
                };
            }
        };
        walks::with_public_points(backend, self.start, Side::Two, self.scalar, compare);
        are_equal
    }
}
