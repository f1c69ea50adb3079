//! Timings, their summary and their layout.
//!
//! `Serialize` is implemented by hand, because compiling its derive macro takes three seconds.

use serde_core::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;

/// Milliseconds for each round: ours, and those of what we compare with, if anything.
#[derive(Default)]
pub(super) struct Samples(Vec<(f64, Option<f64>)>);

impl Samples {
    pub(super) fn push(&mut self, time: f64, baseline: Option<f64>) {
        self.0.push((time, baseline));
    }

    /// The parts added up, round by round.
    pub(super) fn sum(parts: &[&Self]) -> Self {
        let round = |i: usize| {
            let times = || parts.iter().map(|part| part.0[i]);
            (
                times().map(|pair| pair.0).sum(),
                times().filter_map(|pair| pair.1).reduce(|a, b| a + b),
            )
        };
        Self((0..parts[0].0.len()).map(round).collect())
    }

    pub(super) fn row(&self, operation: &'static str) -> Row {
        let pairs = || self.0.iter().copied();
        Row {
            operation,
            ms: Spread::of(pairs().map(|(time, _)| time)).unwrap_or_default(),
            baseline_ms: Spread::of(pairs().filter_map(|(_, baseline)| baseline)),
            ratio: Spread::of(pairs().filter_map(|(time, baseline)| Some(baseline? / time))),
        }
    }
}

#[derive(Default)]
struct Spread {
    p10: f64,
    median: f64,
    p90: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let at = |percent: usize| values[(last * percent + 50) / 100];
        Some(Self { p10: at(10), median: at(50), p90: at(90) })
    }
}

pub(super) struct Row {
    pub(super) operation: &'static str,
    ms: Spread,
    baseline_ms: Option<Spread>,
    /// The baseline's time over ours.
    ratio: Option<Spread>,
}

impl Row {
    pub(super) fn median_ms(&self) -> f64 {
        self.ms.median
    }

    pub(super) fn serialize_entries<M: SerializeMap>(
        &self,
        object: &mut M,
    ) -> Result<(), M::Error> {
        object.serialize_entry("operation", self.operation)?;
        object.serialize_entry("ms", &self.ms)?;
        if let (Some(baseline), Some(ratio)) = (&self.baseline_ms, &self.ratio) {
            object.serialize_entry("baseline_ms", baseline)?;
            object.serialize_entry("ratio", ratio)?;
        }
        Ok(())
    }
}

pub(super) struct Batches {
    pub(super) size: usize,
    pub(super) rounds: usize,
    pub(super) operations: Vec<Row>,
}

pub(super) struct Threads {
    pub(super) count: usize,
    pub(super) batch: usize,
    pub(super) operations: Vec<Row>,
}

pub(super) struct Report {
    pub(super) set: &'static str,
    pub(super) backend: &'static str,
    pub(super) rounds: usize,
    pub(super) operations: Vec<Row>,
    pub(super) batches: Option<Batches>,
    pub(super) threads: Option<Threads>,
}

fn table(f: &mut fmt::Formatter<'_>, rows: &[Row], baseline: &str) -> fmt::Result {
    write!(f, "  {:<18}{:>9}", "", "ms")?;
    if rows.iter().any(|row| row.ratio.is_some()) {
        write!(f, "{baseline:>14}   ratio  10% to 90%")?;
    }
    for row in rows {
        write!(f, "\n  {:<18}{:>9.3}", row.operation, row.ms.median)?;
        if let (Some(baseline), Some(Spread { p10, median, p90 })) = (&row.baseline_ms, &row.ratio)
        {
            write!(f, "{:>14.3}{median:>8.2}  {p10:.2} to {p90:.2}", baseline.median)?;
        }
    }
    writeln!(f)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}, medians of {} rounds", self.set, self.backend, self.rounds)?;
        table(f, &self.operations, "peer ms")?;
        if let Some(Batches { size, rounds, operations }) = &self.batches {
            writeln!(
                f,
                "In batches of {size} on one thread, per operation, medians of {rounds} rounds"
            )?;
            table(f, operations, "peer ms")?;
        }
        if let Some(Threads { count, batch, operations }) = &self.threads {
            writeln!(f, "With {count} threads and batches of {batch}, per operation")?;
            table(f, operations, "1 thread ms")?;
        }
        Ok(())
    }
}

impl Serialize for Spread {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("p10", self.p10), ("median", self.median), ("p90", self.p90)])
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.serialize_entries(&mut object)?;
        object.end()
    }
}

impl Serialize for Batches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("size", &self.size)?;
        object.serialize_entry("rounds", &self.rounds)?;
        object.serialize_entry("operations", &self.operations)?;
        object.end()
    }
}

impl Serialize for Threads {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("count", &self.count)?;
        object.serialize_entry("batch", &self.batch)?;
        object.serialize_entry("operations", &self.operations)?;
        object.end()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("set", self.set)?;
        object.serialize_entry("backend", self.backend)?;
        object.serialize_entry("rounds", &self.rounds)?;
        object.serialize_entry("operations", &self.operations)?;
        if let Some(batches) = &self.batches {
            object.serialize_entry("batches", batches)?;
        }
        if let Some(threads) = &self.threads {
            object.serialize_entry("threads", threads)?;
        }
        object.end()
    }
}

#[cfg(test)]
mod tests {
    use super::Samples;

    #[test]
    fn a_ratio_is_taken_within_each_round() {
        let (mut compared, mut ours_alone) = (Samples::default(), Samples::default());
        for (time, baseline) in [(1.0, 8.0), (9.0, 20.0), (3.0, 4.0)] {
            compared.push(time, Some(baseline));
            ours_alone.push(1.0, None);
        }
        let row = Samples::sum(&[&compared, &ours_alone]).row("sum");
        let ratio = row.ratio.unwrap();
        assert_eq!((row.ms.median, row.baseline_ms.unwrap().median), (4.0, 8.0));
        assert_eq!((ratio.p10, ratio.median, ratio.p90), (1.0, 2.0, 4.0));
        assert!(ours_alone.row("alone").ratio.is_none());
    }
}
