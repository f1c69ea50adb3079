//! The two schemes that a parameter set can name, on plain bytes.
//!
//! Nothing here knows the sets. A scheme is a value that holds one set's constants, and its code is
//! generic only over the prime, so that sets which share a prime also share their compiled walks.

pub(crate) mod comb;
#[cfg_attr(not(feature = "compressed"), path = "no_compression.rs")]
pub(crate) mod compressed;
pub(crate) mod encoding;
pub(crate) mod exchange;
pub(crate) mod group;
pub(crate) mod plain;
pub(crate) mod scalar;
pub(crate) mod sidh;
pub(crate) mod start;
mod walks;

use crate::error::Error;
use comb::Prepared;
use encoding::Invariant;
use scalar::{Scalar, ScalarForm};
use sike_fp::{Dispatch, Prime};
use start::{Side, Start};

/// The lengths in bytes that follow from a scheme and a prime.
pub struct Lengths {
    /// The scalar of a secret key.
    pub scalar: usize,
    /// A public key.
    pub public_key: usize,
    /// What a stored secret key holds after its public key.
    pub key_appendix: usize,
    /// A ciphertext without the masked message.
    pub c0: usize,
}

/// The isogeny work of KeyGen, Encaps, Decaps and import. Other crates cannot name this trait.
///
/// Every slice has the length that [`LENGTHS`](Self::LENGTHS) gives. A public key is valid, except
/// in [`validate`](Self::validate).
pub trait Scheme<P: Prime>: exchange::Exchange<P> + group::Groups<P> + Sync + 'static {
    /// The side of key pairs. Encapsulations take the other.
    const KEY_SIDE: Side;
    /// The scalars of key pairs.
    const KEY_SCALAR: ScalarForm;
    /// The lengths of keys and ciphertexts.
    const LENGTHS: Lengths;

    /// The set's starting curve, bases and hash.
    fn start(&self) -> &Start<P>;

    /// KeyGen: writes the public key of a scalar.
    fn generate(&self, backend: impl Dispatch<P>, scalar: &Scalar, public_key: &mut [u8]);

    /// Import: checks a public key.
    fn validate(&self, backend: impl Dispatch<P>, public_key: &[u8]) -> Result<(), Error>;

    /// Export: writes what a stored secret key holds after its public key.
    fn append_to_key(&self, backend: impl Dispatch<P>, scalar: &Scalar, appendix: &mut [u8]);

    /// Writes what speeds up encapsulations to a public key, for a [`Prepared`].
    fn prepare(&self, backend: impl Dispatch<P>, public_key: &[u8], prepared: &mut [u8]);

    /// Encaps: the scalar that G(m ‖ pk) gives.
    fn message_scalar(&self, public_key: &[u8], message: &[u8]) -> Scalar;

    /// Encaps, the walk from the starting curve: writes the c0 of a scalar.
    fn send(&self, backend: impl Dispatch<P>, scalar: &Scalar, c0: &mut [u8]);

    /// Encaps, the walk from the recipient's curve: the j-invariant at its end.
    fn agree(&self, backend: impl Dispatch<P>, public_key: &[u8], scalar: &Scalar) -> Invariant<P>;

    /// Both walks of Encaps on one thread, which may share work or use a prepared key.
    fn send_and_agree(
        &self,
        backend: impl Dispatch<P>,
        to: Recipient<'_>,
        scalar: &Scalar,
        c0: &mut [u8],
    ) -> Invariant<P>;

    /// Decaps: replaces `chosen` with the message of the ciphertext, if the ciphertext is honest.
    fn open(
        &self,
        backend: impl Dispatch<P>,
        scalar: &Scalar,
        public_key: &[u8],
        ciphertext: &[u8],
        chosen: &mut [u8],
    );
}

/// The public key that an encapsulation is for.
#[derive(Clone, Copy)]
pub struct Recipient<'a> {
    pub(crate) public_key: &'a [u8],
    pub(crate) prepared: Option<Prepared<'a>>,
}
