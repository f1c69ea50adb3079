//! Writes one program of the controller, and hands out its slots.

use super::encoding::{ByteOperation, Command, SLOTS, Slot};
use super::formula::Formula;
use super::library::Library;
use super::walk::{self, Walk};
use sike_curve::Torsion;
use std::array;

/// Bytes of the mailbox or of the constants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) address: usize,
    pub(super) length: usize,
}

pub(super) struct Assembler<'a> {
    library: &'a mut Library,
    commands: Vec<Command>,
    free: Vec<Slot>,
    /// The last commands that set the lower and the upper windows.
    windows: [Option<Command>; 2],
}

impl<'a> Assembler<'a> {
    pub(super) fn new(library: &'a mut Library) -> Self {
        let free = (0..SLOTS).rev().map(Slot).collect();
        Self { library, commands: Vec::new(), free, windows: [None; 2] }
    }

    pub(super) fn finish(mut self) -> Vec<Command> {
        self.wait();
        self.commands.push(Command::Stop);
        self.commands
    }

    pub(super) fn slots<const N: usize>(&mut self) -> [Slot; N] {
        array::from_fn(|_| self.free.pop().expect("a program needs more slots"))
    }

    pub(super) fn release(&mut self, slots: &[Slot]) {
        self.free.extend(slots);
    }

    /// Waits for the last call, so that the next one's choice knows of its requirements.
    pub(super) fn wait(&mut self) {
        self.point(0, 0, false);
    }

    pub(super) fn point(&mut self, address: usize, stride: usize, descending: bool) {
        self.commands.push(Command::Point { address, stride, descending });
    }

    pub(super) fn call(&mut self, formulas: &[Formula], windows: &[Slot]) {
        self.repeat(formulas, windows, 1);
    }

    pub(super) fn repeat(&mut self, formulas: &[Formula], windows: &[Slot], count: usize) {
        let repetition = (count > 1).then_some(Command::Repeat { count, by_bits: false });
        self.push_call(formulas, windows, repetition);
    }

    /// Calls a block for each of `count` bits from `address`, with that bit as its choice.
    pub(super) fn by_bits(
        &mut self,
        formulas: &[Formula],
        windows: &[Slot],
        address: usize,
        count: usize,
    ) {
        self.point(address, 0, false);
        self.push_call(formulas, windows, Some(Command::Repeat { count, by_bits: true }));
    }

    pub(super) fn walk(&mut self, walks: &[Walk<'_>], torsion: Torsion) {
        for run in walk::plan(walks, torsion, self.library, &self.free).chunk_by(|a, b| a == b) {
            self.repeat(&run[0].formulas, &run[0].windows, run.len());
        }
    }

    /// Goes through `target` and as many bytes from `source`.
    pub(super) fn bytes(&mut self, operation: ByteOperation, source: usize, target: Span) {
        self.point(source, 0, false);
        self.commands.push(Command::Bytes {
            operation,
            target: target.address,
            length: target.length,
        });
    }

    /// output = SHAKE256(inputs) ⊕ the bytes at `mask`.
    pub(super) fn hash(&mut self, inputs: &[Span], mask: usize, output: Span) {
        self.commands.push(Command::StartHash);
        inputs.iter().for_each(|&input| self.bytes(ByteOperation::Absorb, input.address, input));
        self.commands.push(Command::Pad);
        self.bytes(ByteOperation::Squeeze, mask, output);
    }

    fn push_call(&mut self, formulas: &[Formula], windows: &[Slot], repetition: Option<Command>) {
        let expected: u8 = formulas.iter().map(|formula| formula.windows()).sum();
        assert_eq!(windows.len(), usize::from(expected), "the windows of {formulas:?}");
        let window = |index: usize| windows.get(index).copied().unwrap_or_default();
        let lower = Command::LowerWindows(array::from_fn(|i| window(3 + i)));
        let upper = Command::UpperWindows(array::from_fn(|i| window(8 + i)));
        for (last, (first, command)) in self.windows.iter_mut().zip([(3, lower), (8, upper)]) {
            if windows.len() > first && last.replace(command) != Some(command) {
                self.commands.push(command);
            }
        }
        self.commands.extend(repetition);
        let block = self.library.address(formulas);
        self.commands.push(Command::Call { block, windows: array::from_fn(window) });
    }
}
