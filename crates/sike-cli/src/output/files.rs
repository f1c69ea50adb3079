//! Replacing several files in a way that can be undone.
//!
//! All old files leave their names before any new one arrives. So even a killed process leaves no
//! old file beside a new one, and what it does leave has a name that shows.

use super::Output;
use crate::{formats::kind::Kind, input};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const EXISTS: &str = "the file exists; --force replaces it";

/// The file that `path` names, with links resolved, whether or not it exists yet.
pub(super) fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(existing) = fs::canonicalize(path) {
        return Ok(existing);
    }
    input::refuse_broken_link(path)?;
    let absolute = std::path::absolute(path)?;
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    let (folder, name) = (absolute.parent().zip(absolute.file_name()))
        .filter(|_| !ends_in_separator)
        .context("this is not the name of a file")?;
    Ok(fs::canonicalize(folder).context("cannot open its folder")?.join(name))
}

pub(super) fn check_replaceable(target: &Path, force: bool) -> Result<()> {
    match fs::symlink_metadata(target) {
        Ok(metadata) => {
            ensure!(metadata.is_file(), "this exists and is not a regular file");
            ensure!(force, EXISTS);
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => bail!(error),
    }
    Ok(())
}

/// An empty file beside `target`, which is removed on drop.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
fn temporary_file(target: &Path, prefix: &str, kind: Kind) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match kind {
        Kind::SecretKey | Kind::SharedSecret => 0o600,
        Kind::PublicKey | Kind::Ciphertext => 0o666,
    }));
    builder.prefix(prefix).tempfile_in(target.parent().unwrap_or(target))
}

/// A complete temporary file beside `target`.
fn stage(output: &Output<'_>, target: &Path) -> Result<NamedTempFile> {
    let write = || {
        let file = temporary_file(target, "sike-new-", output.kind)?;
        file.as_file().write_all(&output.bytes)?;
        file.as_file().sync_all().map(|()| file)
    };
    write().with_context(|| format!("cannot write the {}", output.kind))
}

/// What has been done to the folders so far.
#[derive(Default)]
pub(super) struct Replacement {
    /// Where each old file is, and where it was.
    set_aside: Vec<(PathBuf, PathBuf)>,
    placed: Vec<PathBuf>,
}

impl Replacement {
    /// Gives each output its target's name. `confirm` or `undo` must follow.
    pub(super) fn place(&mut self, targets: &[(&Output<'_>, PathBuf)], force: bool) -> Result<()> {
        let mut staged: Vec<NamedTempFile> = Vec::new();
        for (output, target) in targets {
            staged.push(stage(output, target).with_context(|| output.name())?);
        }
        for (output, target) in targets.iter().filter(|(_, target)| force && target.exists()) {
            self.move_aside(target, output.kind).with_context(|| output.name())?;
        }
        for ((output, target), file) in targets.iter().zip(staged) {
            let renamed = if force { file.persist(target) } else { file.persist_noclobber(target) };
            renamed
                .map_err(|failure| match failure.error.kind() {
                    ErrorKind::AlreadyExists => anyhow!(EXISTS),
                    _ => failure.error.into(),
                })
                .with_context(|| output.name())?;
            self.placed.push(target.clone());
        }
        Ok(())
    }

    fn move_aside(&mut self, target: &Path, kind: Kind) -> io::Result<()> {
        let mut aside = temporary_file(target, "sike-old-", kind)?.into_temp_path();
        fs::rename(target, &aside)?;
        aside.disable_cleanup(true);
        self.set_aside.push((aside.to_path_buf(), target.to_owned()));
        Ok(())
    }

    /// Removes the old files.
    pub(super) fn confirm(self) -> Result<()> {
        for (aside, _) in self.set_aside {
            fs::remove_file(&aside).with_context(|| {
                format!("all is written, but an old file remains as {}", aside.display())
            })?;
        }
        Ok(())
    }

    /// Removes the new files and brings the old ones back. Returns `cause`, with whatever remains.
    pub(super) fn undo(self, mut cause: Error) -> Error {
        for target in &self.placed {
            if fs::remove_file(target).is_err() {
                cause = anyhow!("{cause:#}; the new {} cannot be removed", target.display());
            }
        }
        for (aside, target) in &self.set_aside {
            if fs::rename(aside, target).is_err() {
                cause =
                    anyhow!("{cause:#}; the old {} is now {}", target.display(), aside.display());
            }
        }
        cause
    }
}
