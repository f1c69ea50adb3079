//! Reading keys and ciphertexts from files.

use crate::formats::{Bytes, key_file::parse, kind::Kind};
use crate::sets;
use anyhow::{Context, Result, ensure};
use sike_kem::any::Set;
use std::{fs::File, io::Read, path::Path};
use zeroize::Zeroizing;

const KEY_FILE_LIMIT_MIB: u64 = 1;

/// The whole file, unless it is larger than the limit.
pub(crate) fn read_limited(path: &Path, limit_mib: u64) -> Result<Bytes> {
    let limit = limit_mib << 20;
    let too_large = || format!("the file is larger than {limit_mib} MiB");
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    ensure!(!metadata.is_dir(), "this is a folder");
    ensure!(metadata.len() <= limit, too_large());
    // A vector that grows leaves unwiped copies in freed memory. The extra room is for a key from
    // a pipe or a device, whose length is given as 0.
    let mut raw = Zeroizing::new(Vec::with_capacity(metadata.len() as usize + (64 << 10)));
    file.take(limit + 1).read_to_end(&mut raw)?;
    ensure!(raw.len() as u64 <= limit, too_large());
    Ok(raw)
}

/// The `kind` in a file, and those of `candidates` that its length fits.
pub(crate) fn read(path: &Path, kind: Kind, candidates: &[Set]) -> Result<(Bytes, Vec<Set>)> {
    let read = || {
        let bytes = parse(read_limited(path, KEY_FILE_LIMIT_MIB)?, kind)?;
        let sets = sets::fitting(candidates, kind, &bytes)?;
        anyhow::Ok((bytes, sets))
    };
    read().with_context(|| path.display().to_string())
}
