//! The three ways in which Linux offers a PCIe device's registers.

mod bar;
mod region;
mod sysfs;
mod vfio;

use crate::{Error, lock};
use bar::Bar;
use sike_device::registers::WINDOW_BYTES;
use std::fs::File;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

pub(crate) use sysfs::through_sysfs;
pub(crate) use vfio::through_vfio;

pub(crate) fn through_xdma(path: &Path) -> Result<Bar, Error> {
    Bar::map(open_for_mapping(path)?, 0).map_err(|error| {
        let advice = "XDMA maps no BAR that is smaller than a page; make it 64 KiB, or use vfio:";
        Error::at(path, explain_code(error, libc::EINVAL, advice))
    })
}

fn open(path: &Path) -> Result<File, Error> {
    // The flags keep a terminal that was named by mistake from blocking or adopting the process.
    let flags = libc::O_NONBLOCK | libc::O_NOCTTY;
    let file = File::options().read(true).write(true).custom_flags(flags).open(path);
    file.map_err(|error| Error::at(path, error))
}

/// Opens and locks a file that is large enough for the registers.
fn open_for_mapping(path: &Path) -> Result<File, Error> {
    let file = open(path)?;
    lock::acquire(&file, path)?;
    // An access past the end of a file would kill the process. Device nodes have no length.
    let metadata = file.metadata().map_err(|error| Error::at(path, error))?;
    if metadata.is_file() && metadata.len() < WINDOW_BYTES as u64 {
        return Err(Error::at(path, too_small()));
    }
    Ok(file)
}

fn too_small() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "too small for the 4 KiB register map")
}

fn explain(error: io::Error, explanation: &str) -> io::Error {
    io::Error::new(error.kind(), format!("{explanation} ({error})"))
}

/// Explains the error if it has this `errno`.
fn explain_code(error: io::Error, code: i32, explanation: &str) -> io::Error {
    if error.raw_os_error() == Some(code) { explain(error, explanation) } else { error }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_expected_code_is_explained() {
        let message = |code| {
            explain_code(io::Error::from_raw_os_error(code), libc::EINVAL, "advice").to_string()
        };
        assert!(message(libc::EINVAL).starts_with("advice (Invalid argument"));
        assert!(message(libc::ENODEV).starts_with("No such device"));
    }
}
