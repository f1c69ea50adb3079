//! The formats of a file with one key or ciphertext.

use super::text::{self, Line};
use super::{Bytes, kind::Kind};
use anyhow::{Result, bail};

/// Raw bytes, bare hexadecimal, or the right field of a record from an answer file.
pub fn parse(raw: Bytes, kind: Kind) -> Result<Bytes> {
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
