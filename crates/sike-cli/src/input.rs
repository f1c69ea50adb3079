//! Reading keys and ciphertexts from files.

use crate::scheme::Bytes;
use crate::sets::{self, Kind, Set};
use crate::text::{self, Line};
use anyhow::{Context, Result, bail, ensure};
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
    // Pipes and devices have no length. Room for a key up front leaves no copy of it behind.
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

/// Raw bytes, bare hexadecimal, or the right field of a record from an answer file.
fn parse(raw: Bytes, kind: Kind) -> Result<Bytes> {
    let Some(text) = text::decode(&raw) else { return Ok(raw) };
    let lines: Vec<Line<'_>> = text::lines(&text).collect();
    let fields: Vec<&[Line<'_>]> = lines.chunk_by(|_, next| next.label.is_none()).collect();
    let kind_of = |field: &[Line<'_>]| field[0].label.and_then(Kind::from_label);
    let wanted: Vec<_> = fields.iter().filter(|field| kind_of(field) == Some(kind)).collect();
    let label = kind.label();
    match (&wanted[..], &fields[..]) {
        ([field], _) => text::hex(field),
        ([_, second, ..], _) => {
            bail!("line {} starts a second `{label} =`; keep one", second[0].number)
        }
        ([], []) => text::hex(&[]),
        ([], [field]) if field[0].label.is_none() => text::hex(field),
        ([], [field]) if let Some(other) = kind_of(field) => {
            bail!("this is a {other}, not a {kind}")
        }
        _ => bail!("expected a {kind} as raw bytes, as hexadecimal or after `{label} =`"),
    }
}
