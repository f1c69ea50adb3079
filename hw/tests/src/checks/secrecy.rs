//! Two co-processors get the same treatment but for their secrets. Their registers may differ only
//! in the outputs, and after a wipe no flip-flop or memory may differ at all.

use super::frames::{self, READ, WRITE};
use super::raw::{self, WINDOW_WORDS};
use crate::simulator::{Program, Simulator};
use anyhow::{Context, Result, ensure};
use sike_device::registers::{
    CIPHERTEXT, COMMAND, DONE, IDENTITY, Operation, PUBLIC_KEY, REJECTION_SECRET, SHARED_SECRET,
    WORD_BYTES,
};
use sike_kem::{SikeP434, kat};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
enum Ending {
    Completion,
    ClearAfter(u32),
    ResetAfter(u32),
}

struct Twins {
    simulators: [Simulator; 2],
    records: [kat::Record<SikeP434>; 2],
    /// Which bytes of the state differed at power-up: those of Verilator's own pointers.
    is_pointer: Vec<bool>,
}

pub(super) fn check(program: &Program) -> Result<()> {
    let mut twins = Twins {
        simulators: [Simulator::start(program)?, Simulator::start(program)?],
        records: [raw::record(0), raw::record(1)],
        is_pointer: Vec::new(),
    };
    twins.is_pointer = twins.differences()?;
    for (operation, ending) in [
        (Operation::KeyGen, Ending::Completion),
        (Operation::Encaps, Ending::Completion),
        (Operation::Decaps, Ending::Completion),
        (Operation::KeyGen, Ending::ClearAfter(20_011)),
        (Operation::Encaps, Ending::ClearAfter(37)),
        (Operation::Encaps, Ending::ResetAfter(10_007)),
        (Operation::Decaps, Ending::ResetAfter(40_009)),
    ] {
        twins.run(operation, ending).with_context(|| format!("{operation:?} with {ending:?}"))?;
    }
    Ok(())
}

fn word_range(address: u16, bytes: usize) -> Range<usize> {
    let first = usize::from(address) / WORD_BYTES;
    first..first + bytes.div_ceil(WORD_BYTES)
}

impl Twins {
    fn run(&mut self, operation: Operation, ending: Ending) -> Result<()> {
        for (simulator, record) in self.simulators.iter_mut().zip(&self.records) {
            raw::load(simulator, &raw::public_inputs(&self.records[0]))?;
            for (address, words) in raw::secret_inputs(record) {
                simulator.write(address, &words)?;
                frames::transfer(simulator, 0, WRITE, address, &words)?;
            }
        }
        self.compare_registers(&[]).context("before the command")?;
        ensure!(!self.traces()?.is_empty(), "the comparison of states misses the secrets");
        self.both(|simulator| simulator.write(COMMAND, &[operation.command(0)]))?;

        match ending {
            Ending::Completion => {
                self.compare_registers(&[]).context("while busy")?;
                self.both(Simulator::finish)?;
                self.compare_outputs(operation)?;
                self.both(raw::clear)?;
            }
            Ending::ClearAfter(cycles) => self.both(|simulator| {
                ensure!(simulator.run(cycles)?, "the operation has ended already");
                raw::clear(simulator)
            })?,
            Ending::ResetAfter(cycles) => self.both(|simulator| {
                ensure!(simulator.run(cycles)?, "the operation has ended already");
                simulator.reset()?;
                simulator.finish()
            })?,
        }
        let traces = self.traces()?;
        ensure!(traces.is_empty(), "secrets leave traces at these bytes of the model: {traces:?}");
        Ok(())
    }

    fn compare_outputs(&mut self, operation: Operation) -> Result<()> {
        let record = &self.records[0];
        let shared = word_range(SHARED_SECRET, record.shared_secret.as_ref().len());
        let shared_words = shared.len();
        let outputs = match operation {
            Operation::KeyGen => {
                vec![word_range(PUBLIC_KEY, record.key.public_key().as_ref().len())]
            }
            Operation::Encaps => {
                vec![shared, word_range(CIPHERTEXT, record.ciphertext.as_ref().len())]
            }
            _ => vec![shared],
        };
        self.both(|simulator| raw::expect_status(simulator, DONE, "after an operation"))?;
        self.compare_registers(&outputs).context("when done")?;
        // The shared secret passes through both front ends, which must not keep it either.
        self.both(|simulator| {
            let words = simulator.read(SHARED_SECRET, shared_words)?;
            frames::transfer(simulator, 0, READ, SHARED_SECRET, &words)
        })
    }

    fn compare_registers(&mut self, outputs: &[Range<usize>]) -> Result<()> {
        let [first, second] =
            self.both_giving(|simulator| simulator.read(IDENTITY, WINDOW_WORDS))?;
        let inputs =
            &first[word_range(REJECTION_SECRET, (SHARED_SECRET - REJECTION_SECRET).into())];
        ensure!(inputs.iter().all(|&word| word == 0), "the buffers of secrets do not read as zero");
        for index in (0..WINDOW_WORDS).filter(|&index| first[index] != second[index]) {
            let is_output = outputs.iter().any(|output| output.contains(&index));
            ensure!(is_output, "address {:#x} depends on a secret", index * WORD_BYTES);
        }
        Ok(())
    }

    fn traces(&mut self) -> Result<Vec<usize>> {
        let differs = self.differences()?;
        Ok((0..differs.len()).filter(|&index| differs[index] && !self.is_pointer[index]).collect())
    }

    fn differences(&mut self) -> Result<Vec<bool>> {
        let [first, second] = self.both_giving(Simulator::state)?;
        Ok(first.iter().zip(&second).map(|(a, b)| a != b).collect())
    }

    fn both(&mut self, action: impl Fn(&mut Simulator) -> Result<()>) -> Result<()> {
        self.both_giving(action).map(drop)
    }

    fn both_giving<T>(&mut self, action: impl Fn(&mut Simulator) -> Result<T>) -> Result<[T; 2]> {
        let [first, second] = &mut self.simulators;
        Ok([action(first)?, action(second)?])
    }
}
