//! The outermost level of Karatsuba as a loop, which leaves a third of the code for the products.
//!
//! The three passes multiply the sums of neighbouring digits, the even digits and the odd digits.
//! Each has a workspace on the stack, and all three are laid out alike: the pass's columns, its
//! pending column, and then each digit that it has needed so far.

use super::columns::{Column, Convolution, Digit, Term, combine_parts};
use super::program::{Address, Base, Class, Op, Program, Value};
use std::{collections::HashMap, ops::Range};

pub(super) const PASSES: usize = 3;
/// One pointer reaches this much with VLDR.
const WORKSPACE_BYTES: usize = 1024;

/// A sum of products whose columns are asked for in order, like [`Convolution`].
pub(super) struct Passes {
    /// What each pass computes. It has at most one level of Karatsuba.
    inner: Convolution,
    workspaces: Address,
    /// The columns of one pass in one block.
    width: usize,
    /// The bytes of a workspace that have been given out.
    used: usize,
    /// For each even digit, what the passes read in its place.
    digits: HashMap<Value, Value>,
    /// The last column of the odd product, which belongs to the next block.
    pending: Column,
}

fn in_this_pass(offset: usize) -> Address {
    Address { base: Base::Workspace, offset }
}

impl Passes {
    /// For blocks of `block` columns, and one or two `levels` of Karatsuba in all.
    pub(super) fn new(program: &mut Program, levels: usize, block: usize) -> Self {
        let (workspaces, width) = (program.reserve(PASSES * WORKSPACE_BYTES), block / 2);
        let (inner, used) = (Convolution::new(levels - 1), 16 * (width + 2));
        Self { inner, workspaces, width, used, digits: HashMap::new(), pending: None }
    }

    /// The next block of columns. Comments call them `name`.
    pub(super) fn columns(
        &mut self,
        program: &mut Program,
        name: &str,
        terms: &[Term],
        range: Range<usize>,
    ) -> Vec<Column> {
        program.phase("Deal the new digits out to the three workspaces.");
        let mut halve =
            |factor: &Vec<Digit>| factor.chunks(2).map(|pair| self.deal(program, pair)).collect();
        let terms: Vec<Term> = terms.iter().map(|term| term.each_ref().map(&mut halve)).collect();

        program.phase(format!("{name}, in three passes: sums, even digits, odd digits."));
        let constants = Address { base: Base::PassTable, offset: 0 };
        program.barrier(Op::Point(Base::Workspace, self.workspaces));
        program.barrier(Op::Point(Base::PassTable, Address { base: Base::Table, offset: 0 }));
        program.barrier(Op::LoopStart);
        let columns =
            self.inner.columns(program, "This pass", &terms, range.start / 2..range.end / 2);
        for (index, column) in columns.iter().enumerate() {
            if let Some(column) = *column {
                program.emit::<0>(Op::Store(Class::Wide, in_this_pass(16 * index)), &[column]);
                program.hoist_last();
            }
        }
        self.keep_inner_state(program, range.start / range.len());
        program.phase("Step to the next workspace and its constants.");
        program.barrier(Op::Point(Base::Workspace, in_this_pass(WORKSPACE_BYTES)));
        program.barrier(Op::Point(Base::PassTable, constants.plus(8)));
        program.barrier(Op::LoopUntil(Base::Workspace, self.workspace(PASSES)));

        program.phase(format!("{name}: combine the three products."));
        let mut combined = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let parts = [0, 1, 2].map(|pass| {
                let from = self.workspace(pass).plus(16 * index);
                column.map(|_| program.compute(Op::Load(Class::Wide, from), &[]))
            });
            combined.extend(combine_parts(program, parts, &mut self.pending));
        }
        combined
    }

    fn workspace(&self, pass: usize) -> Address {
        self.workspaces.plus(pass * WORKSPACE_BYTES)
    }

    fn room_for_digit(&mut self) -> usize {
        self.used += 8;
        assert!(self.used <= WORKSPACE_BYTES, "the digits of one pass must fit its workspace");
        self.used - 8
    }

    /// The digit that stands for an even digit and the odd one above it, if there is one.
    fn deal(&mut self, program: &mut Program, pair: &[Digit]) -> Digit {
        let (even, odd, lane) = match *pair {
            [Digit::Variable(even, lane), Digit::Variable(odd, _)] => (even, Some(odd), lane),
            [Digit::Variable(even, lane)] => (even, None, lane),
            [Digit::Constant(even), Digit::Constant(odd)] => {
                return Digit::PerPass([even + odd, even, odd]);
            }
            [Digit::Constant(even)] => return Digit::PerPass([even, even, 0]),
            _ => unreachable!("a factor is all variables or all constants"),
        };
        if !self.digits.contains_key(&even) {
            let offset = self.room_for_digit();
            let (sum, odd) = match odd {
                Some(odd) => {
                    let sum = program.compute(Op::AddLanes(Class::Narrow), &[even, odd]);
                    program.hoist_last();
                    (sum, odd)
                }
                None => {
                    let zero = program.constants(&[0]);
                    (even, program.at(Class::Narrow, zero))
                }
            };
            for (pass, digit) in [sum, even, odd].into_iter().enumerate() {
                let to = self.workspace(pass).plus(offset);
                program.emit::<0>(Op::Store(Class::Narrow, to), &[digit]);
                program.hoist_last();
            }
            self.digits.insert(even, program.at(Class::Narrow, in_this_pass(offset)));
        }
        Digit::Variable(self.digits[&even], lane)
    }

    /// Moves what the same pass will read in later blocks to its workspace.
    fn keep_inner_state(&mut self, program: &mut Program, block: usize) {
        let Convolution::Karatsuba { pending, sums, .. } = &self.inner else { return };
        if let Some(pending) = *pending {
            // Two places in turn, because this block still reads the last block's.
            program.keep(pending, in_this_pass(16 * (self.width + block % 2)));
        }
        let mut sums: Vec<Value> = sums.values().copied().collect();
        sums.retain(|sum| program.values[sum.0].1.is_none());
        sums.sort_by_key(|sum| sum.0);
        for sum in sums {
            program.keep(sum, in_this_pass(self.room_for_digit()));
        }
    }
}
