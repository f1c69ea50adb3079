//! One user for each device.

use crate::Error;
use std::fs::{File, TryLockError};
use std::path::Path;

/// Takes the advisory lock of a device's file. It ends with the file or the process.
pub(crate) fn acquire(file: &File, path: &Path) -> Result<(), Error> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::InUse,
        TryLockError::Error(error) => Error::at(path, error),
    })
}
