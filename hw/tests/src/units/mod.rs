//! `cargo xtask fpga-units`: the multiplier, the adder and SHAKE256 against software.
//! hw/sim/unit_bench.cpp describes the lines that the bench takes.

mod field;
mod hash;

use crate::Design;
use crate::verilator::Model;
use anyhow::Result;
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update, XofReader};

pub(crate) fn run(design: &Design) -> Result<()> {
    let configuration = design.configuration()?;
    let model = Model::around(configuration, "unit_bench", &["sim/unit_bench.sv"])?;
    let program = model.build("sim/unit_bench.cpp")?;
    for set in design.set()?.map_or(configuration.sets(), |set| set..set + 1) {
        field::check(&program, configuration, set)?;
    }
    hash::check(&program)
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
