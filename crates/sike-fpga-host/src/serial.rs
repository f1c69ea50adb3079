//! Serial ports as byte streams that never block for long.

use crate::Error;
use serialport::{SerialPort, SerialPortBuilder};
use std::io::{self, Read, Write};
use std::{path::Path, time::Duration};

/// The longest that one call on the port waits, beyond the time that its bytes take to send.
const CALL_TIMEOUT: Duration = Duration::from_millis(20);
/// A start bit, eight data bits and a stop bit.
const BITS_PER_BYTE: u32 = 10;

pub(crate) struct Port {
    port: Box<dyn SerialPort>,
    byte_time: Duration,
}

impl Port {
    /// Opens and locks the port, with 8 data bits, no parity and 1 stop bit. `baud` is not 0.
    pub(crate) fn open(path: &str, baud: u32) -> Result<Self, Error> {
        let port = open_alone(serialport::new(path, baud), Path::new(path))?;
        Ok(Self { port, byte_time: Duration::from_secs(BITS_PER_BYTE.into()) / baud })
    }

    /// serialport has one time-out for both directions.
    fn allow(&mut self, timeout: Duration) -> io::Result<()> {
        if self.port.timeout() != timeout {
            self.port.set_timeout(timeout)?;
        }
        Ok(())
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "serialport offers only a raw descriptor")]
fn open_alone(builder: SerialPortBuilder, path: &Path) -> Result<Box<dyn SerialPort>, Error> {
    use std::os::fd::{AsRawFd, BorrowedFd};

    // The exclusive mode of a pty would outlast a killed process, and shut out all later ones.
    let port = builder.exclusive(false).open_native().map_err(|error| match error.kind() {
        serialport::ErrorKind::NoDevice => Error::InUse,
        _ => Error::at(path, error.into()),
    })?;
    // SAFETY: `port` keeps the descriptor open until after its last use here.
    let descriptor = unsafe { BorrowedFd::borrow_raw(port.as_raw_fd()) };
    // The duplicate shares its lock with the port.
    crate::lock::acquire(&descriptor.try_clone_to_owned()?.into(), path)?;
    // A blocking write could wait for ever on a peer that has stopped reading.
    // SAFETY: the descriptor is open, and `F_SETFL` takes an integer.
    if unsafe { libc::fcntl(descriptor.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } < 0 {
        return Err(Error::at(path, io::Error::last_os_error()));
    }
    Ok(Box::new(port))
}

/// Windows gives a port to one handle at a time.
#[cfg(not(unix))]
fn open_alone(builder: SerialPortBuilder, path: &Path) -> Result<Box<dyn SerialPort>, Error> {
    builder.open().map_err(|error| Error::at(path, error.into()))
}

impl Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.allow(CALL_TIMEOUT)?;
        self.port.read(buffer)
    }
}

impl Write for Port {
    /// On Windows the time-out covers the sending itself, and cuts off a frame that outlasts it.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
        self.allow(CALL_TIMEOUT + self.byte_time * count)?;
        self.port.write(bytes)
    }

    /// Does nothing: the system sends written bytes by itself, and its own flush has no time-out.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use sike_device::frame::MAX_ENCODED_BYTES;

    #[test]
    fn a_write_has_time_for_its_frame_and_a_read_stays_short() {
        // 532 bytes of ten bits each.
        for (baud, frame_milliseconds) in [(9600, 554), (115_200, 46), (921_600, 5)] {
            let (_master, slave) = serialport::TTYPort::pair().unwrap();
            let mut port = Port::open(&slave.name().unwrap(), baud).unwrap();
            port.write_all(&[0; MAX_ENCODED_BYTES]).unwrap();
            assert_eq!((port.port.timeout() - CALL_TIMEOUT).as_millis(), frame_milliseconds);
            assert_eq!(port.read(&mut [0]).unwrap_err().kind(), io::ErrorKind::TimedOut);
            assert_eq!(port.port.timeout(), CALL_TIMEOUT);
        }
    }
}
