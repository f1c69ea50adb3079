//! `cargo xtask test-target` for Cortex-M targets.

use super::image::{Footprint, Image, M4F};
use anyhow::{Result, bail, ensure};

const M4_WITHOUT_FPU: &str = "thumbv7em-none-eabi";
const M33: &str = "thumbv8m.main-none-eabihf";

/// The most stack for each set, and the most flash with and without tables, in KiB.
const STACK_LIMITS: [(&str, u32); 2] = [("p434", 10), ("p751", 16)];
const FLASH_LIMITS: [(bool, u32); 2] = [(true, 192), (false, 56)];

pub(crate) fn test(triple: &str) -> Result<()> {
    let twin = Image::new("twin", triple);
    match triple {
        M4F => {
            check_kernels(triple, &["release", "speed", "dev"])?;
            check_answers(twin, "m4")?;
            show(Image::new("bad_input", triple), &[])?;
            show(Image { set: Some("compressed"), ..Image::new("compressed", triple) }, &[])?;
            check_footprints()
        }
        M4_WITHOUT_FPU => {
            check_kernels(triple, &["release"])?;
            check_answers(twin, "m4")
        }
        M33 => {
            check_answers(twin, "portable")?;
            check_answers(Image { cpu: Some("cortex-m33"), ..twin }, "m4")
        }
        _ => bail!("no tests for {triple}; Cortex-M has {M4F}, {M4_WITHOUT_FPU} and {M33}"),
    }
}

fn show(image: Image<'_>, qemu_arguments: &[&str]) -> Result<String> {
    let Image { program, triple, profile, cpu, .. } = image;
    println!("-- {program} for {}, profile {profile}", cpu.unwrap_or(triple));
    image.run(qemu_arguments).inspect(|report| print!("{report}"))
}

fn check_kernels(triple: &str, profiles: &[&str]) -> Result<()> {
    for profile in profiles {
        show(Image { profile, ..Image::new("kernels", triple) }, &["-icount", "shift=0"])?;
    }
    Ok(())
}

fn check_answers(twin: Image<'_>, backend: &str) -> Result<()> {
    let report = show(twin, &[])?;
    ensure!(report.contains(&format!("back end: {backend}\n")), "the back end is not {backend}");
    Ok(())
}

fn check_footprints() -> Result<()> {
    for (tables, flash_limit) in FLASH_LIMITS {
        for (set, stack_limit) in STACK_LIMITS {
            let image = Image { set: Some(set), tables, ..Image::new("kem_cost", M4F) };
            let Footprint { flash, stack, .. } = Footprint::parse(&image.run(&[])?)?;
            let with = if tables { "with" } else { "without" };
            println!("-- {set} {with} tables: {flash} bytes of flash, {stack} of stack");
            ensure!(flash <= flash_limit * 1024, "that is over {flash_limit} KiB of flash");
            ensure!(stack <= stack_limit * 1024, "that is over {stack_limit} KiB of stack");
        }
    }
    Ok(())
}
