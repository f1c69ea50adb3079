//! Parameter sets as run-time values, and finding one from the lengths of its data.

use crate::engine::Engine;
use crate::scheme::{self, Scheme};
use anyhow::{Result, anyhow};
use sike_kem::{ByteArray, ParameterSet};
use std::{fmt, str::FromStr};

pub(crate) use crate::kind::Kind;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Set {
    pub(crate) name: &'static str,
    lengths: [usize; 4],
    scheme: fn(&mut Engine) -> Box<dyn Scheme + '_>,
    is_supported: fn(&Engine) -> bool,
}

impl Set {
    pub(crate) fn of<S: ParameterSet>() -> Self {
        let lengths = [
            S::PublicKeyBytes::LEN,
            S::SecretKeyBytes::LEN,
            S::CiphertextBytes::LEN,
            S::SharedSecretBytes::LEN,
        ];
        Self {
            name: S::NAME,
            lengths,
            scheme: scheme::on_engine::<S>,
            is_supported: Engine::supports::<S>,
        }
    }

    pub(crate) fn all() -> Vec<Self> {
        let mut sets = Vec::new();
        sike_kem::for_each_kem_set!(S => { sets.push(Self::of::<S>()) });
        sets
    }

    /// The set that the user chose, or else all of them.
    pub(crate) fn candidates(chosen: Option<Self>) -> Vec<Self> {
        chosen.map_or_else(Self::all, |set| vec![set])
    }

    /// The only one of `candidates`, or an error that names them.
    pub(crate) fn only(candidates: &[Self]) -> Result<Self> {
        match candidates {
            [set] => Ok(*set),
            _ => Err(anyhow!("choose the parameter set with --set: {}", alternatives(candidates))),
        }
    }

    pub(crate) fn length(self, kind: Kind) -> usize {
        self.lengths[kind as usize]
    }

    /// The name that both versions of the specification use.
    pub(crate) fn official_name(self) -> &'static str {
        self.name.trim_end_matches("_round1")
    }

    /// The sets that an engine has.
    pub(crate) fn supported(engine: &Engine) -> Vec<Self> {
        Self::all().into_iter().filter(|set| (set.is_supported)(engine)).collect()
    }

    pub(crate) fn on(self, engine: &mut Engine) -> Box<dyn Scheme + '_> {
        (self.scheme)(engine)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Set {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let sets = Self::all();
        let found = sets.iter().find(|set| set.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| format!("choose {}", alternatives(&sets)))
    }
}

/// "a, b or c".
fn alternatives(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

fn with_length(sets: &[Set], kind: Kind, length: usize) -> Vec<Set> {
    sets.iter().copied().filter(|set| set.length(kind) == length).collect()
}

/// Those of `candidates` for which `bytes` have the length of a `kind`. If there are none, the
/// error says what was expected and what the bytes probably are.
pub(crate) fn fitting(candidates: &[Set], kind: Kind, bytes: &[u8]) -> Result<Vec<Set>> {
    let sets = with_length(candidates, kind, bytes.len());
    if !sets.is_empty() {
        return Ok(sets);
    }
    let mut lengths: Vec<usize> = candidates.iter().map(|set| set.length(kind)).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let subject = if let [set] = candidates { format!("{set} {kind}") } else { kind.to_string() };
    let (expected, found) = (alternatives(&lengths), bytes.len());
    Err(anyhow!(
        "a {subject} has {expected} bytes, but this has {found}; {}",
        guess(bytes, &lengths)
    ))
}

fn guess(bytes: &[u8], expected: &[usize]) -> String {
    let identify = |length: usize| {
        Kind::ALL.into_iter().find_map(|kind| {
            let sets = with_length(&Set::all(), kind, length);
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
