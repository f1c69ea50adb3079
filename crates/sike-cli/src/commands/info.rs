//! `sike info`.

use crate::args::WARNING;
use crate::{engine::Engine, formats::kind::Kind, scheme, sets};
use anyhow::Result;
use sike_kem::Backend;
use std::io::Write;

pub(crate) fn info(engine: &Engine, out: &mut impl Write) -> Result<()> {
    write!(out, "{WARNING}\n\n{:<18}", "set, sizes in bytes")?;
    Kind::ALL.iter().try_for_each(|kind| write!(out, "{kind:>15}"))?;
    for set in scheme::supported_sets(engine) {
        write!(out, "\n{set:<19}")?;
        Kind::ALL.iter().try_for_each(|&kind| write!(out, "{:>15}", sets::length(set, kind)))?;
    }
    let &Engine::Software(in_use) = engine else {
        return Ok(writeln!(out, "\n\nThese run on {engine}.")?);
    };
    writeln!(out, "\n\nback end")?;
    for name in Backend::NAMES {
        let state = match name.parse::<Backend>() {
            Ok(backend) if backend == in_use => "in use",
            Ok(_) => "available",
            Err(_) => "not on this CPU",
        };
        writeln!(out, "{name:<19}{state}")?;
    }
    Ok(())
}
