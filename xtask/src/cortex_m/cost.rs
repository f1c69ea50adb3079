//! `cargo xtask cost m4`: estimated cycles, and measured flash and stack.

use super::image::{Footprint, Image, M4F};
use crate::cost::{Measure, choose_sets, estimator, short_name};
use anyhow::{Context, Result};
use sike_kem::{ParameterSet, params::Version};
use sike_process::output;
use std::{fs, path::Path};

/// The kernels that `field_cost` measures, in its order. Its last part is the import of a key.
const KERNELS: [&str; 6] = ["mul", "square", "fp2_mul", "fp2_square", "fp2_add", "fp2_sub"];
/// How often it calls each kernel.
const CALLS: f64 = 100_000.0;

/// Measures one final set or all of them, or only writes the image of one set to `elf`.
pub(crate) fn cost(set: Option<&str>, elf: Option<&Path>) -> Result<()> {
    let mut sets = Vec::new();
    sike_kem::for_each_set!(S => { sets.extend((S::VERSION == Version::Final).then_some(S::NAME)) });
    let features: Vec<String> = choose_sets(sets, set)?.into_iter().map(short_name).collect();
    if let Some(elf) = elf {
        let built = image("kem_cost", &features[0]).build()?;
        fs::copy(built, elf).with_context(|| format!("cannot write {}", elf.display()))?;
        return Ok(());
    }
    println!("Cycles are estimated under emulation, at zero wait states. M is millions.");
    features.iter().try_for_each(|feature| report(feature))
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
    let report = output(estimator()?.arg("m4").arg(image.build()?))?;
    let cycles = Measure::parse_all(&report)?.into_iter().find(|column| column.name == "cortex-m4");
    Ok((cycles.context("the estimator reported no cycles of the M4")?.millions, report))
}
