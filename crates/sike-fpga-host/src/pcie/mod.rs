//! The three ways in which Linux offers a PCIe device's registers.

mod bar;
mod vfio;

use crate::{Error, lock};
use bar::Bar;
use sike_device::registers::WINDOW_BYTES;
use std::fs::File;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

pub(crate) use vfio::through_vfio;

fn sysfs_folder(function: &str) -> PathBuf {
    Path::new("/sys/bus/pci/devices").join(function)
}

fn open(path: &Path) -> Result<File, Error> {
    // The flags keep a terminal that was named by mistake from blocking or adopting the process.
    let flags = libc::O_NONBLOCK | libc::O_NOCTTY;
    let file = File::options().read(true).write(true).custom_flags(flags).open(path);
    file.map_err(|error| Error::at(path, error))
}

fn too_small() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "too small for the 4 KiB register map")
}

pub(crate) fn through_sysfs(function: &str) -> Result<Bar, Error> {
    through_file(&sysfs_folder(function).join("resource0"))
}

/// Locks and maps a file that starts with the registers.
pub(crate) fn through_file(path: &Path) -> Result<Bar, Error> {
    let file = open(path)?;
    lock::acquire(&file, path)?;
    let map = || {
        // An access past the end of a file would kill the process. Device nodes have no length.
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() < WINDOW_BYTES as u64 {
            return Err(too_small());
        }
        Bar::map(file, 0, Vec::new())
    };
    map().map_err(|error| Error::at(path, error))
}
