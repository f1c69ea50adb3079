//! Serial ports as byte streams that never block for long.

use crate::Error;
use serialport::{SerialPort, SerialPortBuilder};
use std::io::{self, Read, Write};
use std::{path::Path, time::Duration};

/// The longest that one call on the port waits.
const CALL_TIMEOUT: Duration = Duration::from_millis(20);

pub(crate) struct Port(Box<dyn SerialPort>);

impl Port {
    /// Opens and locks the port, with 8 data bits, no parity and 1 stop bit.
    pub(crate) fn open(path: &str, baud: u32) -> Result<Self, Error> {
        open_alone(serialport::new(path, baud).timeout(CALL_TIMEOUT), Path::new(path)).map(Self)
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
        self.0.read(buffer)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    /// The system sends without being told, and waiting for that has no time-out.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
