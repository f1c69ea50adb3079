//! Choosing a parameter set: by its name, or from the lengths of its data.

use crate::formats::kind::Kind;
use anyhow::{Result, anyhow};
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

/// The bytes of a `kind` in `set`.
pub(crate) fn length(set: Set, kind: Kind) -> usize {
    match kind {
        Kind::PublicKey => set.public_key_len(),
        Kind::SecretKey => set.secret_key_len(),
        Kind::Ciphertext => set.ciphertext_len(),
        Kind::SharedSecret => set.shared_secret_len(),
    }
}

/// The name that both versions of the specification use.
pub(crate) fn official_name(set: Set) -> &'static str {
    set.name().trim_end_matches("_round1")
}

/// "a, b or c".
fn alternatives(items: &[impl ToString]) -> String {
    let mut items: Vec<String> = items.iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

fn with_length(sets: &[Set], kind: Kind, wanted: usize) -> Vec<Set> {
    sets.iter().copied().filter(|&set| length(set, kind) == wanted).collect()
}

/// Those of `candidates` for which `bytes` have the length of a `kind`. If there are none, the
/// error says what was expected and what the bytes probably are.
pub(crate) fn fitting(candidates: &[Set], kind: Kind, bytes: &[u8]) -> Result<Vec<Set>> {
    let sets = with_length(candidates, kind, bytes.len());
    if !sets.is_empty() {
        return Ok(sets);
    }
    let mut lengths: Vec<usize> = candidates.iter().map(|&set| length(set, kind)).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let subject = if let [set] = candidates { format!("{set} {kind}") } else { kind.to_string() };
    let (expected, found) = (alternatives(&lengths), bytes.len());
    Err(anyhow!(
        "a {subject} has {expected} bytes, but this has {found}; {}",
        guess(bytes, &lengths)
    ))
}

/// What `bytes` probably are, given that they have none of the `expected` lengths.
fn guess(bytes: &[u8], expected: &[usize]) -> String {
    let identify = |length: usize| {
        Kind::ALL.into_iter().find_map(|kind| {
            let sets = with_length(&candidates(None), kind, length);
            (!sets.is_empty()).then(|| format!("a {kind} of {}", alternatives(&sets)))
        })
    };
    let without_line_end = bytes.strip_suffix(b"\r\n").or(bytes.strip_suffix(b"\n"));
    if bytes.is_empty() {
        "it is empty".into()
    } else if let Some(what) = identify(bytes.len()) {
        format!("it is probably {what}")
    } else if let Some(what) = without_line_end.and_then(|bytes| identify(bytes.len())) {
        format!("it is probably {what} with a line end added")
    } else if expected.iter().all(|&length| bytes.len() < length) {
        "it is probably cut short".into()
    } else {
        "it is probably damaged, or not from SIKE".into()
    }
}
