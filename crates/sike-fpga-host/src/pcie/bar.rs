//! Registers that are mapped into memory.
#![expect(unsafe_code, reason = "registers need volatile accesses")]

use crate::Error;
use crate::transport::{Transport, check_range};
use memmap2::{MmapOptions, MmapRaw};
use sike_device::registers::WINDOW_BYTES;
use std::{fs::File, io};

pub(crate) struct Bar {
    window: MmapRaw,
    /// Holds the lock for as long as the mapping lasts.
    _file: File,
}

impl Bar {
    /// Maps the registers at `offset`, which must be a multiple of 4 KiB.
    pub(super) fn map(file: File, offset: u64) -> io::Result<Self> {
        let window = MmapOptions::new().offset(offset).len(WINDOW_BYTES).map_raw(&file)?;
        Ok(Self { window, _file: file })
    }

    /// The first of `count` aligned words inside the mapping.
    fn registers(&self, address: u16, count: usize) -> Result<*mut u32, Error> {
        check_range(address, count)?;
        Ok(self.window.as_mut_ptr().wrapping_add(address.into()).cast())
    }
}

impl Transport for Bar {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        let first = self.registers(address, words.len())?;
        for (index, word) in words.iter_mut().enumerate() {
            // SAFETY: the word is aligned and mapped, and no reference to it exists.
            *word = u32::from_le(unsafe { first.add(index).read_volatile() });
        }
        Ok(())
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        let first = self.registers(address, words.len())?;
        for (index, word) in words.iter().enumerate() {
            // SAFETY: the word is aligned and mapped for writing, and no reference to it exists.
            unsafe { first.add(index).write_volatile(word.to_le()) };
        }
        Ok(())
    }
}
