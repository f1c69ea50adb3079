//! Packages from PyPI, installed under target/.

use crate::files::{self, hardware_directory, output_directory};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

/// Installs what the requirements.txt in this folder of hw/ pins, and returns where.
pub(crate) fn install(folder: &str) -> Result<PathBuf> {
    let requirements = hardware_directory().join(folder).join("requirements.txt");
    let directory = output_directory().join("packages").join(folder);
    let (wanted, installed) = (files::read(&requirements)?, directory.join("requirements.txt"));
    if !files::holds(&installed, &wanted) {
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--upgrade"]);
        pip.args(["--disable-pip-version-check", "--root-user-action=ignore", "--target"]);
        // pip insists on every hash as soon as the file has one.
        sike_process::output(pip.arg(&directory).arg("--requirement").arg(requirements))?;
        files::update(&installed, &wanted)?;
    }
    Ok(directory)
}
