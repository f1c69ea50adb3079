//! A core whose ROM images were not loaded must say so, instead of giving a wrong result.

use super::links::AxiPort;
use super::{Bench, raw};
use crate::files;
use crate::simulator::{Program, ROM_DIRECTORY, Simulator};
use anyhow::{Context, Result, ensure};
use sike_device::registers::{COMMAND, Operation, REFUSED, SETS};
use sike_fpga_host::{Device, Error, Timeouts};
use std::ffi::OsString;
use std::fs;

pub(super) fn check(bench: &Bench) -> Result<()> {
    let images = fs::read_dir(bench.program.directory.join(ROM_DIRECTORY))?;
    let names: Vec<_> = images.map(|image| Ok(image?.file_name())).collect::<Result<_>>()?;
    ensure!(names.len() == 3, "each configuration has three ROMs, not {names:?}");
    for blank in names.chunks(1).chain([&names[..]]) {
        with_blank(bench, &names, blank).with_context(|| format!("with {blank:?} blank"))?;
    }
    let sets = raw::read_word(&mut bench.simulator.borrow_mut(), SETS)?;
    ensure!(sets == bench.configuration.sets_register(), "a sound core offers the sets {sets:#b}");
    Ok(())
}

fn with_blank(sound: &Bench, names: &[OsString], blank: &[OsString]) -> Result<()> {
    let directory = tempfile::tempdir()?;
    let roms = directory.path().join(ROM_DIRECTORY);
    fs::create_dir(&roms)?;
    for name in names {
        let image = files::read(&sound.program.directory.join(ROM_DIRECTORY).join(name))?;
        let zeros = "0\n".repeat(image.lines().count());
        files::update(&roms.join(name), if blank.contains(name) { &zeros } else { &image })?;
    }
    let program = Program { path: sound.program.path.clone(), directory: directory.path().into() };
    let bench = Bench::start(sound.configuration, sound.sets, program)?;
    refusals(&mut bench.simulator.borrow_mut(), bench.configuration.sets().start as u32)?;
    let error = Device::new(AxiPort(&bench), Timeouts::default()).err();
    ensure!(matches!(error, Some(Error::NoSets)), "the host gave {error:?}");
    Ok(())
}

/// Even a host that does not look at SETS gets no result.
fn refusals(simulator: &mut Simulator, set: u32) -> Result<()> {
    for operation in [Operation::KeyGen, Operation::Encaps, Operation::Decaps] {
        ensure!(raw::read_word(simulator, SETS)? == 0, "the core still offers a set");
        simulator.write(COMMAND, &[operation.command(set)])?;
        raw::expect_status(simulator, REFUSED, &format!("after {operation:?}"))?;
        raw::clear(simulator)?;
    }
    Ok(())
}
