//! Runs other programs, with an error that names the program and says how it ended.

use anyhow::{Context, Result, ensure};
use std::process::{Child, Command, Stdio};

/// Starts a program that runs beside this one.
pub fn spawn(command: &mut Command) -> Result<Child> {
    let program = command.get_program().display().to_string();
    command.spawn().with_context(|| format!("cannot start {program}; .ci/run installs every tool"))
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    output_for_input(command, Stdio::null())
}

/// As [`output`], for a command that reads its standard input.
pub fn output_for_input(command: &mut Command, input: impl Into<Stdio>) -> Result<String> {
    finish(command.stdin(input).stdout(Stdio::piped()))
}

/// Runs a command that must succeed, and lets it print.
pub fn run(command: &mut Command) -> Result<()> {
    finish(command).map(drop)
}

fn finish(command: &mut Command) -> Result<String> {
    let result = spawn(command)?.wait_with_output()?;
    let text = String::from_utf8_lossy(&result.stdout).into_owned();
    ensure!(result.status.success(), "{text}{command:?} ended with {}", result.status);
    Ok(text)
}
