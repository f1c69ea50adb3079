//! Development tasks, run as `cargo xtask`.

mod adx_methods;
mod chart;
mod cost;
mod cross;
mod generate;
mod tables;

use clap::Parser;
use std::path::Path;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time each way to build Fp² multiplication for the adx back end, and check that they agree
    AdxMethods,
    /// Time every assembly back end against a peer, draw docs/performance.svg and print its table
    Chart {
        /// The peer's shared libraries, in the order of the chart
        #[arg(required = true, value_name = "LIBRARY")]
        peers: Vec<std::path::PathBuf>,
    },
    /// Write the generated kernels and tables
    Generate {
        /// Write nothing, and fail if a file is out of date
        #[arg(long)]
        check: bool,
    },
    /// Run the test suite for another target under QEMU
    TestTarget {
        /// aarch64-unknown-linux-gnu or armv7-unknown-linux-gnueabihf
        triple: String,
        /// Only the tests whose names contain one of these
        filters: Vec<String>,
    },
    /// Count the instructions of the KEM under QEMU, and estimate its cycles
    Cost {
        /// aarch64 or armv7, or its triple
        target: String,
        /// Only this parameter set, such as SIKEp434
        #[arg(long)]
        set: Option<String>,
    },
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::AdxMethods => adx_methods::run(),
        Task::Chart { peers } => chart::run(&peers),
        Task::Generate { check } => generate::run(check),
        Task::TestTarget { triple, filters } => cross::test(&triple, &filters),
        Task::Cost { target, set } => cost::report(&target, set.as_deref()),
    }
}
