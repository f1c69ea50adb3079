//! The blocks that were asked for, and the ROM of those that a program calls.

use super::formula::{Formula, record};
use super::machine::Machine;
use super::schedule::{Block, schedule};
use std::collections::HashMap;
use std::ops::Range;

pub(super) struct Library {
    pub(super) machine: Machine,
    blocks: HashMap<Vec<Formula>, Block>,
    addresses: HashMap<Vec<Formula>, usize>,
    pub(super) rom: Vec<u64>,
}

impl Library {
    pub(super) fn new(machine: Machine) -> Self {
        Self { machine, blocks: HashMap::new(), addresses: HashMap::new(), rom: Vec::new() }
    }

    /// The block that overlaps these formulas.
    pub(super) fn block(&mut self, formulas: &[Formula]) -> &Block {
        if !self.blocks.contains_key(formulas) {
            self.blocks.insert(formulas.to_vec(), schedule(&record(formulas), self.machine));
        }
        &self.blocks[formulas]
    }

    /// Puts that block in the ROM, unless it is there.
    pub(super) fn words(&mut self, formulas: &[Formula]) -> Range<usize> {
        if !self.addresses.contains_key(formulas) {
            self.addresses.insert(formulas.to_vec(), self.rom.len());
            let code = self.block(formulas).code.clone();
            self.rom.extend((1..).zip(&code).map(|(count, word)| word.encode(count == code.len())));
        }
        let start = self.addresses[formulas];
        start..start + self.block(formulas).code.len()
    }

    /// The cycles for which a formula keeps the busiest unit to itself.
    pub(super) fn load(&mut self, formula: Formula) -> usize {
        let Machine { product_interval, multipliers, phases, .. } = self.machine;
        let block = self.block(&[formula]);
        block.code.len().max(block.products() * product_interval / (multipliers * phases))
    }
}
