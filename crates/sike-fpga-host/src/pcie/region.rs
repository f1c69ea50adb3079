//! Registers that the kernel reads and writes on the program's behalf.
//!
//! Unlike a mapping, this works with pages of any size, and a device that the kernel has disabled
//! gives an error instead of SIGBUS.

use crate::Error;
use crate::transport::{Transport, check_range};
use sike_device::registers::WORD_BYTES;
use std::os::unix::fs::FileExt;
use std::{fs::File, io};
use zeroize::Zeroizing;

/// The registers at an offset of a file. Each word takes a call of its own, because recent kernels
/// turn a longer call into 64-bit accesses.
pub(crate) struct Region<F = File> {
    file: F,
    offset: u64,
    _parents: Vec<File>,
}

impl<F: FileExt> Region<F> {
    /// Keeps the `parents` of `file` open for as long as that is.
    pub(super) fn new(file: F, offset: u64, parents: Vec<File>) -> Self {
        Self { file, offset, _parents: parents }
    }

    fn positions(&self, address: u16, count: usize) -> Result<impl Iterator<Item = u64>, Error> {
        check_range(address, count)?;
        Ok((self.offset + u64::from(address)..).step_by(WORD_BYTES))
    }
}

/// VFIO gives EIO while the function is powered down or its memory decoding is off.
fn failed_access(error: io::Error) -> Error {
    if error.raw_os_error() == Some(libc::EIO) { Error::Unplugged } else { error.into() }
}

impl<F: FileExt> Transport for Region<F> {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        let mut bytes = Zeroizing::new([0; WORD_BYTES]);
        for (position, word) in self.positions(address, words.len())?.zip(words) {
            self.file.read_exact_at(&mut *bytes, position).map_err(failed_access)?;
            *word = u32::from_le_bytes(*bytes);
        }
        Ok(())
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        for (position, word) in self.positions(address, words.len())?.zip(words) {
            let bytes = Zeroizing::new(word.to_le_bytes());
            self.file.write_all_at(&*bytes, position).map_err(failed_access)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_little_endian_and_start_at_the_offset() {
        let file = tempfile::tempfile().unwrap();
        let mut region = Region::new(file.try_clone().unwrap(), 0x2000, Vec::new());
        region.write(0xff8, &[0x0403_0201, 0x0807_0605]).unwrap();
        let (mut bytes, mut words) = ([0; 8], [0; 3]);
        file.read_exact_at(&mut bytes, 0x2ff8).unwrap();
        assert_eq!(bytes, [1, 2, 3, 4, 5, 6, 7, 8]);
        region.read(0xff4, &mut words).unwrap();
        assert_eq!(words, [0, 0x0403_0201, 0x0807_0605]);
        assert!(region.write(0xffc, &[0; 2]).is_err() && region.read(2, &mut [0]).is_err());
    }

    /// Fails with this `errno`, and takes only single words.
    struct Failing(i32);

    impl FileExt for Failing {
        fn read_at(&self, bytes: &mut [u8], position: u64) -> io::Result<usize> {
            self.write_at(bytes, position)
        }

        fn write_at(&self, bytes: &[u8], _: u64) -> io::Result<usize> {
            assert_eq!(bytes.len(), WORD_BYTES);
            Err(io::Error::from_raw_os_error(self.0))
        }
    }

    #[test]
    fn a_disabled_function_is_unplugged() {
        let failing = |code| Region::new(Failing(code), 0, Vec::new());
        assert!(matches!(failing(libc::EIO).read(0, &mut [0; 4]), Err(Error::Unplugged)));
        assert!(matches!(failing(libc::EIO).write(0, &[0; 4]), Err(Error::Unplugged)));
        assert!(matches!(failing(libc::EINVAL).read(0, &mut [0]), Err(Error::Io(_))));
    }
}
