//! What a length says about bytes.

use super::{format::Format, kind::Kind};
use anyhow::{Error, Result, anyhow};
use sike_kem::params::{Side, Version};
use sike_kem::{ByteArray, ParameterSet, any::Set};

/// The compressed sets of round 2, with the bytes of a public key, a secret key and a ciphertext.
const ROUND_2: [(&str, [usize; 3]); 4] = [
    ("SIKEp434_compressed", [196, 239, 209]),
    ("SIKEp503_compressed", [224, 280, 248]),
    ("SIKEp610_compressed", [273, 336, 297]),
    ("SIKEp751_compressed", [334, 413, 363]),
];

/// The parts of a set's secret key.
pub struct Shape {
    /// The bytes of s ‖ k.
    pub seed: usize,
    /// The same with k as long as an element of Fp, in the sets that sike-java has.
    pub padded_seed: Option<usize>,
    /// The bits that k may have.
    pub scalar_bits: usize,
}

impl Shape {
    /// The shape of `set`.
    pub fn of(set: Set) -> Self {
        sike_kem::for_each_kem_set!(S => {
            if S::NAME == set.name() {
                return const { Self::new::<S>() };
            }
        });
        unreachable!("`Set` has only the sets of `for_each_kem_set!`")
    }

    const fn new<S: ParameterSet>() -> Self {
        let can_be_padded = matches!(S::VERSION, Version::Final) && !S::COMPRESSED;
        let padded_seed = S::MessageBytes::LEN + S::InvariantBytes::LEN / 2;
        let side = if S::COMPRESSED { Side::Two } else { Side::Three };
        Self {
            seed: S::SeedBytes::LEN,
            padded_seed: if can_be_padded { Some(padded_seed) } else { None },
            scalar_bits: side.scalar_bits::<S>(),
        }
    }
}

/// The official bytes of a `kind` in `set`.
pub fn length(set: Set, kind: Kind) -> usize {
    match kind {
        Kind::PublicKey => set.public_key_len(),
        Kind::SecretKey => set.secret_key_len(),
        Kind::Ciphertext => set.ciphertext_len(),
        Kind::SharedSecret => set.shared_secret_len(),
    }
}

/// What bytes of some length are.
pub(super) struct Reading {
    pub(super) kind: Kind,
    pub(super) format: Format,
    pub(super) sets: Vec<Set>,
}

/// What `wanted` bytes are in `candidates`. No two kinds or formats share a length.
pub(super) fn reading(candidates: &[Set], wanted: usize) -> Option<Reading> {
    let official = Kind::ALL.map(|kind| (kind, Format::Official));
    let seeds = [Format::Padded, Format::Seed].map(|format| (Kind::SecretKey, format));
    official.into_iter().chain(seeds).find_map(|(kind, format)| {
        let fits = |&set: &Set| match format {
            Format::Seed => Shape::of(set).seed == wanted,
            Format::Padded => Shape::of(set).padded_seed == Some(wanted),
            _ => length(set, kind) == wanted,
        };
        let sets: Vec<Set> = candidates.iter().copied().filter(fits).collect();
        (!sets.is_empty()).then_some(Reading { kind, format, sets })
    })
}

/// "a, b or c".
pub fn alternatives(items: &[impl ToString]) -> String {
    let mut items: Vec<String> = items.iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

/// Those of `candidates` for which `bytes` have the official length of a `kind`.
pub fn fitting(candidates: &[Set], kind: Kind, bytes: &[u8]) -> Result<Vec<Set>> {
    reading(candidates, bytes.len())
        .filter(|reading| (reading.kind, reading.format) == (kind, Format::Official))
        .map(|reading| reading.sets)
        .ok_or_else(|| misfit(candidates, Some(kind), bytes))
}

/// The error for bytes of a wrong length: what was expected, and what they probably are.
pub(super) fn misfit(candidates: &[Set], kind: Option<Kind>, bytes: &[u8]) -> Error {
    let found = bytes.len();
    let Some(kind) = kind else {
        let sets = if let [set] = candidates { set.name() } else { "SIKE" };
        return anyhow!(
            "no key or ciphertext of {sets} has {found} bytes; {}",
            guess(bytes, None, 0)
        );
    };
    let mut lengths: Vec<usize> = candidates.iter().map(|&set| length(set, kind)).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let subject = if let [set] = candidates { format!("{set} {kind}") } else { kind.to_string() };
    let (expected, guess) = (alternatives(&lengths), guess(bytes, Some(kind), lengths[0]));
    anyhow!("a {subject} has {expected} bytes, but this has {found}; {guess}")
}

/// What has this length in the compressed format of round 2, and why that is refused.
pub fn in_round_2(length: usize) -> Option<(Kind, String)> {
    ROUND_2.iter().find_map(|(set, lengths)| {
        let kind = Kind::ALL[lengths.iter().position(|&known| known == length)?];
        Some((kind, format!("a {kind} of {set} in the format of round 2, which is not supported")))
    })
}

/// What `bytes` probably are, given that they are no `expected` of `shortest` bytes or more.
fn guess(bytes: &[u8], expected: Option<Kind>, shortest: usize) -> String {
    let all: Vec<Set> = Set::all().collect();
    let identify = |length: usize| {
        let current = reading(&all, length).map(|Reading { kind, format, sets }| {
            let part = if format.is_seed() { " without its public key" } else { "" };
            format!("a {kind} of {}{part}", alternatives(&sets))
        });
        // Two secret keys of round 2 are as long as today's ciphertexts.
        match (current, in_round_2(length)) {
            (Some(current), Some((kind, old))) if Some(kind) == expected => {
                Some(format!("{old}, or {current}"))
            }
            (current, old) => current.or(old.map(|(_, old)| old)),
        }
    };
    let without_line_end = bytes.strip_suffix(b"\r\n").or(bytes.strip_suffix(b"\n"));
    if bytes.is_empty() {
        "it is empty".into()
    } else if let Some(what) = identify(bytes.len()) {
        format!("it is probably {what}")
    } else if let Some(what) = without_line_end.and_then(|bytes| identify(bytes.len())) {
        format!("it is probably {what} with a line end added")
    } else if bytes.len() < shortest {
        "it is probably cut short".into()
    } else {
        "it is probably damaged, or not from SIKE".into()
    }
}

#[test]
fn no_two_kinds_or_formats_share_a_length() {
    let all: Vec<Set> = Set::all().collect();
    for &set in &all {
        let Shape { seed, padded_seed, .. } = Shape::of(set);
        let official = Kind::ALL.map(|kind| (length(set, kind), kind, Format::Official));
        let seeds = [(Some(seed), Format::Seed), (padded_seed, Format::Padded)]
            .map(|(length, format)| Some((length?, Kind::SecretKey, format)));
        for (length, kind, format) in official.into_iter().chain(seeds.into_iter().flatten()) {
            let found = reading(&all, length).unwrap();
            assert_eq!((found.kind, found.format, found.sets.contains(&set)), (kind, format, true));
        }
    }
}
