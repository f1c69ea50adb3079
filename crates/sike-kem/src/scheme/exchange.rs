//! Ephemeral SIDH on plain bytes, which both schemes have beside the KEM.

use super::encoding::Invariant;
use super::plain::Plain;
use super::scalar::Scalar;
use super::sidh::{Isoex, Isogen, Peer, Validate};
use super::{Scheme, start::Side};
use crate::error::Error;
use sike_fp::{Dispatch, Prime};

/// The steps of an exchange. `side` is that of the party who takes the step, and a key of either
/// party is as long as a public key of the KEM. Other crates cannot name this trait.
pub trait Exchange<P: Prime> {
    /// The scalar that a party uses for one of the side's bit length.
    fn usable_scalar(side: Side, scalar: Scalar) -> Scalar;

    /// Writes the key of a usable scalar over zeros.
    fn offer(&self, backend: impl Dispatch<P>, side: Side, scalar: &Scalar, key: &mut [u8]);

    /// Checks the other party's key.
    fn check_offer(&self, backend: impl Dispatch<P>, side: Side, key: &[u8]) -> Result<(), Error>;

    /// The shared j-invariant, from a usable scalar and the other party's valid key.
    fn accept_offer(
        &self,
        backend: impl Dispatch<P>,
        side: Side,
        scalar: &Scalar,
        key: &[u8],
    ) -> Invariant<P>;
}

impl<P: Prime> Exchange<P> for Plain<P> {
    fn usable_scalar(_: Side, scalar: Scalar) -> Scalar {
        scalar
    }

    fn offer(&self, backend: impl Dispatch<P>, side: Side, scalar: &Scalar, key: &mut [u8]) {
        backend.dispatch(Isogen { start: self.start(), side, scalar, points: key });
    }

    fn check_offer(&self, backend: impl Dispatch<P>, side: Side, key: &[u8]) -> Result<(), Error> {
        backend.dispatch(Validate { side, points: key })
    }

    fn accept_offer(
        &self,
        backend: impl Dispatch<P>,
        side: Side,
        scalar: &Scalar,
        key: &[u8],
    ) -> Invariant<P> {
        let invariant = backend.dispatch(Isoex { side, peer: Peer::Valid(key), scalar });
        invariant.expect("only unchecked points can fail")
    }
}
