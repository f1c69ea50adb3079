//! The register map, and what the core does with commands and writes at the wrong time.

use super::raw::{self, CLEAR, WINDOW_WORDS, expect_status, read_word};
use crate::Configuration;
use crate::simulator::Simulator;
use anyhow::{Result, ensure};
use sike_device::registers::{
    BUSY, CIPHERTEXT, COMMAND, CYCLES, DONE, IDENTITY, IDLE, MAP_VERSION, Operation, PUBLIC_KEY,
    REFUSED, SHARED_SECRET, SIKE, TOKEN, WORD_BYTES,
};

pub(super) fn check(simulator: &mut Simulator, configuration: Configuration) -> Result<()> {
    after_reset(simulator, configuration)?;
    refusals(simulator, configuration)?;
    disturbed_decapsulation(simulator)
}

fn after_reset(simulator: &mut Simulator, configuration: Configuration) -> Result<()> {
    simulator.write(TOKEN, &[1])?;
    simulator.write(PUBLIC_KEY, &raw::pattern(1, WINDOW_WORDS / 2))?;
    simulator.reset()?;
    expect_status(simulator, BUSY, "during the wipe after a reset")?;
    simulator.finish()?;
    let mut expected = vec![0; WINDOW_WORDS];
    let sets = configuration.sets_register();
    expected[..4].copy_from_slice(&[SIKE, MAP_VERSION, sets, configuration.engine()]);
    ensure!(simulator.read(IDENTITY, WINDOW_WORDS)? == expected, "wrong registers after a reset");

    // All-zero or all-one words would hide an address that aliases COMMAND or TOKEN.
    let keygen = Operation::KeyGen.command(0);
    for address in (IDENTITY..PUBLIC_KEY).step_by(WORD_BYTES) {
        if address != COMMAND && address != TOKEN {
            simulator.write(address, &[keygen])?;
        }
    }
    ensure!(simulator.read(IDENTITY, WINDOW_WORDS)? == expected, "a stray write had an effect");
    raw::clear(simulator)
}

fn refusals(simulator: &mut Simulator, configuration: Configuration) -> Result<()> {
    let keygen = Operation::KeyGen.command(0);
    let unknown_operations = [0, 5, 9, 15];
    let unknown_sets =
        [configuration.sets().end as u32, 8, 15].map(|set| Operation::Encaps.command(set));
    let stray_bits = [keygen | 1 << 8, keygen | 1 << 31, u32::MAX];
    for command in [&unknown_operations[..], &unknown_sets, &stray_bits].concat() {
        simulator.write(COMMAND, &[command])?;
        expect_status(simulator, REFUSED, &format!("after command {command:#x}"))?;
        simulator.write(COMMAND, &[keygen])?;
        expect_status(simulator, REFUSED, "after a command that follows a refusal")?;
        simulator.write(PUBLIC_KEY, &[1])?;
        ensure!(read_word(simulator, PUBLIC_KEY)? == 0, "a buffer took a write after a refusal");
        raw::clear(simulator)?;
    }
    Ok(())
}

/// Commands and inputs that come while the core is busy or done must change nothing.
fn disturbed_decapsulation(simulator: &mut Simulator) -> Result<()> {
    let (record, other) = (raw::record(0), raw::record(1));
    let disturb = |simulator: &mut Simulator| -> Result<()> {
        raw::load(simulator, &raw::public_inputs(&other))?;
        raw::load(simulator, &raw::secret_inputs(&other))?;
        simulator.write(SHARED_SECRET, &raw::pattern(2, 8))?;
        simulator.write(COMMAND, &[Operation::KeyGen.command(1)])?;
        simulator.write(COMMAND, &[0])
    };
    simulator.write(TOKEN, &[0x1234_5678])?;
    raw::load(simulator, &raw::public_inputs(&record))?;
    raw::load(simulator, &raw::secret_inputs(&record))?;
    simulator.write(COMMAND, &[Operation::Decaps.command(0)])?;
    expect_status(simulator, BUSY, "after a command")?;
    let early = read_word(simulator, CYCLES)?;
    disturb(simulator)?;
    ensure!(read_word(simulator, CYCLES)? > early, "CYCLES does not count during an operation");
    simulator.finish()?;
    let cycles = read_word(simulator, CYCLES)?;
    disturb(simulator)?;
    expect_status(simulator, DONE, "after an operation")?;

    let shared = raw::words(record.shared_secret.as_ref());
    ensure!(simulator.read(SHARED_SECRET, shared.len())? == shared, "a late write had an effect");

    simulator.write(COMMAND, &[CLEAR])?;
    expect_status(simulator, BUSY, "during Clear")?;
    disturb(simulator)?;
    simulator.finish()?;
    expect_status(simulator, IDLE, "after Clear")?;
    ensure!(simulator.read(CYCLES, 2)? == [cycles, 0x1234_5678], "Clear changed CYCLES or TOKEN");
    for buffer in [PUBLIC_KEY, CIPHERTEXT] {
        let words = simulator.read(buffer, WINDOW_WORDS / 4)?;
        ensure!(words.iter().all(|&word| word == 0), "Clear left data at {buffer:#x}");
    }
    Ok(())
}
