//! Isogeny walks as tasks, with the strategy that is fastest on this machine.

use super::encoding::Slot;
use super::formula::{Degree, Formula};
use super::library::Library;
use super::plan::{Round, Tasks, Variable};
use sike_curve::{StepCosts, Strategy, Torsion};

/// The prices of a multiplication that are tried, where a map costs 4.
const MULTIPLY_COSTS: [u32; 5] = [6, 10, 16, 26, 48];
/// The fillings of a round that are tried, in percent.
const FILLS: [usize; 4] = [85, 110, 140, 200];

/// A walk replaces the curve with the last one, and the carried points with their images.
pub(super) struct Walk<'a> {
    pub(super) curve: Slot,
    pub(super) generator: Slot,
    pub(super) carried: &'a [Slot],
}

/// The rounds that make these walks side by side, with `free` slots to spare.
pub(super) fn plan(
    walks: &[Walk<'_>],
    torsion: Torsion,
    library: &mut Library,
    free: &[Slot],
) -> Vec<Round> {
    let (degree, steps, halve_first) = match torsion {
        Torsion::Two(exponent) => (Degree::Four, exponent / 2, exponent % 2 == 1),
        Torsion::Three(exponent) => (Degree::Three, exponent, false),
    };
    let mut best = (usize::MAX, Vec::new());
    for multiply in MULTIPLY_COSTS {
        let strategy = Strategy::optimal(steps, StepCosts { multiply, map: 4, restart: 0 });
        let mut tasks = Tasks::default();
        walks.iter().for_each(|walk| walk.push_tasks(&mut tasks, &strategy, degree, halve_first));
        for fill in FILLS {
            let rounds = tasks.rounds(library, free, fill);
            let cycles = rounds.iter().map(|round| library.block(&round.formulas).cycles).sum();
            if cycles < best.0 {
                best = (cycles, rounds);
            }
        }
    }
    best.1
}

impl Walk<'_> {
    fn push_tasks(&self, tasks: &mut Tasks, strategy: &Strategy, degree: Degree, mut halve: bool) {
        let carried: Vec<_> = self.carried.iter().map(|&slot| tasks.variable(Some(slot))).collect();
        let outermost_curve = tasks.variable(Some(self.curve));
        let mut curve = outermost_curve;
        // Each multiple of the generator, with the number of steps that it serves.
        let mut stack = vec![(tasks.variable(Some(self.generator)), strategy.steps())];
        let mut splits = strategy.splits().iter().map(|&split| usize::from(split));

        let multiply = |tasks: &mut Tasks, curve: Variable, point: Variable, count: usize| {
            let multiple = tasks.variable(None);
            for i in 0..count {
                let source = if i == 0 { point } else { multiple };
                tasks.push(Formula::Multiply(degree), &[curve, source, multiple]);
            }
            multiple
        };
        let map_all = |tasks: &mut Tasks, degree, kernel, stack: &[(Variable, usize)]| {
            for &point in stack.iter().map(|(point, _)| point).chain(&carried) {
                tasks.push(Formula::Map(degree), &[kernel, point]);
            }
        };

        while let Some((point, height)) = stack.pop() {
            if height > 1 {
                let split = splits.next().expect("a strategy splits down to single steps");
                stack.push((point, split));
                stack.push((multiply(tasks, curve, point, split), height - split));
            } else if std::mem::take(&mut halve) {
                // With an odd exponent, the point has order 8 here.
                stack.push((point, 1));
                let kernel = multiply(tasks, curve, point, 1);
                map_all(tasks, Degree::Two, kernel, &stack);
            } else {
                map_all(tasks, degree, point, &stack);
                curve = match stack.last() {
                    Some((_, 1)) => continue,
                    Some(_) => tasks.variable(None),
                    None => outermost_curve,
                };
                tasks.push(Formula::Codomain(degree), &[point, curve]);
            }
        }
    }
}
