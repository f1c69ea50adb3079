//! Runs other programs.

use anyhow::{Context, Result, ensure};
use std::process::{Command, Stdio};

/// The standard output of a command that must succeed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let result = command.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let result = result.with_context(|| format!("cannot start {command:?}"))?;
    let text = String::from_utf8_lossy(&result.stdout).into_owned();
    ensure!(result.status.success(), "{text}{command:?} ended with {}", result.status);
    Ok(text)
}
