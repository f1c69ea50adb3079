//! One operation on the registers, from the token to the wipe.

use crate::{Error, Transport};
use sike_device::registers::{self, BUSY, DONE, IDLE, Operation, REFUSED, WORD_BYTES};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

/// What a failed read gives on PCIe.
pub(crate) const ALL_ONES: u32 = u32::MAX;

/// The pause between polls is the time waited so far, divided by this. So the end of a short
/// operation is noticed soon, and a long one takes few polls.
const PAUSE_DIVISOR: u32 = 16;
const LONGEST_PAUSE: Duration = Duration::from_millis(50);
/// A sleep shorter than this would overshoot by more than its length.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);

/// Bytes for the buffer at an address.
pub(crate) type Input<'a> = (u16, &'a [u8]);
/// Room for the bytes of the buffer at an address.
pub(crate) type Output<'a> = (u16, &'a mut [u8]);

pub(crate) struct Command<'a> {
    transport: &'a mut dyn Transport,
    timeout: Duration,
    /// Whether silence can mean that the device is computing.
    may_fall_silent: bool,
    token: u32,
}

impl<'a> Command<'a> {
    pub(crate) fn new(transport: &'a mut dyn Transport, timeout: Duration, engine: u32) -> Self {
        // The token must be neither 0, which a reset gives, nor all ones, which a failed read gives.
        let token = RandomState::new().hash_one(()) as u32 >> 1 | 1;
        let always_answering =
            [registers::ENGINE_RTL, registers::ENGINE_SYSTOLIC, registers::ENGINE_RISCV];
        Self { transport, timeout, may_fall_silent: !always_answering.contains(&engine), token }
    }

    /// Fills the outputs and returns the cycles. The device is wiped, even after a failure.
    pub(crate) fn run(
        mut self,
        command: u32,
        inputs: &[Input<'_>],
        outputs: &mut [Output<'_>],
    ) -> Result<u32, Error> {
        let outcome = self.attempt(command, inputs, outputs);
        if outcome.is_err() {
            // If this Clear fails too, the caller still gets the first error, which is the cause.
            let _ = self.transport.write(registers::COMMAND, &[Operation::Clear.command(0)]);
        }
        outcome
    }

    fn attempt(
        &mut self,
        command: u32,
        inputs: &[Input<'_>],
        outputs: &mut [Output<'_>],
    ) -> Result<u32, Error> {
        self.transport.write(registers::TOKEN, &[self.token])?;
        self.clear()?;
        inputs.iter().try_for_each(|&(address, bytes)| self.write(address, bytes))?;
        self.start(command)?;
        self.wait_for(DONE)?;
        outputs.iter_mut().try_for_each(|(address, bytes)| self.read(*address, bytes))?;
        // If the device is still done under our token, the outputs belong to our inputs.
        let cycles = self.wait_for(DONE)?;
        self.clear()?;
        Ok(cycles)
    }

    fn clear(&mut self) -> Result<(), Error> {
        self.transport.write(registers::COMMAND, &[Operation::Clear.command(0)])?;
        self.wait_for(IDLE).map(drop)
    }

    /// Sends the command until the device confirms it. Firmware whose first confirmation was lost
    /// gives no other until it has computed. Repeating is safe: only an idle device starts.
    fn start(&mut self, command: u32) -> Result<(), Error> {
        let start = Instant::now();
        loop {
            match self.transport.write(registers::COMMAND, &[command]) {
                Err(Error::NoReply) if self.may_fall_silent && start.elapsed() < self.timeout => {}
                outcome => return outcome,
            }
        }
    }

    /// Waits while the device is busy, checks the status that follows, and returns the cycles.
    fn wait_for(&mut self, expected: u32) -> Result<u32, Error> {
        let start = Instant::now();
        loop {
            let is_last_try = start.elapsed() >= self.timeout;
            match self.status() {
                Ok((status, cycles)) if status == expected => return Ok(cycles),
                Ok((BUSY, _)) => {}
                Ok((IDLE, _)) => return Err(Error::Interrupted),
                Ok((REFUSED, _)) => return Err(Error::Refused),
                Ok(_) => return Err(Error::Inconsistent),
                Err(Error::NoReply) if self.may_fall_silent && expected == DONE => {}
                Err(error) => return Err(error),
            }
            if is_last_try {
                return Err(Error::TimedOut);
            }
            let pause = LONGEST_PAUSE.min(start.elapsed() / PAUSE_DIVISOR);
            if pause >= SHORTEST_PAUSE {
                std::thread::sleep(pause);
            }
        }
    }

    /// The status and the cycles. The token is read last, so a reset before either changes it.
    fn status(&mut self) -> Result<(u32, u32), Error> {
        let mut words = [0; 4];
        self.transport.read(registers::STATUS, &mut words)?;
        match words {
            [ALL_ONES, ..] | [.., ALL_ONES] => Err(Error::Unplugged),
            [status, _command, cycles, token] if token == self.token => Ok((status, cycles)),
            _ => Err(Error::Interrupted),
        }
    }

    fn write(&mut self, address: u16, bytes: &[u8]) -> Result<(), Error> {
        let mut words = Zeroizing::new(vec![0; bytes.len().div_ceil(WORD_BYTES)]);
        for (index, &byte) in bytes.iter().enumerate() {
            words[index / WORD_BYTES] |= u32::from(byte) << (8 * (index % WORD_BYTES));
        }
        self.transport.write(address, &words)
    }

    fn read(&mut self, address: u16, bytes: &mut [u8]) -> Result<(), Error> {
        let mut read_words = || {
            let mut words = Zeroizing::new(vec![0; bytes.len().div_ceil(WORD_BYTES)]);
            self.transport.read(address, &mut words).map(|()| words)
        };
        let words = read_words()?;
        // A failed read on PCIe gives all ones, so an output with such a word is read again. The
        // shared secret is always read again, because searching it would branch on a secret.
        let is_suspect = address == registers::SHARED_SECRET || words.contains(&ALL_ONES);
        // Public: the readings differ only after a fault.
        if is_suspect && bool::from(read_words()?.ct_ne(&words)) {
            self.wait_for(DONE)?;
            return Err(Error::Inconsistent);
        }
        for (chunk, word) in bytes.chunks_mut(WORD_BYTES).zip(words.iter()) {
            chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}
