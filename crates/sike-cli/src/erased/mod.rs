//! The typed API of `sike-kem` behind trait objects.
//!
//! The keys of `sike_kem::any` always compute on the fastest back end, but the command must also
//! use a chosen one, or a device. This is the only code that is compiled once for each set, so each
//! method makes one call and converts its result. Messages and loops belong in the callers.

pub(crate) mod batch;
pub(crate) mod keys;
pub(crate) mod set;
