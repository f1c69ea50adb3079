//! From the bytes that a file spells to their kind, their format and the sets that they fit.

use super::key_file::{Encoding, Item};
use super::lengths::{self, Reading, Shape, alternatives};
use super::{Bytes, der, format::Format, kind::Kind};
use anyhow::{Result, ensure};
use sike_kem::any::Set;

/// A key or a ciphertext of the right length, which is otherwise unchecked.
pub struct Content {
    /// What it is.
    pub kind: Kind,
    /// The format that it was in.
    pub format: Format,
    /// One set or more.
    pub sets: Vec<Set>,
    /// The official bytes, or s ‖ k where the format is a seed.
    pub bytes: Bytes,
}

/// The kind that `bytes` have in some set and format.
pub(super) fn kind_of(bytes: &[u8]) -> Option<Kind> {
    let all: Vec<Set> = Set::all().collect();
    der::kind_of(bytes).or(lengths::reading(&all, bytes.len()).map(|reading| reading.kind))
}

impl Content {
    /// Reads `item` as a `wanted` of one of `candidates`, or as whatever it is.
    pub fn identify(item: Item, wanted: Option<Kind>, candidates: &[Set]) -> Result<Self> {
        let (bytes, wanted) = (item.bytes?, wanted.or(item.label));
        match item.encoding {
            Encoding::Pem => Self::from_der(&bytes, Format::Pem, wanted, candidates),
            _ if der::is_container(&bytes) => {
                Self::from_der(&bytes, Format::Der, wanted, candidates)
            }
            _ => Self::by_length(bytes, wanted, candidates),
        }
    }

    fn from_der(
        der: &[u8],
        format: Format,
        wanted: Option<Kind>,
        candidates: &[Set],
    ) -> Result<Self> {
        let (kind, set, key) = der::unwrap(der)?;
        if let Some(wanted) = wanted {
            ensure!(kind == wanted, "this is a {kind}, not a {wanted}");
        }
        ensure!(
            candidates.contains(&set),
            "this is a {kind} of {set}, not of {}",
            alternatives(candidates)
        );
        let sets = lengths::fitting(&[set], kind, key)?;
        Ok(Self { kind, format, sets, bytes: key.to_vec().into() })
    }

    fn by_length(mut bytes: Bytes, wanted: Option<Kind>, candidates: &[Set]) -> Result<Self> {
        let Reading { kind, format, sets } = lengths::reading(candidates, bytes.len())
            .filter(|reading| wanted.is_none_or(|wanted| wanted == reading.kind))
            .ok_or_else(|| lengths::misfit(candidates, wanted, &bytes))?;
        if format == Format::Padded {
            let length = Shape::of(sets[0]).seed;
            ensure!(
                bytes[length..].iter().fold(0, |bits, byte| bits | byte) == 0,
                "this is as long as a secret key of sike-java, but does not end in zeros"
            );
            bytes.truncate(length);
        }
        Ok(Self { kind, format, sets, bytes })
    }
}
