//! The scheme of the compressed sets. `docs/compression.md` has the mathematics.

mod ciphertext;
pub(crate) mod constants;
mod exchange;
mod fields;
mod group;
mod kernel;
mod public_key;
mod short_c0;
pub(crate) mod strategy;

pub(crate) use constants::SetPrime;

use super::encoding::Invariant;
use super::scalar::{Scalar, ScalarForm};
use super::start::{Side, Start};
use super::{Lengths, Recipient, Scheme};
use crate::error::Error;
use ciphertext::{Compress, Open};
use constants::Compressed;
use public_key::{Agree, Generate, KernelPoint, Prepare, Validate};
use sike_fp::{Dispatch, Fp2};

/// Expands to its argument if the feature `compressed` is on.
#[doc(hidden)]
#[macro_export]
macro_rules! if_compression_is_built {
    ($($code:tt)*) => { $($code)* };
}

impl<P: SetPrime> Scheme<P> for Compressed<P> {
    const KEY_SIDE: Side = Side::Two;
    const KEY_SCALAR: ScalarForm = ScalarForm { is_even: true, ..Side::Two.scalars::<P>() };
    // Residues, the curve's A, and hints.
    const LENGTHS: Lengths = Lengths {
        scalar: Self::KEY_SCALAR.bytes(),
        public_key: 3 * (P::MODULUS.bits - P::E2).div_ceil(8) + Fp2::<P>::BYTES + 3,
        key_appendix: Fp2::<P>::BYTES,
        c0: 4 * P::E2.div_ceil(8) + Fp2::<P>::BYTES + 2,
    };

    fn start(&self) -> &Start<P> {
        &self.start
    }

    fn generate(&self, backend: impl Dispatch<P>, scalar: &Scalar, public_key: &mut [u8]) {
        backend.dispatch(Generate { set: self, scalar, public_key });
    }

    fn validate(&self, backend: impl Dispatch<P>, public_key: &[u8]) -> Result<(), Error> {
        backend.dispatch(Validate { set: self, public_key })
    }

    fn append_to_key(&self, backend: impl Dispatch<P>, scalar: &Scalar, appendix: &mut [u8]) {
        backend.dispatch(KernelPoint { set: self, scalar }).encode(appendix);
    }

    fn prepare(&self, backend: impl Dispatch<P>, public_key: &[u8], prepared: &mut [u8]) {
        backend.dispatch(Prepare { set: self, public_key, prepared });
    }

    fn message_scalar(&self, public_key: &[u8], message: &[u8]) -> Scalar {
        self.scalar_of_message(public_key, message)
    }

    fn send(&self, backend: impl Dispatch<P>, scalar: &Scalar, c0: &mut [u8]) {
        backend.dispatch(Compress { set: self, scalar, c0, hides_sign: false });
    }

    fn agree(&self, backend: impl Dispatch<P>, public_key: &[u8], scalar: &Scalar) -> Invariant<P> {
        backend.dispatch(Agree { set: self, public_key, prepared: None, scalar })
    }

    fn send_and_agree(
        &self,
        backend: impl Dispatch<P>,
        Recipient { public_key, prepared }: Recipient<'_>,
        scalar: &Scalar,
        c0: &mut [u8],
    ) -> Invariant<P> {
        let invariant = backend.dispatch(Agree { set: self, public_key, prepared, scalar });
        self.send(backend, scalar, c0);
        invariant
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
        backend.dispatch(Open { set: self, scalar, public_key, c0, c1, chosen });
    }
}
