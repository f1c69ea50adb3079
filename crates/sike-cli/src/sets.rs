//! Choosing a parameter set.

pub(crate) use crate::formats::lengths::length;
use crate::formats::{content::Content, lengths::alternatives};
use anyhow::{Context, Result, anyhow};
use sike_kem::any::Set;

/// The value of `--set`.
pub(crate) fn parse(name: &str) -> Result<Set, String> {
    name.parse().map_err(|_| format!("choose {}", alternatives(&candidates(None))))
}

/// The set that the user chose, or else all of them.
pub(crate) fn candidates(chosen: Option<Set>) -> Vec<Set> {
    chosen.map_or_else(|| Set::all().collect(), |set| vec![set])
}

/// The only one of `candidates`, or an error that names them.
pub(crate) fn only(candidates: &[Set]) -> Result<Set> {
    match candidates {
        [set] => Ok(*set),
        _ => Err(anyhow!("choose the parameter set with --set: {}", alternatives(candidates))),
    }
}

/// The only set that `content` fits.
pub(crate) fn of(content: &Content) -> Result<Set> {
    only(&content.sets).with_context(|| format!("the {} fits more than one set", content.kind))
}

/// The name that both versions of the specification use.
pub(crate) fn official_name(set: Set) -> &'static str {
    set.name().trim_end_matches("_round1")
}
