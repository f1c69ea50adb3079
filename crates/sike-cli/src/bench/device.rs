//! The operations on a device: its own cycles, and the time with the link.

use super::report::{Row, Samples};
use super::timing::timed;
use crate::scheme::{self, NO_RANDOMNESS, explain};
use crate::{args::Bench, engine::Engine, erased, output};
use anyhow::{Result, ensure};
use serde_core::ser::{Serialize, SerializeMap, Serializer};
use sike_kem::any::Set;
use std::{fmt, io::Write};

/// Cycles hardly vary, and an emulated device is slow.
const DEFAULT_ROUNDS: u32 = 3;

struct Report {
    set: &'static str,
    device: String,
    rounds: usize,
    operations: Vec<CountedRow>,
}

struct CountedRow {
    row: Row,
    /// The median, if the device counts.
    cycles: Option<u64>,
}

pub(super) fn run(args: &Bench, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let rounds = args.rounds.unwrap_or(DEFAULT_ROUNDS) as usize;
    let sets = args.set.map_or_else(|| scheme::supported_sets(engine), |set| vec![set]);
    ensure!(!sets.is_empty(), "{engine} has no set that this program knows");
    let mut reports = Vec::new();
    for set in sets {
        reports.push(measure(set, engine, rounds)?);
        if let (false, Some(report)) = (args.json, reports.last()) {
            writeln!(out, "{report}")?;
        }
    }
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&reports)?)?;
    }
    Ok(())
}

/// The milliseconds and the cycles of one operation, for each round.
#[derive(Default)]
struct Costs {
    times: Samples,
    cycles: Vec<u32>,
}

impl Costs {
    fn record<T>(&mut self, engine: &mut Engine, operation: impl FnOnce(&mut Engine) -> T) -> T {
        let (result, time) = timed(|| operation(engine));
        self.times.push(time, None);
        self.cycles.extend(engine.cycles());
        result
    }

    fn row(mut self, operation: &'static str) -> CountedRow {
        self.cycles.sort_unstable();
        let cycles = self.cycles.get(self.cycles.len() / 2).map(|&cycles| cycles.into());
        CountedRow { row: self.times.row(operation), cycles }
    }
}

fn measure(set: Set, engine: &mut Engine, rounds: usize) -> Result<Report> {
    let [mut keygen, mut encaps, mut decaps] = <[Costs; 3]>::default();
    for _ in output::progress(set.name(), rounds).wrap_iter(0..rounds) {
        let key = keygen.record(engine, |engine| erased::set::operations(set).generate_key(engine));
        let key = explain(key, NO_RANDOMNESS)?;
        let outputs = encaps.record(engine, |engine| key.public_key().encapsulate(engine));
        let sent = explain(outputs, NO_RANDOMNESS)?;
        let received = decaps.record(engine, |engine| key.decapsulate(engine, &sent.ciphertext))?;
        ensure!(received == sent.shared_secret, "the shared secrets differ");
    }
    let total = Samples::sum(&[&keygen.times, &encaps.times, &decaps.times]).row("total");
    let mut operations = vec![keygen.row("keygen"), encaps.row("encaps"), decaps.row("decaps")];
    let cycles = operations.iter().map(|row| row.cycles).sum();
    operations.push(CountedRow { row: total, cycles });
    Ok(Report { set: set.name(), device: engine.to_string(), rounds, operations })
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("set", self.set)?;
        object.serialize_entry("device", &self.device)?;
        object.serialize_entry("rounds", &self.rounds)?;
        object.serialize_entry("operations", &self.operations)?;
        object.end()
    }
}

impl Serialize for CountedRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.row.serialize_entries(&mut object)?;
        object.serialize_entry("cycles", &self.cycles)?;
        object.end()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}, medians of {} rounds", self.set, self.device, self.rounds)?;
        writeln!(f, "  {:<10}{:>14}{:>20}", "", "cycles", "ms with the link")?;
        self.operations.iter().try_for_each(|CountedRow { row, cycles }| {
            let cycles = cycles.map_or("not counted".into(), |cycles| cycles.to_string());
            writeln!(f, "  {:<10}{cycles:>14}{:>20.3}", row.operation, row.median_ms())
        })
    }
}
