//! `sike keygen`, `encaps` and `decaps`.

use crate::args::{Decaps, Encaps, Keygen};
use crate::formats::{content::Content, format::Format, kind::Kind};
use crate::output::{self, Output};
use crate::{engine::Engine, input, scheme, sets};
use anyhow::{Context, Result};
use std::path::Path;

pub(crate) fn keygen(args: &Keygen, engine: &mut Engine) -> Result<()> {
    let set = sets::only(&sets::candidates(args.set))?;
    let [public_key, secret_key] = scheme::keygen(set, engine)?;
    let (format, hex) = (args.format, args.writing.hex);
    let outputs = [
        Output::new(&args.secret_key, Kind::SecretKey, set, &secret_key, format, hex)?,
        Output::new(&args.public_key, Kind::PublicKey, set, &public_key, format, hex)?,
    ];
    output::deliver(&outputs, &[], args.writing.force)
}

pub(crate) fn encaps(args: &Encaps, engine: &mut Engine) -> Result<()> {
    let name = || input::name(&args.public_key);
    let key = input::read(&args.public_key, Kind::PublicKey, &sets::candidates(args.set))?;
    let set = sets::of(&key).with_context(name)?;
    let sent = scheme::encaps(set, engine, &key.bytes).with_context(name)?;
    let (format, hex) = (Format::Official, args.writing.hex);
    let outputs = [
        Output::new(&args.ciphertext, Kind::Ciphertext, set, &sent.ciphertext, format, hex)?,
        Output::shared_secret(&args.shared_secret, &sent.shared_secret),
    ];
    output::deliver(&outputs, &[&args.public_key], args.writing.force)
}

pub(crate) fn decaps(args: &Decaps, engine: &mut Engine) -> Result<()> {
    let key = input::read(&args.secret_key, Kind::SecretKey, &sets::candidates(args.set))?;
    let ciphertext = input::read(&args.ciphertext, Kind::Ciphertext, &key.sets)?;
    let (_, key) = scheme::open_secret_key(&Content { sets: ciphertext.sets, ..key }, engine)
        .with_context(|| input::name(&args.secret_key))?;
    let shared = scheme::decapsulate(&*key, engine, &ciphertext.bytes)?;
    output::deliver(&[Output::shared_secret(Path::new("-"), &shared)], &[], false)
}
