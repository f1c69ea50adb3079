//! Writing files so that none is lost or left half-written, and showing progress.

use crate::args::Writing;
use crate::formats::{kind::Kind, text};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{ErrorKind, Write};
use std::{fs, path::Path, path::PathBuf};
use tempfile::NamedTempFile;

const EXISTS: &str = "the file exists; --force replaces it";

/// The file that `path` names, with links resolved, whether or not it exists yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(existing) = fs::canonicalize(path) {
        return Ok(existing);
    }
    let absolute = std::path::absolute(path)?;
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    let (folder, name) = (absolute.parent().zip(absolute.file_name()))
        .filter(|_| !ends_in_separator)
        .context("this is not the name of a file")?;
    Ok(fs::canonicalize(folder).context("cannot open its folder")?.join(name))
}

/// A complete temporary file beside `target`.
fn stage(target: &Path, kind: Kind, bytes: &[u8], options: &Writing) -> Result<NamedTempFile> {
    if let Ok(metadata) = fs::symlink_metadata(target) {
        ensure!(metadata.is_file(), "this exists and is not a regular file");
        ensure!(options.force, EXISTS);
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match kind {
        Kind::SecretKey => 0o600,
        _ => 0o666,
    }));
    let mut file = builder.prefix(".sike").tempfile_in(target.parent().unwrap_or(target))?;
    let hex = options.hex.then(|| text::hex_line(bytes));
    file.write_all(hex.as_deref().map_or(bytes, Vec::as_slice))
        .and_then(|()| file.as_file().sync_all())
        .with_context(|| format!("cannot write the {kind}"))?;
    Ok(file)
}

/// Writes every file under another name first, and renames them in order once all are complete.
/// No two may be the same file, or one of `inputs`.
pub(crate) fn write(
    files: &[(&Path, Kind, &[u8])],
    inputs: &[&Path],
    options: &Writing,
) -> Result<()> {
    let mut taken: Vec<PathBuf> = inputs.iter().filter_map(|path| resolve(path).ok()).collect();
    let mut staged = Vec::new();
    for &(path, kind, bytes) in files {
        let mut prepare = || {
            let target = resolve(path)?;
            ensure!(!taken.contains(&target), "the {kind} needs a file of its own");
            taken.push(target.clone());
            Ok((stage(&target, kind, bytes, options)?, target))
        };
        staged.push((path, prepare().with_context(|| path.display().to_string())?));
    }
    for (path, (file, target)) in staged {
        let renamed =
            if options.force { file.persist(target) } else { file.persist_noclobber(target) };
        renamed
            .map_err(|failure| match failure.error.kind() {
                ErrorKind::AlreadyExists => anyhow!(EXISTS),
                _ => failure.error.into(),
            })
            .with_context(|| path.display().to_string())?;
    }
    Ok(())
}

/// A bar on stderr, shown only on a terminal and cleared on drop.
pub(crate) fn progress(label: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
