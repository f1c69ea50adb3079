//! Delivering all of a command's outputs or none, and showing progress.

mod files;
mod stream;

use crate::formats::{Bytes, digits, format::Format, kind::Kind};
use crate::input::is_standard_stream;
use anyhow::{Context, Result, ensure};
use files::Replacement;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sike_kem::any::Set;
use std::path::{Path, PathBuf};

/// The bytes of a file, or of standard output for `-`.
pub(crate) struct Output<'a> {
    path: &'a Path,
    kind: Kind,
    bytes: Bytes,
    is_text: bool,
}

impl<'a> Output<'a> {
    /// The official bytes of a `kind` in `format`, and then in hexadecimal if `as_hex` is set.
    pub(crate) fn new(
        path: &'a Path,
        kind: Kind,
        set: Set,
        official: &[u8],
        format: Format,
        as_hex: bool,
    ) -> Result<Self> {
        let bytes = format.encode(kind, set, official)?;
        let bytes = if as_hex { digits::hex_line(&bytes) } else { bytes };
        Ok(Self { path, kind, bytes, is_text: as_hex || format == Format::Pem })
    }

    /// A shared secret as a line of hexadecimal.
    pub(crate) fn shared_secret(path: &'a Path, secret: &[u8]) -> Self {
        Self { path, kind: Kind::SharedSecret, bytes: digits::hex_line(secret), is_text: true }
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }
}

/// Writes every output, or fails and leaves the files as they were. No two may be the same file,
/// or one of `inputs`.
pub(crate) fn deliver(outputs: &[Output<'_>], inputs: &[&Path], force: bool) -> Result<()> {
    let (printed, stored): (Vec<&Output<'_>>, Vec<&Output<'_>>) =
        outputs.iter().partition(|output| is_standard_stream(output.path));
    stream::check(&printed)?;
    let inputs = inputs.iter().filter(|path| !is_standard_stream(path));
    let mut taken: Vec<PathBuf> = inputs.filter_map(|path| files::resolve(path).ok()).collect();
    let mut targets: Vec<(&Output<'_>, PathBuf)> = Vec::new();
    for output in stored {
        let mut check = || {
            let target = files::resolve(output.path)?;
            let is_taken =
                taken.contains(&target) || !printed.is_empty() && stream::leads_to(&target);
            ensure!(!is_taken, "the {} needs a file of its own", output.kind);
            files::check_replaceable(&target, force)?;
            taken.push(target.clone());
            Ok(target)
        };
        targets.push((output, check().with_context(|| output.name())?));
    }
    if targets.is_empty() {
        return stream::print(&printed);
    }

    #[cfg(unix)]
    let _held = HeldSignals::new()?;
    let mut replacement = Replacement::default();
    // Printing comes last, because it cannot be undone.
    match replacement.place(&targets, force).and_then(|()| stream::print(&printed)) {
        Ok(()) => replacement.confirm(),
        Err(error) => Err(replacement.undo(error)),
    }
}

/// While this lives, an interrupt waits, and so cannot stop the work halfway.
#[cfg(unix)]
struct HeldSignals(nix::sys::signal::SigSet);

#[cfg(unix)]
impl HeldSignals {
    fn new() -> nix::Result<Self> {
        use nix::sys::signal::{SigSet, SigmaskHow};
        SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK).map(Self)
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        // This fails only for a mask that is invalid.
        let _ = self.0.thread_set_mask();
    }
}

/// A bar on stderr, shown only on a terminal and cleared on drop.
pub(crate) fn progress(label: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
