//! The host crate on a link that fails: it must give the right secret, or the right error.

use super::links::{self, AxiPort, Wire};
use super::{Bench, raw};
use anyhow::{Result, bail, ensure};
use sike_device::registers::{BUSY, COMMAND, SHARED_SECRET, STATUS};
use sike_fpga_host::{Error, Timeouts, Transport, Uart};
use sike_kem::{Kem, SikeP434, kat};
use std::cell::Cell;
use std::time::Duration;

type Record = kat::Record<SikeP434>;

pub(super) fn check(bench: &Bench) -> Result<()> {
    let record = raw::record(2);
    damaged_bytes(bench, &record)?;
    for moment in [Moment::BeforeResult, Moment::MidCommand] {
        for mishap in [Mishap::Reset, Mishap::Clear] {
            interruption(bench, &record, links::intact_uart(bench), mishap, moment)?;
        }
        interruption(bench, &record, AxiPort(bench), Mishap::Unplugging, moment)?;
    }
    cut_cable(bench, &record)
}

fn expect_secret(device: &mut links::SimulatedDevice<'_>, record: &Record) -> Result<()> {
    let shared = device.decapsulate(&record.key, &record.ciphertext)?;
    ensure!(shared == record.shared_secret, "wrong shared secret");
    Ok(())
}

/// Damages the first attempt at every request, or its reply, in each way in turn.
fn damaged_bytes(bench: &Bench, record: &Record) -> Result<()> {
    const DAMAGES: [fn(&mut Vec<u8>, usize); 5] = [
        |bytes, index| bytes[index] ^= 0x10,
        |bytes, index| _ = bytes.remove(index),
        |bytes, index| bytes.insert(index, bytes[index]),
        |bytes, index| bytes.truncate(index),
        |bytes, _| bytes.extend_from_within(..),
    ];
    let (mut previous, count) = (Vec::new(), Cell::new(0));
    let wire = Wire::new(|request: &[u8]| {
        let mut simulator = bench.simulator.borrow_mut();
        if std::mem::replace(&mut previous, request.to_vec()) == request {
            return simulator.exchange(request);
        }
        let turn = count.replace(count.get() + 1);
        let damage = |mut bytes: Vec<u8>| {
            let index = (7 * turn + 3) % bytes.len();
            DAMAGES[turn % DAMAGES.len()](&mut bytes, index);
            bytes
        };
        if turn % 2 == 0 {
            return simulator.exchange(&damage(request.to_vec()));
        }
        let reply = simulator.exchange(request)?;
        ensure!(!reply.is_empty(), "an intact request got no reply");
        Ok(damage(reply))
    });
    expect_secret(&mut links::device(bench, Uart::new(wire, Timeouts::default()))?, record)?;
    ensure!(count.get() >= 2 * DAMAGES.len(), "some kind of damage was never done");
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mishap {
    Reset,
    Clear,
    /// A PCIe link that is down reads as all ones and loses writes.
    Unplugging,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Moment {
    MidCommand,
    BeforeResult,
}

/// A transport on which one mishap happens.
struct Unlucky<'a, T> {
    bench: &'a Bench,
    transport: T,
    planned: Option<(Mishap, Moment)>,
    is_unplugged: bool,
}

impl<T> Unlucky<'_, T> {
    fn before_reading(&mut self, address: u16) -> Result<()> {
        let mut simulator = self.bench.simulator.borrow_mut();
        let is_due = |&mut (_, moment): &mut (Mishap, Moment)| match moment {
            // The core has run since the last poll, for longer than a wipe takes.
            Moment::MidCommand => {
                address == STATUS && raw::read_word(&mut simulator, STATUS).is_ok_and(|s| s == BUSY)
            }
            Moment::BeforeResult => address == SHARED_SECRET,
        };
        match self.planned.take_if(is_due) {
            Some((Mishap::Reset, _)) => simulator.reset()?,
            Some((Mishap::Clear, _)) => simulator.write(COMMAND, &[raw::CLEAR])?,
            Some((Mishap::Unplugging, _)) => self.is_unplugged = true,
            None => {}
        }
        Ok(())
    }
}

impl<T: Transport> Transport for Unlucky<'_, T> {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        self.before_reading(address).map_err(links::host_error)?;
        if self.is_unplugged {
            words.fill(u32::MAX);
            return Ok(());
        }
        self.transport.read(address, words)
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        if self.is_unplugged { Ok(()) } else { self.transport.write(address, words) }
    }
}

fn interruption<'a>(
    bench: &'a Bench,
    record: &Record,
    transport: impl Transport + 'a,
    mishap: Mishap,
    moment: Moment,
) -> Result<()> {
    let planned = Some((mishap, moment));
    let unlucky = Unlucky { bench, transport, planned, is_unplugged: false };
    let mut device = links::device(bench, unlucky)?;
    match (mishap, device.decapsulate(&record.key, &record.ciphertext)) {
        (Mishap::Unplugging, Err(Error::Unplugged)) => Ok(()),
        // An abort in mid-flight must leave nothing in the pipelines that spoils the next try.
        (Mishap::Reset | Mishap::Clear, Err(Error::Interrupted)) => match moment {
            Moment::MidCommand => expect_secret(&mut device, record),
            Moment::BeforeResult => Ok(()),
        },
        (_, outcome) => bail!("{mishap:?} at {moment:?} gave {outcome:?}"),
    }
}

/// The line goes dead inside the first long frame, and another host then takes over.
fn cut_cable(bench: &Bench, record: &Record) -> Result<()> {
    const CUT_AFTER_BYTES: usize = 100;
    let mut is_cut = false;
    let wire = Wire::new(|request: &[u8]| {
        if is_cut {
            return Ok(Vec::new());
        }
        is_cut = request.len() > CUT_AFTER_BYTES;
        bench.simulator.borrow_mut().exchange(&request[..request.len().min(CUT_AFTER_BYTES)])
    });
    let timeouts = Timeouts { reply: Duration::from_millis(100), ..Timeouts::default() };
    let mut device = links::device(bench, Uart::new(wire, timeouts))?;
    let outcome = device.decapsulate(&record.key, &record.ciphertext);
    ensure!(matches!(outcome, Err(Error::NoReply)), "a cut cable gave {outcome:?}");
    expect_secret(&mut links::uart(bench)?, record)
}
