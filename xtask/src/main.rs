//! Development tasks, run as `cargo xtask`.

mod adx_methods;
mod chart;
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
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::AdxMethods => adx_methods::run(),
        Task::Chart { peers } => chart::run(&peers),
        Task::Generate { check } => generate::run(check),
    }
}
