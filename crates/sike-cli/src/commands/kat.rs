//! `sike kat`.

use crate::answer_file::{self, Record};
use crate::engine::Engine;
use crate::sets::{self, Kind, Set};
use crate::{args::Kat, input, output, scheme::Scheme, text};
use anyhow::{Context, Result, bail, ensure};
use sike_kem::kat;
use std::{io::Write, num::NonZeroUsize, path::Path};

const FILE_LIMIT_MIB: u64 = 256;
const OFFICIAL_RECORDS: usize = 100;

pub(crate) fn kat(args: &Kat, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let (candidates, count) = (Set::candidates(args.set), args.count.map(NonZeroUsize::get));
    let Some(path) = &args.file else {
        return generate(Set::only(&candidates)?, count.unwrap_or(OFFICIAL_RECORDS), engine, out);
    };
    let (set, checked) = check_file(path, &candidates, count.unwrap_or(usize::MAX), engine)
        .with_context(|| path.display().to_string())?;
    let records = if checked == 1 { "record matches" } else { "records match" };
    Ok(writeln!(out, "{set}: {checked} {records} on {engine}")?)
}

fn generate(set: Set, count: usize, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let (mut scheme, progress) = (set.on(engine), output::progress(set.name, count));
    writeln!(out, "# {}\n", set.official_name())?;
    for (count, seed) in kat::seeds().take(count).enumerate() {
        let text = scheme.record_text(count, &seed)?;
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
    let text = text.context("this is binary data, not an answer file")?;
    let records = || answer_file::records(&text).take(limit);
    let set = infer_set(&records().next().context("the file has no records")??, candidates)?;
    let total = records().take_while(Result::is_ok).count();
    let (mut scheme, progress) = (set.on(engine), output::progress(set.name, total));
    for record in records() {
        let record = record?;
        check_record(&record, set, scheme.as_mut()).with_context(|| record.name())?;
        progress.inc(1);
    }
    Ok((set, total))
}

/// The versions of SIKE have the same header, but shared secrets of different lengths.
fn infer_set(record: &Record, candidates: &[Set]) -> Result<Set> {
    Set::only(&fitting(record, candidates).with_context(|| record.name())?)
}

fn fitting(record: &Record, candidates: &[Set]) -> Result<Vec<Set>> {
    Kind::ALL.into_iter().try_fold(candidates.to_vec(), |sets, kind| {
        let Some(field) = record.field(kind) else { return Ok(sets) };
        sets::fitting(&sets, kind, &field.bytes)
            .with_context(|| format!("{} at line {}", kind.label(), field.line))
    })
}

fn check_record(record: &Record, set: Set, scheme: &mut dyn Scheme) -> Result<()> {
    fitting(record, &[set])?;
    let compare = |kind: Kind, computed: &[u8]| {
        let Some(field) = record.field(kind) else { return Ok(()) };
        if let Some(offset) = field.bytes.iter().zip(computed).position(|(a, b)| a != b) {
            bail!("{} at line {} does not match, from byte {offset}", kind.label(), field.line);
        }
        Ok(())
    };
    if let Some(seed) = &record.seed {
        let (fields, decapsulated) = scheme.record(seed)?;
        Kind::ALL.into_iter().zip(&fields).try_for_each(|(kind, field)| compare(kind, field))?;
        ensure!(
            *decapsulated == record.bytes(Kind::SharedSecret),
            "decapsulation gives another ss"
        );
        return Ok(());
    }
    let [public_key, shared] = scheme
        .decaps(record.bytes(Kind::SecretKey), record.bytes(Kind::Ciphertext))
        .context("sk")?;
    compare(Kind::PublicKey, &public_key)?;
    compare(Kind::SharedSecret, &shared)
}
