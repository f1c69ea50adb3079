//! The `.rsp` format of NIST's known-answer tests.

use super::text::{self, Line};
use super::{Bytes, digits, kind::Kind};
use anyhow::{Context, Result, anyhow, bail, ensure};
use sike_kem::kat::SEED_BYTES;

/// A field's bytes, and where they stand.
pub struct Field {
    /// The number of its first line.
    pub line: usize,
    /// Its value.
    pub bytes: Bytes,
}

/// A record with a seed has every field. One without checks decapsulation, and needs no `pk`.
#[derive(Default)]
pub struct Record {
    /// The number of its first line.
    pub line: usize,
    count: Option<u64>,
    /// The field `seed`.
    pub seed: Option<[u8; SEED_BYTES]>,
    fields: [Option<Field>; 4],
}

impl Record {
    /// The field of this kind, if the record has it.
    pub fn field(&self, kind: Kind) -> Option<&Field> {
        self.fields[kind as usize].as_ref()
    }

    /// The bytes of a field, empty if it is absent.
    pub fn bytes(&self, kind: Kind) -> &[u8] {
        self.field(kind).map_or(&[], |field| &field.bytes)
    }

    /// How messages refer to the record.
    pub fn name(&self) -> String {
        match self.count {
            Some(count) => format!("record count = {count}"),
            None => format!("the record at line {}", self.line),
        }
    }

    /// Whether a line with this label belongs to the next record.
    fn is_ended_by(&self, label: &str) -> bool {
        match Kind::from_label(label) {
            Some(kind) => self.field(kind).is_some(),
            None if label.eq_ignore_ascii_case("seed") => self.seed.is_some(),
            None => label.eq_ignore_ascii_case("count"),
        }
    }

    fn add(&mut self, lines: &[Line<'_>]) -> Result<()> {
        let line @ Line { number, content, label, value, .. } = lines[0];
        let label = label.unwrap_or_default().to_ascii_lowercase();
        match (label.as_str(), Kind::from_label(&label)) {
            (_, Some(kind)) => {
                self.fields[kind as usize] =
                    Some(Field { line: number, bytes: digits::hex(lines)? });
            }
            ("seed", _) => {
                let seed = digits::hex(lines)?;
                self.seed = Some(seed.as_slice().try_into().map_err(|_| {
                    let (position, length) = (line.position_of(value), seed.len());
                    anyhow!("{position}: a seed has {SEED_BYTES} bytes, but this has {length}")
                })?);
            }
            ("count", _) => {
                let count = value.parse().ok().filter(|_| lines.len() == 1);
                self.count =
                    Some(count.with_context(|| {
                        format!("{}: count is no number", line.position_of(value))
                    })?);
            }
            _ => {
                bail!("{} is not count, seed, pk, sk, ct or ss, and `=`", line.position_of(content))
            }
        }
        Ok(())
    }

    fn check_complete(&self) -> Result<()> {
        for kind in Kind::ALL {
            let is_optional = kind == Kind::PublicKey && self.seed.is_none();
            ensure!(
                is_optional || self.field(kind).is_some(),
                "{} has no {}",
                self.name(),
                kind.label()
            );
        }
        Ok(())
    }
}

/// The records of `text` after any title, parsed one at a time.
pub fn records(text: &str) -> impl Iterator<Item = Result<Record>> {
    // Bounds the memory that a junk file can take. A real field has far fewer lines, even with
    // one digit on each.
    const MAX_LINES_PER_FIELD: usize = 1 << 16;
    let mut lines = text::lines(text).skip_while(Line::is_title).peekable();
    std::iter::from_fn(move || {
        let mut record = Record { line: lines.peek()?.number, ..Record::default() };
        let mut next = lines.next();
        while let Some(first) = next {
            let rest = std::iter::from_fn(|| lines.next_if(|line| line.label.is_none()));
            let field: Vec<Line<'_>> =
                [first].into_iter().chain(rest.take(MAX_LINES_PER_FIELD)).collect();
            if let Err(error) = record.add(&field) {
                return Some(Err(error));
            }
            next = lines.next_if(|line| !record.is_ended_by(line.label.unwrap_or_default()));
        }
        Some(record.check_complete().map(|()| record))
    })
}
