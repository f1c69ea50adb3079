//! Groups: up to one operation for each lane of a back end, done at once.
//!
//! Ladders, chains and walks run in the lanes. Decoding, combs, inversions and hashes are short, and
//! stay on limbs, one operation after the other.

mod plain;
pub(super) mod walks;

use super::{encoding::Invariant, scalar::Scalar};
use arrayvec::ArrayVec;
use core::ops::RangeInclusive;
use sike_fp::{Arithmetic, Dispatch, Prime, Task, lanes::MAX_LANES};

/// An item for each operation of a group.
pub(crate) type Group<T> = ArrayVec<T, MAX_LANES>;

/// What [`Scheme::generate`](super::Scheme::generate) takes.
pub struct Generation<'a> {
    pub(crate) scalar: &'a Scalar,
    pub(crate) public_key: &'a mut [u8],
}

/// A message for a valid key, and the room for c0 ‖ c1.
pub struct Encryption<'a> {
    pub(crate) public_key: &'a [u8],
    pub(crate) message: &'a [u8],
    pub(crate) ciphertext: &'a mut [u8],
}

impl Encryption<'_> {
    pub(super) fn c0(&mut self) -> &mut [u8] {
        let length = self.ciphertext.len() - self.message.len();
        &mut self.ciphertext[..length]
    }

    /// Writes c1.
    pub(super) fn seal<P: Prime>(&mut self, hash: crate::hash::Hash, invariant: &Invariant<P>) {
        let start = self.c0().len();
        invariant.seal(hash, self.message, &mut self.ciphertext[start..]);
    }
}

/// What [`Scheme::open`](super::Scheme::open) takes.
pub struct Opening<'a> {
    pub(crate) scalar: &'a Scalar,
    pub(crate) public_key: &'a [u8],
    pub(crate) ciphertext: &'a [u8],
    pub(crate) chosen: &'a mut [u8],
}

impl<'a> Opening<'a> {
    /// c0 and c1.
    pub(super) fn parts(&self) -> (&'a [u8], &'a [u8]) {
        self.ciphertext.split_at(self.ciphertext.len() - self.chosen.len())
    }
}

/// KeyGen, Encaps and Decaps on groups that [`Sizes::suits`]. Other crates cannot name this trait.
pub trait Groups<P: Prime> {
    /// Writes each public key.
    fn generate_group(&self, backend: impl Dispatch<P>, jobs: &mut [Generation<'_>]);

    /// Writes each ciphertext.
    fn encrypt_group(&self, backend: impl Dispatch<P>, jobs: &mut [Encryption<'_>]);

    /// Replaces each `chosen` with the message of its ciphertext, if that is honest.
    fn open_group(&self, backend: impl Dispatch<P>, jobs: &mut [Opening<'_>]);
}

/// From the fewest operations that are worth a group, to the number of lanes.
pub(crate) struct Sizes(pub(crate) RangeInclusive<usize>);

impl Sizes {
    #[inline(never)]
    pub(crate) fn of<P: Prime>(backend: impl Dispatch<P>) -> Self {
        backend.dispatch(AskSizes)
    }

    pub(crate) fn lanes(&self) -> usize {
        *self.0.end()
    }

    /// Whether this many operations are better done at once than one after the other.
    pub(crate) fn suits(&self, count: usize) -> bool {
        self.lanes() > 1 && self.0.contains(&count)
    }
}

struct AskSizes;

impl<P: Prime> Task<P> for AskSizes {
    type Output = Sizes;

    fn run<B: Arithmetic<P>>(self, _: B) -> Sizes {
        Sizes(B::BATCH)
    }
}

/// A task that is compiled only for back ends with lanes.
pub(super) struct InLanes<T>(pub(super) T);

impl<P: Prime, T: Task<P, Output = ()>> Task<P> for InLanes<T> {
    type Output = ();

    #[inline(always)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        if const { *B::BATCH.end() > 1 } {
            self.0.run(backend);
        } else {
            unreachable!("no group suits a back end without lanes");
        }
    }
}
