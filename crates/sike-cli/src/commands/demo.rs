//! `sike demo`.

use crate::engine::Engine;
use crate::{args::WARNING, sets::Set};
use anyhow::{Result, ensure};
use std::io::Write;

pub(crate) fn demo(set: Set, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let show = |bytes: &[u8]| format!("{} bytes, {}...", bytes.len(), hex::encode(&bytes[..16]));
    writeln!(out, "{WARNING}\n\n{set} on {engine}")?;
    let mut scheme = set.on(engine);
    let [public_key, secret_key] = scheme.keygen()?;
    writeln!(out, "1. Bob generates a key pair and sends the public key: {}", show(&public_key))?;
    let [ciphertext, sent] = scheme.encaps(&public_key)?;
    writeln!(
        out,
        "2. Alice checks it, encapsulates and sends a ciphertext: {}",
        show(&ciphertext)
    )?;
    let [_, received] = scheme.decaps(&secret_key, &ciphertext)?;
    writeln!(out, "3. Bob checks the ciphertext and decapsulates it.")?;
    ensure!(sent == received, "the shared secrets differ");
    Ok(writeln!(out, "The shared secrets match ({} bytes).", sent.len())?)
}
