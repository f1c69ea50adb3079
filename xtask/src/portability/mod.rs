//! `cargo xtask portability`: the platforms and ways of linking that the tests do not meet.

mod linking;

use crate::cross::{self, Target};
use anyhow::{Context, Result, ensure};
use sike_process::run;
use std::process::Command;

/// Built, but not linked or run.
pub(crate) const TRIPLES: &[&str] = &[
    "aarch64-apple-darwin",
    "aarch64-apple-ios",
    "aarch64-linux-android",
    "aarch64-pc-windows-msvc",
    "armv7-unknown-linux-musleabihf",
    "i686-unknown-linux-gnu",
    "riscv32imac-unknown-none-elf",
    "thumbv6m-none-eabi",
    "wasm32-unknown-unknown",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
];
const OTHER_CHECKS: [&str; 2] = ["linking", "big-endian"];

/// Runs the `chosen` checks, or else all of them.
pub(crate) fn check(chosen: &[String]) -> Result<()> {
    let known = [TRIPLES, &OTHER_CHECKS].concat();
    for name in chosen {
        ensure!(known.contains(&name.as_str()), "{name} is none of {}", known.join(", "));
    }
    for name in
        known.into_iter().filter(|&name| chosen.is_empty() || chosen.iter().any(|c| c == name))
    {
        println!("-- {name}");
        match name {
            "linking" => linking::check(),
            "big-endian" => cross::test(Target::S390X.triple, &["answers::".into()]),
            triple => build(triple),
        }?;
    }
    Ok(())
}

/// Builds the probe, because generic code is compiled only where something uses it.
fn build(triple: &str) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(crate::workspace_root())
        .args(["build", "--quiet", "--target-dir", "target/portability", "--target", triple])
        .args(["--package", "sike-probe", "--lib"])
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_INCREMENTAL", "0");
    run(&mut cargo).with_context(|| format!("the core does not build for {triple}"))
}
