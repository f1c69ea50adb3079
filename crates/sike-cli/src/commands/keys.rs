//! `sike keygen`, `encaps` and `decaps`.

use crate::args::{Decaps, Encaps, Keygen};
use crate::formats::{kind::Kind, text};
use crate::{engine::Engine, input, output, scheme, sets};
use anyhow::{Context, Result};
use std::io::Write;

pub(crate) fn keygen(args: &Keygen, engine: &mut Engine) -> Result<()> {
    let [public_key, secret_key] =
        scheme::keygen(sets::only(&sets::candidates(args.set))?, engine)?;
    // The secret key is renamed last, so that after a failure an old one is still there.
    let files = [
        (args.public_key.as_path(), Kind::PublicKey, public_key.as_slice()),
        (args.secret_key.as_path(), Kind::SecretKey, secret_key.as_slice()),
    ];
    output::write(&files, &[], &args.writing)
}

pub(crate) fn encaps(args: &Encaps, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let (key, sets) = input::read(&args.public_key, Kind::PublicKey, &sets::candidates(args.set))?;
    let sent = sets::only(&sets)
        .context("the key fits both versions of SIKE")
        .and_then(|set| scheme::encaps(set, engine, &key))
        .with_context(|| args.public_key.display().to_string())?;
    let file = (args.ciphertext.as_path(), Kind::Ciphertext, sent.ciphertext.as_slice());
    output::write(&[file], &[&args.public_key], &args.writing)?;
    Ok(out.write_all(&text::hex_line(&sent.shared_secret))?)
}

pub(crate) fn decaps(args: &Decaps, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let (key, sets) = input::read(&args.secret_key, Kind::SecretKey, &sets::candidates(args.set))?;
    let (ciphertext, sets) = input::read(&args.ciphertext, Kind::Ciphertext, &sets)?;
    // A secret key is valid in one version of SIKE at most, so trying each settles the set.
    let mut attempt = |set| scheme::decaps(set, engine, &key, &ciphertext);
    let [_, shared] = attempt(sets[0])
        .or_else(|error| sets[1..].iter().find_map(|&set| attempt(set).ok()).ok_or(error))
        .with_context(|| args.secret_key.display().to_string())?;
    Ok(out.write_all(&text::hex_line(&shared))?)
}
