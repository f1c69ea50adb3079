//! `sike convert` and `sike public-key`.

use crate::args::{Convert, PublicKey};
use crate::formats::{Bytes, content::Content, format::Format, key_file, kind::Kind};
use crate::output::{self, Output};
use crate::{engine::Engine, input, scheme, sets};
use anyhow::{Context, Result, bail};
use sike_kem::any::Set;

pub(crate) fn convert(args: &Convert, engine: &mut Engine) -> Result<()> {
    let raw = input::read_key_file(&args.input)?;
    let (kind, set, official) =
        read_official(raw, args, engine).with_context(|| input::name(&args.input))?;
    let output = Output::new(&args.output, kind, set, &official, args.format, args.writing.hex)?;
    output::deliver(&[output], &[&args.input], args.writing.force)
}

/// The one thing in a file, checked and as its official bytes.
fn read_official(raw: Bytes, args: &Convert, engine: &mut Engine) -> Result<(Kind, Set, Bytes)> {
    let mut items = key_file::items(raw)?;
    if let Some(second) = items.get(1) {
        bail!("line {} starts a second value; keep the one to convert", second.line);
    }
    let content = Content::identify(items.remove(0), None, &sets::candidates(args.set))?;
    if content.kind == Kind::SecretKey {
        let (set, key) = scheme::open_secret_key(&content, engine)?;
        return Ok((content.kind, set, key.to_bytes()));
    }
    // Only an identifier depends on which of the fitting sets it is.
    let set = match (content.kind, args.format) {
        (Kind::PublicKey, Format::Der | Format::Pem) => sets::of(&content)?,
        _ => content.sets[0],
    };
    if content.kind == Kind::PublicKey {
        scheme::import_public_key(set, engine, &content.bytes)?;
    }
    Ok((content.kind, set, content.bytes))
}

pub(crate) fn public_key(args: &PublicKey, engine: &mut Engine) -> Result<()> {
    let content = input::read(&args.secret_key, Kind::SecretKey, &sets::candidates(args.set))?;
    let (set, key) =
        scheme::open_secret_key(&content, engine).with_context(|| input::name(&args.secret_key))?;
    let (official, hex) = (key.public_key().as_bytes(), args.writing.hex);
    let output = Output::new(&args.public_key, Kind::PublicKey, set, official, args.format, hex)?;
    output::deliver(&[output], &[&args.secret_key], args.writing.force)
}
