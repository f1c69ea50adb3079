//! `sike demo`.

use crate::{args::WARNING, engine::Engine, scheme};
use anyhow::{Result, ensure};
use sike_kem::any::Set;
use std::io::Write;

pub(crate) fn demo(set: Set, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let show = |bytes: &[u8]| format!("{} bytes, {}...", bytes.len(), hex::encode(&bytes[..16]));
    writeln!(out, "{WARNING}\n\n{set} on {engine}")?;
    let [public_key, secret_key] = scheme::keygen(set, engine)?;
    writeln!(out, "1. Bob generates a key pair and sends the public key: {}", show(&public_key))?;
    let sent = scheme::encaps(set, engine, &public_key)?;
    writeln!(
        out,
        "2. Alice checks it, encapsulates and sends a ciphertext: {}",
        show(&sent.ciphertext)
    )?;
    let [_, received] = scheme::decaps(set, engine, &secret_key, &sent.ciphertext)?;
    writeln!(out, "3. Bob checks the ciphertext and decapsulates it.")?;
    ensure!(sent.shared_secret == received, "the shared secrets differ");
    Ok(writeln!(out, "The shared secrets match ({} bytes).", received.len())?)
}
