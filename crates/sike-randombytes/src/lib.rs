//! The default `randombytes` of `libsike`.
//!
//! **SIKE is broken: a laptop recovers the secret key.** This crate is a part of `sike-ffi`.
//!
//! Stable Rust has no weak symbols. A crate of its own is an object file of its own in
//! `libsike.a`, which the linker leaves out when the program defines the function itself.
#![no_std]
#![allow(unsafe_code)]

use core::ffi::{c_int, c_uchar, c_ulonglong};

/// Fills `length` bytes from the system's generator. Returns 0, or 1 for a failure.
///
/// # Safety
///
/// `output` is null, or `length` bytes behind it may be written.
// SAFETY: NIST's interface gives this name this signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn randombytes(output: *mut c_uchar, length: c_ulonglong) -> c_int {
    if output.is_null() || length > isize::MAX as c_ulonglong {
        return 1;
    }
    // SAFETY: the caller vouches for the memory, and it need not be initialised.
    let output = unsafe { core::slice::from_raw_parts_mut(output.cast(), length as usize) };
    getrandom::fill_uninit(output).is_err().into()
}
