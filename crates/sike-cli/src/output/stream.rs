//! Standard output, for bytes that must arrive.

use super::Output;
use anyhow::{Result, anyhow, bail};
use std::io::{self, IsTerminal, Write};
use std::{fs::File, path::Path};

/// Standard output as a file. `Stdout` would keep a copy of a secret, and ignores some errors.
fn open() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}

/// Whether standard output is redirected to this file, so that replacing it would lose the output.
#[cfg(unix)]
pub(super) fn leads_to(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let [ours, theirs] = [open().and_then(|output| output.metadata()), file.metadata()]
        .map(|metadata| metadata.ok().map(|metadata| (metadata.dev(), metadata.ino())));
    ours.is_some() && ours == theirs
}

/// Elsewhere, a file that is open for a redirection cannot be replaced.
#[cfg(not(unix))]
pub(super) fn leads_to(_: &Path) -> bool {
    false
}

/// Refuses raw bytes where their reader could not use them.
pub(super) fn check(outputs: &[&Output<'_>]) -> Result<()> {
    match outputs {
        _ if outputs.iter().all(|output| output.is_text) => Ok(()),
        [first, second, ..] => bail!(
            "the {} and the {} would run together on standard output; \
             name a file for one, or add --hex",
            first.kind,
            second.kind
        ),
        [only] if io::stdout().is_terminal() => {
            bail!("the {} is raw bytes, and standard output is a terminal; add --hex", only.kind)
        }
        _ => Ok(()),
    }
}

pub(super) fn print(outputs: &[&Output<'_>]) -> Result<()> {
    for output in outputs {
        let write = || {
            let mut file = open()?;
            file.write_all(&output.bytes)?;
            // A disk may report only now that it is full.
            if file.metadata()?.is_file() { file.sync_all() } else { Ok(()) }
        };
        // A message, and not an `io::Error`, for which a closed pipe would count as success.
        write().map_err(|error| {
            anyhow!("cannot write the {} to standard output: {error}", output.kind)
        })?;
    }
    Ok(())
}
