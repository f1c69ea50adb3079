//! Collects the steps of one operation, and hands out its slots.

use super::encoding::{ByteOperation, SLOTS, Slot};
use super::formula::Formula;
use super::library::Library;
use super::walk::{self, Walk};
use sike_curve::Torsion;
use std::array;
use std::ops::Range;

/// Bytes of the mailbox or of the constants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) address: usize,
    pub(super) length: usize,
}

/// What changes between the repetitions of a call.
#[derive(Clone, Copy, Debug)]
pub(super) enum Feed {
    /// Nothing. The choice says whether the ciphertext is rejected.
    Nothing,
    /// The cursor, which starts a byte further each time.
    Bytes { address: usize, stride: usize, descending: bool },
    /// The choice, which is the next bit from this address.
    Bits { address: usize },
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    /// The block's place in the ROM.
    pub(super) words: Range<usize>,
    pub(super) windows: Vec<Slot>,
    pub(super) count: usize,
    pub(super) feed: Feed,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Call(Call),
    /// Lets the requirements of earlier calls reach the next one's choice.
    Wait,
    /// Goes through `target` and as many bytes from `source`.
    Bytes {
        operation: ByteOperation,
        source: usize,
        target: Span,
    },
    /// output = SHAKE256(inputs) ⊕ the bytes at `mask`.
    Hash {
        inputs: Vec<Span>,
        mask: usize,
        output: Span,
    },
}

pub(super) struct Assembler<'a> {
    library: &'a mut Library,
    pub(super) steps: Vec<Step>,
    free: Vec<Slot>,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(library: &'a mut Library) -> Self {
        Self { library, steps: Vec::new(), free: (0..SLOTS).rev().map(Slot).collect() }
    }

    pub(super) fn slots<const N: usize>(&mut self) -> [Slot; N] {
        array::from_fn(|_| self.free.pop().expect("an operation needs more slots"))
    }

    pub(super) fn release(&mut self, slots: &[Slot]) {
        self.free.extend(slots);
    }

    pub(super) fn call(&mut self, formulas: &[Formula], windows: &[Slot]) {
        self.repeat(formulas, windows, 1, Feed::Nothing);
    }

    pub(super) fn repeat(
        &mut self,
        formulas: &[Formula],
        windows: &[Slot],
        count: usize,
        feed: Feed,
    ) {
        let expected: u8 = formulas.iter().map(|formula| formula.windows()).sum();
        assert_eq!(windows.len(), usize::from(expected), "the windows of {formulas:?}");
        let words = self.library.words(formulas);
        self.steps.push(Step::Call(Call { words, windows: windows.to_vec(), count, feed }));
    }

    pub(super) fn walk(&mut self, walks: &[Walk<'_>], torsion: Torsion) {
        for run in walk::plan(walks, torsion, self.library, &self.free).chunk_by(|a, b| a == b) {
            self.repeat(&run[0].formulas, &run[0].windows, run.len(), Feed::Nothing);
        }
    }
}
