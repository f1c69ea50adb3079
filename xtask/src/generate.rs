//! Writes or checks the generated source files.

use anyhow::{Context, Result, ensure};
use sike_gen::{Generator, Modulus, arm, avx512, cortex_m4::M4, render, x86_64};
use std::fs;

/// The exponents of 2 and 3 in p + 1.
pub(crate) const PRIMES: [(u32, u32); 5] =
    [(216, 137), (250, 159), (305, 192), (372, 239), (486, 301)];

pub(crate) fn run(check: bool) -> Result<()> {
    let mut stale = Vec::new();
    let sources = kernels().into_iter().chain([crate::prices::module()]);
    let sources = sources.chain([crate::c_library::header()]);
    let files = sources.map(|(name, source)| (name, source.into_bytes()));
    for (name, source) in files.chain(crate::tables::files()?) {
        let path = crate::workspace_root().join(&name);
        if fs::read(&path).is_ok_and(|old| old == source) {
            continue;
        }
        if check {
            stale.push(name);
        } else {
            fs::write(&path, source).with_context(|| format!("cannot write {name}"))?;
            println!("wrote {name}");
        }
    }
    ensure!(stale.is_empty(), "run `cargo xtask generate`; out of date: {}", stale.join(", "));
    Ok(())
}

/// The path and source of each module of kernels.
fn kernels() -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (e2, e3) in PRIMES {
        let modulus = Modulus::sike(e2, e3);
        let generators: [(&str, &dyn Generator); _] = [
            ("adx", &x86_64::Adx::tuned(&modulus)),
            ("ifma", &avx512::Ifma),
            ("a64", &arm::A64),
            ("a64_asimd", &arm::A64Asimd),
            ("neon", &arm::Neon),
            ("m4/fpu", &M4 { fpu: true }),
            ("m4/stack", &M4 { fpu: false }),
        ];
        for (folder, generator) in generators {
            let path = format!("crates/sike-asm/src/{folder}/p{}.rs", modulus.bits());
            files.push((path, render(generator, &modulus)));
        }
    }
    files
}
