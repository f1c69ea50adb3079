//! A pseudo-terminal with the simulated UART at its other end.

use crate::Design;
use crate::simulator::Simulator;
use anyhow::{Context, Result};
use serialport::{SerialPort, TTYPort};
use std::io::{ErrorKind, Read, Write};
use std::time::Duration;

/// How long the core runs between two looks at the terminal.
const SLICE_CYCLES: u32 = 2_000;
const IDLE_WAIT: Duration = Duration::from_millis(100);

pub(crate) struct Terminal {
    master: TTYPort,
    /// Held open, or the master would see a hang-up between two clients.
    slave: TTYPort,
}

impl Terminal {
    pub(crate) fn open() -> Result<Self> {
        let (master, slave) = TTYPort::pair().context("cannot create a pseudo-terminal")?;
        Ok(Self { master, slave })
    }

    pub(crate) fn path(&self) -> Result<String> {
        self.slave.name().context("the pseudo-terminal has no name")
    }

    /// Lets the core work until bytes arrive, and returns them. Once the core is idle, this sleeps
    /// instead, and returns nothing after a while.
    pub(crate) fn receive(&mut self, simulator: &mut Simulator) -> Result<Vec<u8>> {
        let mut bytes = [0; 4096];
        loop {
            let busy = simulator.run(SLICE_CYCLES)?;
            self.master.set_timeout(if busy { Duration::ZERO } else { IDLE_WAIT })?;
            match self.master.read(&mut bytes) {
                Ok(count) => return Ok(bytes[..count].to_vec()),
                Err(error) if error.kind() != ErrorKind::TimedOut => return Err(error.into()),
                Err(_) if busy => {}
                Err(_) => return Ok(Vec::new()),
            }
        }
    }

    /// As on a real line, bytes that nobody collects are lost in the end.
    pub(crate) fn send(&mut self, bytes: &[u8]) -> Result<()> {
        // Half of the terminal's buffer: beyond all of it, a write would block.
        const BACKLOG_LIMIT: u32 = 2048;
        if self.slave.bytes_to_read()? > BACKLOG_LIMIT {
            self.slave.clear(serialport::ClearBuffer::Input)?;
        }
        self.master.set_timeout(IDLE_WAIT)?;
        Ok(self.master.write_all(bytes)?)
    }
}

/// `cargo xtask fpga-sim`.
pub(crate) fn serve(design: &Design) -> Result<()> {
    let mut simulator = Simulator::start(&Simulator::build(design.configuration()?)?)?;
    let mut terminal = Terminal::open()?;
    println!("{}", terminal.path()?);
    loop {
        let request = terminal.receive(&mut simulator)?;
        if !request.is_empty() {
            terminal.send(&simulator.exchange(&request)?)?;
        }
    }
}
