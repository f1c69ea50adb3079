//! Reading files, or standard input for `-`.

use crate::formats::{Bytes, content::Content, key_file, kind::Kind};
use anyhow::{Context, Result, bail, ensure};
use sike_kem::any::Set;
use std::io::{self, Read};
use std::{fs, fs::File, path::Path};
use zeroize::Zeroizing;

const KEY_FILE_LIMIT_MIB: u64 = 1;

/// Whether `path` stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How messages refer to an input.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { path.display().to_string() }
}

/// Fails if `path` is a symbolic link that leads to no file.
pub(crate) fn refuse_broken_link(path: &Path) -> Result<()> {
    if let (Ok(target), Err(error)) = (fs::read_link(path), fs::metadata(path)) {
        bail!("this is a link to {}, which cannot be followed: {error}", target.display());
    }
    Ok(())
}

/// The whole file, unless it is larger than the limit.
pub(crate) fn read_limited(path: &Path, limit_mib: u64) -> Result<Bytes> {
    let limit = limit_mib << 20;
    let too_large = || format!("the file is larger than {limit_mib} MiB");
    let (source, length): (Box<dyn Read>, u64) = if is_standard_stream(path) {
        (Box::new(io::stdin()), 0)
    } else {
        refuse_broken_link(path)?;
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "this is a folder");
        (Box::new(file), metadata.len())
    };
    ensure!(length <= limit, too_large());
    // A vector that grows leaves unwiped copies in freed memory. The extra room is for a key from
    // a pipe or a device, whose length is given as 0.
    let mut raw = Zeroizing::new(Vec::with_capacity(length as usize + (64 << 10)));
    source.take(limit + 1).read_to_end(&mut raw)?;
    ensure!(raw.len() as u64 <= limit, too_large());
    Ok(raw)
}

/// The bytes of a file with keys or ciphertexts.
pub(crate) fn read_key_file(path: &Path) -> Result<Bytes> {
    read_limited(path, KEY_FILE_LIMIT_MIB).with_context(|| name(path))
}

/// The `kind` in a file, with those of `candidates` that it fits.
pub(crate) fn read(path: &Path, kind: Kind, candidates: &[Set]) -> Result<Content> {
    key_file::item(read_key_file(path)?, kind)
        .and_then(|item| Content::identify(item, Some(kind), candidates))
        .with_context(|| name(path))
}
