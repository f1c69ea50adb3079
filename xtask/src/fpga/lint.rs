//! `cargo xtask fpga-lint`.

use super::{Configuration, hardware_directory, run_quietly, simulator};
use anyhow::{Context, Result};
use std::process::Command;

pub(crate) fn run() -> Result<()> {
    let tops = [
        "sim/unit_bench.sv",
        "rtl/top/sike_axi.sv",
        "rtl/top/sike_uart.sv",
        "boards/nexys_video/sike_nexys_video.sv",
    ];
    let mut designs = vec![
        (Configuration::Unconventional, "sike_axi"),
        (Configuration::Unconventional, "sike_nexys_video"),
        (Configuration::Unconventional, "unit_bench"),
        (Configuration::RiscV, simulator::TOP),
    ];
    let sets = Configuration::Unconventional.sets();
    designs.extend(sets.map(|set| (Configuration::Systolic(set), simulator::TOP)));
    for (configuration, top) in designs {
        let mut verilator = Command::new("verilator");
        verilator
            .current_dir(hardware_directory())
            .args(["--lint-only", "-Wall", "--top-module", top])
            .args(configuration.verilator_arguments()?)
            .args(simulator::sources()?)
            .args(tops);
        run_quietly(&mut verilator).with_context(|| format!("{top} as {configuration:?}"))?;
        println!("ok  {top} as {configuration:?}");
    }
    Ok(())
}
