//! Packs the formulas of a walk into rounds, each of which is one block.
//!
//! A chain of multiplications leaves most of the pipeline empty. Maps that are not urgent wait,
//! with their kernels kept in slots, until such a chain has room for them.

use crate::encoding::Slot;
use crate::formats::isa::WINDOWS;
use crate::formula::Formula;
use crate::library::Library;
use std::cmp::Reverse;

/// A point or a curve, which needs a slot from its first task to its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable(usize);

#[derive(Clone, Default)]
struct Usage {
    slot: Option<Slot>,
    is_temporary: bool,
    uses: usize,
    writer: Option<usize>,
    readers: Vec<usize>,
}

struct Task {
    formula: Formula,
    /// The task writes the last of these, and reads the others.
    variables: Vec<Variable>,
    predecessors: usize,
    followers: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Tasks {
    tasks: Vec<Task>,
    usages: Vec<Usage>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Round {
    pub(crate) formulas: Vec<Formula>,
    pub(crate) windows: Vec<Slot>,
}

impl Tasks {
    /// A variable in the caller's slot, or else in any that is free.
    pub(crate) fn variable(&mut self, slot: Option<Slot>) -> Variable {
        self.usages.push(Usage { slot, is_temporary: slot.is_none(), ..Usage::default() });
        Variable(self.usages.len() - 1)
    }

    /// Adds a task that acts as if it ran after all earlier ones.
    pub(crate) fn push(&mut self, formula: Formula, variables: &[Variable]) {
        let index = self.tasks.len();
        let mut predecessors = Vec::new();
        for (count, variable) in (1..).zip(variables) {
            let usage = &mut self.usages[variable.0];
            usage.uses += 1;
            predecessors.extend(usage.writer);
            if count == variables.len() {
                predecessors.append(&mut usage.readers);
                usage.writer = Some(index);
            } else {
                usage.readers.push(index);
            }
        }
        predecessors.retain(|&other| other != index);
        predecessors.iter().for_each(|&other| self.tasks[other].followers.push(index));
        let (variables, predecessors) = (variables.to_vec(), predecessors.len());
        self.tasks.push(Task { formula, variables, predecessors, followers: Vec::new() });
    }

    /// Fills each round with the most urgent tasks, until their load reaches `fill` percent of
    /// the latency of the slowest among them.
    pub(crate) fn rounds(&self, library: &mut Library, free: &[Slot], fill: usize) -> Vec<Round> {
        let costs: Vec<_> = (self.tasks.iter())
            .map(|task| (library.block(&[task.formula]).cycles, library.load(task.formula)))
            .collect();
        // The cycles of the longest chain that starts with each task, which is its urgency.
        let mut tails = vec![0; self.tasks.len()];
        for (index, task) in self.tasks.iter().enumerate().rev() {
            tails[index] = costs[index].0 + task.followers.iter().fold(0, |t, &i| t.max(tails[i]));
        }

        let mut slots: Vec<_> = self.usages.iter().map(|usage| usage.slot).collect();
        let mut uses: Vec<_> = self.usages.iter().map(|usage| usage.uses).collect();
        let mut waiting: Vec<_> = self.tasks.iter().map(|task| task.predecessors).collect();
        let mut ready: Vec<_> = (0..self.tasks.len()).filter(|&i| waiting[i] == 0).collect();
        let (mut free, mut rounds) = (free.to_vec(), Vec::new());
        while !ready.is_empty() {
            ready.sort_by_key(|&index| (Reverse(tails[index]), index));
            let (mut chosen, mut windows, mut latency, mut load) = (Vec::new(), 0, 0, 0);
            ready.retain(|&index| {
                let variables = &self.tasks[index].variables;
                let target = &mut slots[variables[variables.len() - 1].0];
                let (longest, total) = (costs[index].0.max(latency), load + costs[index].1);
                let fits = (chosen.is_empty() || 100 * total <= fill * longest)
                    && windows + variables.len() <= WINDOWS
                    && (target.is_some() || !free.is_empty());
                if fits {
                    *target = target.or_else(|| free.pop());
                    (windows, latency, load) = (windows + variables.len(), longest, total);
                    chosen.push(index);
                }
                !fits
            });
            assert!(!chosen.is_empty(), "a walk needs more slots than are free");

            // Rounds with the same formulas can share a block only if they list them in one order.
            chosen.sort_by_key(|&index| self.tasks[index].formula);
            let mut round = Round::default();
            for task in chosen.iter().map(|&index| &self.tasks[index]) {
                round.formulas.push(task.formula);
                for &Variable(variable) in &task.variables {
                    round
                        .windows
                        .push(slots[variable].expect("a variable has a slot from its first write"));
                    uses[variable] -= 1;
                    if uses[variable] == 0 && self.usages[variable].is_temporary {
                        free.extend(slots[variable]);
                    }
                }
                for &follower in &task.followers {
                    waiting[follower] -= 1;
                    if waiting[follower] == 0 {
                        ready.push(follower);
                    }
                }
            }
            rounds.push(round);
        }
        rounds
    }
}
