//! `sike inspect`. It prints nothing of a key itself.

use crate::engine::{DeviceError, Engine};
use crate::formats::key_file::{self, Item};
use crate::formats::lengths::{self, alternatives};
use crate::formats::{content::Content, kind::Kind};
use crate::{args::Inspect, input, scheme, sets};
use anyhow::{Result, ensure};
use sike_kem::any::Set;
use std::io::Write;

/// The lines about one item, each with its heading.
type Report = Vec<(&'static str, String)>;

pub(crate) fn inspect(args: &Inspect, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let items: Vec<Result<Item>> = match key_file::items(input::read_key_file(&args.file)?) {
        Ok(items) => items.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    };
    let (candidates, are_several) = (sets::candidates(args.set), items.len() > 1);
    let (mut paragraphs, mut is_valid) = (Vec::<String>::new(), true);
    for item in items {
        let mut report = Report::new();
        let verdict = item.and_then(|item| {
            report.extend(are_several.then(|| ("line", item.line.to_string())));
            describe(item, &candidates, engine, &mut report)
        });
        is_valid &= verdict.is_ok();
        let verdict = match verdict {
            Err(error) if error.is::<DeviceError>() => return Err(error),
            Err(error) => format!("no: {error:#}"),
            Ok(verdict) => verdict.into(),
        };
        report.push(("valid", verdict));
        paragraphs.push(report.iter().map(|(name, text)| format!("{name:<8}{text}\n")).collect());
    }
    // The exit code tells of an invalid file even where nobody reads the report.
    let printed = out.write_all(paragraphs.join("\n").as_bytes());
    ensure!(is_valid, "{} is not valid", input::name(&args.file));
    Ok(printed?)
}

/// Adds what is known of `item`, and returns how sure it is to be valid.
fn describe(
    item: Item,
    candidates: &[Set],
    engine: &mut Engine,
    report: &mut Report,
) -> Result<&'static str> {
    let (encoding, label) = (item.encoding, item.label);
    let content = Content::identify(item, None, candidates)?;
    let checked = valid_sets(&content, engine);
    report.push(("kind", content.kind.to_string()));
    report.push(("set", alternatives(checked.as_ref().unwrap_or(&content.sets))));
    report.push(("format", format!("{}, as {encoding}", content.format)));
    if let (None, Some((_, old))) = (label, lengths::in_round_2(content.bytes.len())) {
        report.push(("or", old));
    }
    checked.map(|_| match content.kind {
        Kind::SecretKey if content.format.is_seed() => "yes, but damage to a seed does not show",
        Kind::SecretKey | Kind::PublicKey => "yes",
        Kind::Ciphertext | Kind::SharedSecret => "yes, as far as its length tells",
    })
}

/// Those of the content's sets in which it is valid, or why there is none.
fn valid_sets(content: &Content, engine: &mut Engine) -> Result<Vec<Set>> {
    match content.kind {
        Kind::SecretKey if content.format.is_seed() => {
            let check = |&set: &Set| scheme::check_seed(set, &content.bytes);
            let valid: Vec<Set> =
                content.sets.iter().filter(|set| check(set).is_ok()).copied().collect();
            if valid.is_empty() {
                check(&content.sets[0])?;
            }
            Ok(valid)
        }
        Kind::SecretKey => Ok(vec![scheme::open_secret_key(content, engine)?.0]),
        // Sets whose public keys are equally long have the same prime, and so the same checks.
        Kind::PublicKey => {
            scheme::import_public_key(content.sets[0], engine, &content.bytes)?;
            Ok(content.sets.clone())
        }
        Kind::Ciphertext | Kind::SharedSecret => Ok(content.sets.clone()),
    }
}
