//! The `sike` command against `cargo xtask fpga-sim`, as a user would run the two.

use super::answers;
use anyhow::{Context, Result, ensure};
use sike_fpga_host::{Address, Timeouts};
use sike_process::{output, spawn};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// A process that ends with this value.
pub(super) struct Owned(pub(super) Child);

impl Drop for Owned {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Builds the `sike` command, and returns its path.
pub(super) fn build_sike() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    // Beside this program, most dependencies are built already, and CI's tests are not disturbed.
    let program = std::env::current_exe()?;
    let target_directory =
        program.ancestors().nth(2).context("this program is outside a build directory")?;
    cargo.current_dir(crate::files::workspace_root()).env("CARGO_TARGET_DIR", target_directory);
    cargo.args([
        "build",
        "--quiet",
        "--package=sike-cli",
        "--message-format=json-render-diagnostics",
    ]);
    let path = output(&mut cargo)?.lines().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    });
    path.context("Cargo names no executable")
}

pub(super) fn check() -> Result<()> {
    let program = build_sike()?;
    let mut server = Command::new(std::env::current_exe()?);
    let mut server = Owned(spawn(server.arg("fpga-sim").stdout(Stdio::piped()))?);
    let mut lines = BufReader::new(server.0.stdout.take().expect("stdout is piped")).lines();
    let address = format!("uart:{}", lines.next().context("fpga-sim printed no path")??);
    let sike = |arguments: &str| {
        let mut command = Command::new(&program);
        command.args(["--device", &address]).args(arguments.split(' '));
        command
    };

    let first_user = address.parse::<Address>()?.open(Timeouts::default())?;
    let second_user = spawn(sike("info").stderr(Stdio::piped()))?.wait_with_output()?;
    let complaint = String::from_utf8_lossy(&second_user.stderr);
    ensure!(complaint.contains("in use"), "a second user was not turned away: {complaint}");
    let engine = first_user.engine();
    drop(first_user);

    let info = output(&mut sike("info"))?;
    ensure!(info.contains(&engine), "`sike info` does not name the {engine}:\n{info}");
    let file = output(&mut sike("kat --generate --set SIKEp434 --count 1"))?;
    answers::check_first_record(&file)
}
