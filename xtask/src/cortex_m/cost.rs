//! `cargo xtask cost m4`: estimated cycles, and measured flash and stack.

use super::image::{Footprint, Image, M4F, output};
use anyhow::{Context, Result};
use std::{fs, path::Path};

const SETS: [&str; 4] = ["p434", "p503", "p610", "p751"];

/// The parts that `field_cost` marks before key import, and how often each calls its kernel.
const KERNELS: [&str; 6] = ["mul", "square", "fp2_mul", "fp2_square", "fp2_add", "fp2_sub"];
const CALLS: f64 = 100_000.0;

/// Measures one set or all of them, or only writes the image of one set to `elf`.
pub(crate) fn cost(set: Option<&str>, elf: Option<&Path>) -> Result<()> {
    let sets = match set {
        Some(name) => vec![feature_of(name)?],
        None => SETS.to_vec(),
    };
    if let Some(elf) = elf {
        let built = image("kem_cost", sets[0]).build()?;
        fs::copy(built, elf).with_context(|| format!("cannot write {}", elf.display()))?;
        return Ok(());
    }
    println!("Cycles are estimated under emulation, at zero wait states. M is millions.");
    sets.into_iter().try_for_each(report)
}

fn feature_of(name: &str) -> Result<&'static str> {
    let lower = name.to_ascii_lowercase();
    let set = SETS.into_iter().find(|&set| lower.strip_prefix("sike").unwrap_or(&lower) == set);
    set.with_context(|| format!("no final set is called {name}; there are {}", SETS.join(", ")))
}

fn image<'a>(program: &'a str, set: &'a str) -> Image<'a> {
    Image { set: Some(set), ..Image::new(program, M4F) }
}

fn report(set: &str) -> Result<()> {
    println!("\nSIKE{set}");
    for (tables, title) in [(true, "with tables"), (false, "without tables")] {
        let (cycles, report) = estimate::<3>(Image { tables, ..image("kem_cost", set) })?;
        let ([keygen, encaps, decaps], sum) = (cycles, cycles.iter().sum::<f64>());
        let Footprint { flash, statics, stack } = Footprint::parse(&report)?;
        println!("  {title}");
        println!(
            "    keygen {keygen:.1}M, encaps {encaps:.1}M, decaps {decaps:.1}M, sum {sum:.1}M"
        );
        println!("    bytes: flash {flash}, stack {stack}, other RAM {statics}");
    }
    let ([kernels @ .., import], _) = estimate::<{ KERNELS.len() + 1 }>(image("field_cost", set))?;
    println!("  public-key import {import:.1}M");
    let per_call = |(name, total): (&&str, f64)| format!("{name} {:.0}", total * 1e6 / CALLS);
    let kernels: Vec<String> = KERNELS.iter().zip(kernels).map(per_call).collect();
    println!("  a call in a loop: {}", kernels.join(", "));
    Ok(())
}

/// Millions of cycles for each of the image's marked parts, and everything that was printed.
fn estimate<const PARTS: usize>(image: Image<'_>) -> Result<([f64; PARTS], String)> {
    let report = output(crate::cost::estimator()?.arg("m4").arg(image.build()?))?;
    let parts: Vec<f64> = report
        .lines()
        .filter_map(|line| line.split_once("cortex-m4 ")?.1.strip_suffix("M cycles")?.parse().ok())
        .collect();
    let parts = parts.try_into().ok();
    Ok((parts.with_context(|| format!("expected {PARTS} parts in:\n{report}"))?, report))
}
