//! `cargo xtask fpga-lint`.

use super::{Configuration, hardware_directory, simulator};
use anyhow::{Context, Result};
use std::process::Command;

/// Each top module, with its sources beside the core's.
const TOPS: [(&str, &[&str]); 3] = [
    ("unit_bench", &["sim/unit_bench.sv"]),
    ("sike_axi", &["rtl/link/sike_axi_link.sv", "rtl/top/sike_axi.sv"]),
    (
        "sike_nexys_video",
        &[
            "-f",
            "rtl/uart_link.f",
            "rtl/top/sike_uart.sv",
            "boards/nexys_video/sike_nexys_video.sv",
        ],
    ),
];

pub(crate) fn run() -> Result<()> {
    for (top, sources) in TOPS {
        lint(Configuration::Unconventional, top, sources)?;
    }
    let systolic = Configuration::Unconventional.sets().map(Configuration::Systolic);
    for configuration in systolic.chain([Configuration::RiscV]) {
        lint(configuration, simulator::TOP, &simulator::sources()?)?;
    }
    Ok(())
}

fn lint(
    configuration: Configuration,
    top: &str,
    sources: &[impl AsRef<std::ffi::OsStr>],
) -> Result<()> {
    let mut verilator = Command::new("verilator");
    verilator
        .current_dir(hardware_directory())
        .args(["--lint-only", "-Wall", "--top-module", top])
        .args(configuration.verilator_arguments()?)
        .args(sources);
    sike_process::output(&mut verilator).with_context(|| format!("{top} as {configuration:?}"))?;
    println!("ok  {top} as {configuration:?}");
    Ok(())
}
