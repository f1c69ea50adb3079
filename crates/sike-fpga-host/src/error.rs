//! What can go wrong with a device. No error holds a secret.

use sike_device::registers::MAP_VERSION;
use std::{fmt, io, path::Path};

/// Why a device gave no result. Each operation starts afresh, so any may be tried again.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused or failed.
    Io(io::Error),
    /// Another process, or another handle of this one, has the device.
    InUse,
    /// No valid reply came over the serial line in time.
    NoReply,
    /// The device reads as all ones, or its line has closed.
    Unplugged,
    /// This is some other device. Nothing was written to its registers.
    WrongIdentity {
        /// Its first register.
        found: u32,
    },
    /// The device has another version of the register map. Nothing was written to its registers.
    WrongVersion {
        /// That version.
        found: u32,
    },
    /// The device offers no parameter set at all, as a co-processor with a blank ROM does.
    NoSets,
    /// The device lacks the parameter set of this name.
    UnsupportedSet(&'static str),
    /// The device was reset, or used by someone else, during the operation.
    Interrupted,
    /// The device did not finish in time.
    TimedOut,
    /// The device refused the command.
    Refused,
    /// The device gave an impossible status, or two readings of one result that differ.
    Inconsistent,
    /// The public key that the device generated is invalid.
    InvalidPublicKey(sike_kem::Error),
}

impl Error {
    /// A failure to use a file, with the file's name.
    pub(crate) fn at(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::ResourceBusy => Self::InUse,
            kind => Self::Io(io::Error::new(kind, format!("{}: {error}", path.display()))),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::InUse => f.write_str("the device is in use by another program"),
            Self::NoReply => {
                f.write_str("the device does not reply; check its power, cable and baud rate")
            }
            Self::Unplugged => f.write_str("the device is unplugged or disabled"),
            Self::WrongIdentity { found } => {
                write!(f, "this is no SIKE device: its identity reads {found:#010x}")
            }
            Self::WrongVersion { found } => write!(
                f,
                "the device has version {found} of the register map, and this program knows \
                 version {MAP_VERSION}"
            ),
            Self::NoSets => f.write_str(
                "the device offers no parameter set; its bitstream was probably built without \
                 the ROM files",
            ),
            Self::UnsupportedSet(name) => write!(f, "the device does not support {name}"),
            Self::Interrupted => {
                f.write_str("the device was reset or used by another program during the operation")
            }
            Self::TimedOut => f.write_str("the device did not finish in time"),
            Self::Refused => f.write_str("the device refused the command"),
            Self::Inconsistent => f.write_str("the device's answers are inconsistent"),
            Self::InvalidPublicKey(error) => {
                write!(f, "the device generated an invalid public key: {error}")
            }
        }
    }
}

impl std::error::Error for Error {}
