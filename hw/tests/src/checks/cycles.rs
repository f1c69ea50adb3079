//! The cycles of every operation that the host completes, which must not depend on its inputs.

use anyhow::{Result, ensure};
use sike_device::registers::{Operation, SET_NAMES};
use std::collections::BTreeMap;

/// The busy pin and the counter need not start and stop in the same cycle.
const COUNTER_SLACK: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timing {
    /// The register CYCLES.
    pub(super) counted: u32,
    /// How long the busy pin was high.
    pub(super) observed: u64,
    /// How long the co-processor waited for firmware.
    pub(super) waited: u64,
}

impl Timing {
    fn describe(self, runs: usize) -> String {
        let share = 100.0 * self.waited as f64 / f64::from(self.counted);
        let waiting =
            if self.waited > 0 { format!(", {share:.1}% waiting") } else { String::new() };
        format!("{} ({runs}){waiting}", self.counted)
    }
}

/// The timing and the number of runs, by command.
#[derive(Default)]
pub(super) struct Table(BTreeMap<u32, (Timing, usize)>);

impl Table {
    pub(super) fn record(&mut self, command: u32, timing: Timing) -> Result<()> {
        let error = timing.observed.abs_diff(timing.counted.into());
        ensure!(error <= COUNTER_SLACK, "command {command:#x} miscounts its cycles: {timing:?}");
        let (first, runs) = self.0.entry(command).or_insert((timing, 0));
        ensure!(timing == *first, "command {command:#x} took {first:?}, and now {timing:?}");
        *runs += 1;
        Ok(())
    }

    pub(super) fn print(&self) {
        if self.0.is_empty() {
            return;
        }
        println!("\nCycles, and in brackets the number of runs, which all took that many:\n");
        println!("| set | KeyGen | Encaps | Decaps |\n| --- | ---: | ---: | ---: |");
        for (number, name) in (0..).zip(SET_NAMES) {
            let cells =
                [Operation::KeyGen, Operation::Encaps, Operation::Decaps].map(|operation| {
                    let entry = self.0.get(&operation.command(number));
                    entry.map_or("-".into(), |(timing, runs)| timing.describe(*runs))
                });
            println!("| {name} | {} |", cells.join(" | "));
        }
    }
}
