//! `sike kat`.

use crate::formats::answer_file::{self, Record};
use crate::formats::{kind::Kind, lengths, text};
use crate::{args::Kat, engine::Engine, erased, input, output, scheme, sets};
use anyhow::{Context, Result, anyhow, bail, ensure};
use sike_kem::{any::Set, kat};
use std::{io::Write, num::NonZeroUsize, path::Path};

const FILE_LIMIT_MIB: u64 = 256;
const OFFICIAL_RECORDS: usize = 100;

pub(crate) fn kat(args: &Kat, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let (candidates, count) = (sets::candidates(args.set), args.count.map(NonZeroUsize::get));
    let Some(path) = &args.file else {
        return generate(sets::only(&candidates)?, count.unwrap_or(OFFICIAL_RECORDS), engine, out);
    };
    let (set, checked) = check_file(path, &candidates, count.unwrap_or(usize::MAX), engine)
        .with_context(|| input::name(path))?;
    let records = if checked == 1 { "record matches" } else { "records match" };
    let shortfall = count.filter(|&count| checked < count).map_or(String::new(), |count| {
        format!("; the file has only {checked} of the {count} that --count asks for")
    });
    Ok(writeln!(out, "{set}: {checked} {records} on {engine}{shortfall}")?)
}

fn generate(set: Set, count: usize, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let progress = output::progress(set.name(), count);
    writeln!(out, "# {}\n", sets::official_name(set))?;
    for (count, seed) in kat::seeds().take(count).enumerate() {
        let mut text = String::new();
        erased::set::operations(set).compute_record(engine, &seed)?.write(count, &mut text)?;
        progress.suspend(|| out.write_all(text.as_bytes()))?;
        progress.inc(1);
    }
    Ok(())
}

fn check_file(
    path: &Path,
    candidates: &[Set],
    limit: usize,
    engine: &mut Engine,
) -> Result<(Set, usize)> {
    let text = text::decode(&input::read_limited(path, FILE_LIMIT_MIB)?);
    let records = || answer_file::records(&text).take(limit);
    let first = records().next().unwrap_or_else(|| Err(anyhow!("the file has no records")));
    let is_binary = || text::lines(&text).any(|line| text::is_garbled(line.content));
    if first.is_err() && is_binary() {
        bail!("this is binary data, not an answer file");
    }
    let set = infer_set(&first?, candidates)?;
    let total = records().take_while(Result::is_ok).count();
    let progress = output::progress(set.name(), total);
    for record in records() {
        let record = record?;
        check_record(&record, set, engine).with_context(|| record.name())?;
        progress.inc(1);
    }
    Ok((set, total))
}

/// The versions of SIKE have the same header, but shared secrets of different lengths.
fn infer_set(record: &Record, candidates: &[Set]) -> Result<Set> {
    sets::only(&fitting(record, candidates).with_context(|| record.name())?)
}

fn fitting(record: &Record, candidates: &[Set]) -> Result<Vec<Set>> {
    Kind::ALL.into_iter().try_fold(candidates.to_vec(), |sets, kind| {
        let Some(field) = record.field(kind) else { return Ok(sets) };
        lengths::fitting(&sets, kind, &field.bytes)
            .with_context(|| format!("{} at line {}", kind.label(), field.line))
    })
}

fn check_record(record: &Record, set: Set, engine: &mut Engine) -> Result<()> {
    fitting(record, &[set])?;
    let compare = |kind: Kind, computed: &[u8]| {
        let Some(field) = record.field(kind) else { return Ok(()) };
        if let Some(offset) = field.bytes.iter().zip(computed).position(|(a, b)| a != b) {
            bail!("{} at line {} does not match, from byte {offset}", kind.label(), field.line);
        }
        Ok(())
    };
    if let Some(seed) = &record.seed {
        let computed = erased::set::operations(set).compute_record(engine, seed)?;
        let (key, sent) = (computed.key(), computed.encapsulation());
        let decapsulated = scheme::decapsulate(key, engine, &sent.ciphertext)?;
        compare(Kind::PublicKey, key.public_key().as_bytes())?;
        compare(Kind::SecretKey, &key.to_bytes())?;
        compare(Kind::Ciphertext, &sent.ciphertext)?;
        compare(Kind::SharedSecret, &sent.shared_secret)?;
        ensure!(
            *decapsulated == record.bytes(Kind::SharedSecret),
            "decapsulation gives another ss"
        );
        return Ok(());
    }
    let [public_key, shared] =
        scheme::decaps(set, engine, record.bytes(Kind::SecretKey), record.bytes(Kind::Ciphertext))
            .context("sk")?;
    compare(Kind::PublicKey, &public_key)?;
    compare(Kind::SharedSecret, &shared)
}
