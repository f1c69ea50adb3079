//! `cargo xtask fpga-units`: the multiplier, the adder and SHAKE256 against software.

mod field;
mod hash;

use super::Design;
use super::verilator::Model;
use anyhow::{Context, Result, ensure};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update, XofReader};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

pub(crate) fn run(design: &Design) -> Result<()> {
    let configuration = design.configuration()?;
    let (sources, harness) = (["sim/unit_bench.sv".into()], "sim/unit_bench.cpp");
    let program =
        Model { configuration, top: "unit_bench", sources: &sources, harness, parameters: &[] }
            .build()?;
    for set in design.set()?.map_or(configuration.sets(), |set| set..set + 1) {
        field::check(&program, configuration, set)?;
    }
    hash::check(&program)
}

/// The bench's answer to each line. hw/sim/unit_bench.cpp describes them.
fn simulate(program: &Path, lines: &[String]) -> Result<Vec<String>> {
    let mut input = tempfile::tempfile()?;
    input.write_all((lines.join("\n") + "\n").as_bytes())?;
    input.rewind()?;
    let output = Command::new(program).stdin(input).output().context("cannot start the bench")?;
    let answers: Vec<String> = String::from_utf8(output.stdout)?.lines().map(Into::into).collect();
    ensure!(output.status.success() && answers.len() == lines.len(), "the bench stopped early");
    Ok(answers)
}

/// The output of SHAKE256, which also serves as repeatable random bytes.
fn stream(input: &[u8]) -> impl FnMut(usize) -> Vec<u8> + use<> {
    let mut reader = Shake256::default().chain(input).finalize_xof();
    move |length| {
        let mut bytes = vec![0; length];
        reader.read(&mut bytes);
        bytes
    }
}
