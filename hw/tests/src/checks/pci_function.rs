//! A PCI function with the AXI port as BAR 0, behind QEMU's `x-pci-proxy-dev`. It stands in for a
//! vendor's bridge. The socket's protocol is private to QEMU; this is that of version 7.2.

use crate::simulator::{Access, Simulator};
use anyhow::{Context, Result, bail, ensure};
use sike_device::registers::{STATUS, WINDOW_BYTES};
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;

const SHARE_MEMORY: u32 = 0;
const REPLY: u32 = 1;
const CONFIGURATION_WRITE: u32 = 2;
const CONFIGURATION_READ: u32 = 3;
const BAR_WRITE: u32 = 4;
const BAR_READ: u32 = 5;
const SHARE_INTERRUPTS: u32 = 6;
const RESET: u32 = 7;

/// QEMU's vendor number, a device number that it does not use, and the class of other ciphers.
const VENDOR_AND_DEVICE: u32 = 0x51CE_1234;
const CLASS: u32 = 0x1080_0000;
/// The guest takes the link down by writing to this byte of the configuration space.
const UNPLUG_SWITCH: usize = 0x40;
const CYCLES_PER_POLL: u32 = 50_000;

struct Function<'a> {
    simulator: &'a mut Simulator,
    configuration: [u8; 256],
}

/// Serves QEMU until it closes the socket.
pub(super) fn serve(mut socket: UnixStream, simulator: &mut Simulator) -> Result<()> {
    let mut function = Function { simulator, configuration: [0; 256] };
    function.configuration[0..4].copy_from_slice(&VENDOR_AND_DEVICE.to_le_bytes());
    function.configuration[8..12].copy_from_slice(&CLASS.to_le_bytes());
    loop {
        let mut header = [0; 16];
        match socket.read_exact(&mut header) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            outcome => outcome.context("the guest hangs")?,
        }
        let length = field(&header, 8, 8)?;
        ensure!(length <= 4096, "this QEMU speaks another protocol");
        let mut body = vec![0; length as usize];
        socket.read_exact(&mut body)?;
        if let Some(value) = function.handle(field(&header, 0, 4)? as u32, &body)? {
            socket.write_all([REPLY.into(), 8, value].map(u64::to_le_bytes).as_flattened())?;
        }
    }
}

fn field(bytes: &[u8], start: usize, length: usize) -> Result<u64> {
    let bytes = bytes.get(start..start + length).context("QEMU's message is too short")?;
    Ok(bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
}

/// The bits of the configuration space that can be written. Those of BAR 0 tell its size.
fn writable_bits(offset: usize) -> u8 {
    match offset {
        4 => 0b0000_0110,
        0x10..0x14 => (!(WINDOW_BYTES as u32 - 1)).to_le_bytes()[offset - 0x10],
        UNPLUG_SWITCH => 1,
        _ => 0,
    }
}

impl Function<'_> {
    /// The value to reply with, if the command has a reply.
    fn handle(&mut self, command: u32, body: &[u8]) -> Result<Option<u64>> {
        Ok(Some(match command {
            SHARE_MEMORY | SHARE_INTERRUPTS => return Ok(None),
            CONFIGURATION_READ => {
                let (offset, length) = (field(body, 0, 4)?, field(body, 8, 4)?);
                field(&self.configuration, offset as usize, length as usize).unwrap_or(0)
            }
            CONFIGURATION_WRITE => {
                let (offset, length) = (field(body, 0, 4)? as usize, field(body, 8, 4)? as usize);
                let targets = self.configuration.iter_mut().enumerate().skip(offset).take(length);
                for ((offset, byte), new) in targets.zip(field(body, 4, 4)?.to_le_bytes()) {
                    *byte ^= (*byte ^ new) & writable_bits(offset);
                }
                0
            }
            BAR_READ | BAR_WRITE => self.access(command, body)?.into(),
            RESET => {
                self.simulator.reset()?;
                0
            }
            _ => bail!("QEMU sent the unknown command {command}"),
        }))
    }

    fn access(&mut self, command: u32, body: &[u8]) -> Result<u32> {
        let address = (field(body, 0, 8)? % WINDOW_BYTES as u64) as u16;
        let (data, size) = (field(body, 8, 8)? as u32, field(body, 16, 4)?);
        ensure!(
            size == 4 && address.is_multiple_of(4),
            "an access of {size} bytes at {address:#x}"
        );
        if self.configuration[UNPLUG_SWITCH] != 0 {
            return Ok(u32::MAX);
        }
        if command == BAR_WRITE {
            return self.simulator.write(address, &[data]).map(|()| 0);
        }
        if address == STATUS {
            self.simulator.run(CYCLES_PER_POLL)?;
        }
        Ok(self.simulator.axi(&[Access::Read { address }], 30)?[0])
    }
}
