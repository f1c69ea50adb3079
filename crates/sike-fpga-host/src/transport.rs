//! The way to a device's registers.

use crate::Error;
use sike_device::registers::{WINDOW_BYTES, WORD_BYTES};
use std::io;

/// Access to the 32-bit registers of one device, by byte address.
///
/// Accesses take effect in order, from the lowest address up. One may be repeated before the next
/// begins. Every call must end in bounded time, and wipe its copies of the words.
pub trait Transport {
    /// Reads consecutive registers.
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error>;

    /// Writes consecutive registers.
    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error>;
}

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        (**self).read(address, words)
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        (**self).write(address, words)
    }
}

/// Checks that an access is aligned and inside the register map.
pub(crate) fn check_range(address: u16, words: usize) -> Result<(), Error> {
    let start = usize::from(address);
    if start.is_multiple_of(WORD_BYTES) && start + words * WORD_BYTES <= WINDOW_BYTES {
        return Ok(());
    }
    let message = format!("there are no {words} registers at {address:#x}");
    Err(io::Error::new(io::ErrorKind::InvalidInput, message).into())
}
