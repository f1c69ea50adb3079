//! Pointers in, status codes out.

use core::ffi::c_int;
use std::panic::{UnwindSafe, catch_unwind};
use zeroize::Zeroizing;

/// The `SIKE_ERROR_` codes of the header. Microsoft's library has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Random = 1,
    NullPointer = 2,
    InvalidKey = 3,
    Internal = 4,
}

impl From<sike_kem::Error> for Failure {
    fn from(_: sike_kem::Error) -> Self {
        Self::InvalidKey
    }
}

/// Runs `operation`, and turns its outcome into a code, even if it panics.
pub(crate) fn status(operation: impl FnOnce() -> Result<(), Failure> + UnwindSafe) -> c_int {
    let outcome = catch_unwind(operation).unwrap_or(Err(Failure::Internal));
    outcome.err().map_or(0, |failure| failure as c_int)
}

/// An input of a C function. Only C makes values of this type, under the header's contract: null,
/// or as many readable bytes as the parameter has there.
#[repr(transparent)]
pub(crate) struct Input(*const u8);

/// As [`Input`], for bytes that may be written.
#[repr(transparent)]
pub(crate) struct Output(*mut u8);

/// An [`Output`] that is not null.
pub(crate) struct Destination(*mut u8);

impl Input {
    /// A copy, so that outputs may overlap inputs.
    ///
    /// # Safety
    ///
    /// `length` is the parameter's length in the header.
    pub(crate) unsafe fn read(self, length: usize) -> Result<Zeroizing<Vec<u8>>, Failure> {
        if self.0.is_null() {
            return Err(Failure::NullPointer);
        }
        // SAFETY: the pointer is not null, so the contract makes these bytes readable.
        Ok(Zeroizing::new(unsafe { core::slice::from_raw_parts(self.0, length) }.to_vec()))
    }
}

impl Output {
    /// Checks the pointer before any work is done or any other output is written.
    pub(crate) fn check(self) -> Result<Destination, Failure> {
        if self.0.is_null() { Err(Failure::NullPointer) } else { Ok(Destination(self.0)) }
    }
}

impl Destination {
    /// # Safety
    ///
    /// `bytes` have the parameter's length in the header.
    pub(crate) unsafe fn write(self, bytes: &[u8]) {
        // SAFETY: the contract makes these bytes writable, and `bytes` are the library's own.
        unsafe { self.0.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }
}

#[test]
fn a_panic_becomes_a_code() {
    assert_eq!(status(|| panic!("on purpose")), 4);
    assert_eq!([status(|| Ok(())), status(|| Err(Failure::Random))], [0, 1]);
}
