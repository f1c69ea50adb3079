//! The KEM of the compressed sets. `docs/compression.md` has the mathematics.

pub(crate) mod ciphertext;
mod fields;
mod kernel;
pub(crate) mod public_key;
pub(crate) mod sets;
mod strategy;

use crate::bytes::{self, ByteArray, Secret};
use crate::hash::{Purpose, hash};
use crate::params::{ParameterSet, Side};
use crate::software::shared_secret;
use crate::walks::{self, Origin, Table};
use crate::{
    Ciphertext, PublicKey, SecretKey, Seed, SharedSecret, declassify, pke, scalar::Scalar,
};
use sike_compress::{Coordinates, Layout};
use sike_fp::{Arithmetic, Dispatch, Fastest, Task};
use zeroize::Zeroizing;

/// The constants of a compressed set.
pub struct Compression<P: 'static> {
    /// The bits of G(m ‖ pk) that make a scalar.
    pub(crate) message_bits: usize,
    /// The real part of Elligator's non-square, whose imaginary part is 1.
    pub(crate) non_square: u64,
    /// The strategy of a ciphertext's walk, which decides its sign.
    pub(crate) splits: &'static [u16],
    /// For the generator of the tables: their layouts, by `Side`.
    pub layouts: [Layout; 2],
    /// For the generator of the tables: whether y(P) is odd in the basis of `Side::Two`.
    pub is_p_odd: bool,
    /// `None` while a table is stale, so that its generator still builds.
    pub(crate) coordinates: [Option<Coordinates<'static, P>>; 2],
}

fn constants<S: ParameterSet>() -> &'static Compression<S::Prime> {
    S::COMPRESSION.expect("only compressed sets come here")
}

fn coordinates<S: ParameterSet>(side: Side) -> &'static Coordinates<'static, S::Prime> {
    constants::<S>().coordinates[side as usize].as_ref().expect("the tables have been generated")
}

/// Three times the first bits of G(m ‖ pk).
fn message_scalar<S: ParameterSet>(key: &PublicKey<S>, message: &S::MessageBytes) -> Scalar {
    Scalar::new::<S>(Side::Three, |scalar| {
        hash::<S>(Purpose::Scalar, &[message.as_ref(), key.as_ref()], scalar);
        let mut carry = 0;
        for (i, byte) in scalar.iter_mut().enumerate() {
            let bits = constants::<S>().message_bits.saturating_sub(8 * i).min(8);
            (*byte, carry) = (*byte & (0xffu16 >> (8 - bits)) as u8).carrying_mul(3, carry);
        }
    })
}

/// Encapsulation, around the two walks that `walks` takes with the scalar that it is given. The
/// first leaves room for c1.
pub(crate) fn encapsulate_with<S: ParameterSet>(
    key: &PublicKey<S>,
    message: &S::MessageBytes,
    walks: impl FnOnce(&Scalar) -> (S::CiphertextBytes, Secret<S::InvariantBytes>),
) -> (Ciphertext<S>, SharedSecret<S>) {
    let (mut bytes, invariant) = walks(&message_scalar(key, message));
    let masked = pke::apply_mask::<S>(&invariant, message.as_ref());
    bytes.as_mut()[S::CiphertextBytes::LEN - S::MessageBytes::LEN..]
        .copy_from_slice(masked.as_slice());
    // Public: the masked message is the c1 of a ciphertext.
    let ciphertext = Ciphertext::new(declassify::bytes(bytes));
    let shared = shared_secret(message, &ciphertext);
    (ciphertext, shared)
}

/// `table` is that of a prepared key.
pub(crate) fn encapsulate<S: ParameterSet>(
    backend: impl Dispatch<S::Prime>,
    key: &PublicKey<S>,
    table: Option<&Table<'_, S>>,
    message: &S::MessageBytes,
) -> (Ciphertext<S>, SharedSecret<S>) {
    encapsulate_with(key, message, |scalar| {
        let invariant = backend.dispatch(public_key::Agree { key, table, scalar });
        (backend.dispatch(ciphertext::Compress::<S>::new(scalar)), invariant)
    })
}

pub(crate) fn decapsulate<S: ParameterSet>(
    backend: impl Dispatch<S::Prime>,
    key: &SecretKey<S>,
    ciphertext: &Ciphertext<S>,
) -> SharedSecret<S> {
    shared_secret::<S>(&backend.dispatch(ciphertext::Open { key, ciphertext }).0, ciphertext)
}

/// s ‖ k ‖ pk ‖ x(P + \[k\]Q).
pub(crate) fn secret_key_bytes<S: ParameterSet>(
    key: &SecretKey<S>,
) -> Zeroizing<S::SecretKeyBytes> {
    let kernel = Fastest.dispatch(KernelPoint(key.seed()));
    let parts = [key.seed().as_bytes().as_ref(), key.public_key().as_ref(), kernel.as_slice()];
    Zeroizing::new(bytes::concat(&parts))
}

struct KernelPoint<'a, S: ParameterSet>(&'a Seed<S>);

impl<S: ParameterSet> Task<S::Prime> for KernelPoint<'_, S> {
    type Output = Secret<S::InvariantBytes>;

    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Self::Output {
        let kernel = Origin::<S, B>::starting(backend, Side::Two).kernel(&self.0.scalar());
        walks::encode_invariant::<S, B>(*kernel)
    }
}
