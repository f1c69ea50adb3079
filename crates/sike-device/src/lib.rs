//! **SIKE is broken: since 2022, a laptop recovers the secret key from the public key.** Use this
//! crate for research, teaching and old keys. To protect data, use ML-KEM.
//!
//! This is what a SIKE device and its host agree on: the [`registers`], and the [`frame`]s that
//! reach them over a serial line. [`Server`] is the device's side, for firmware and for tests.
//! Hosts use the crate `sike-fpga-host`. `docs/device.md` is the specification.
#![no_std]
#![forbid(unsafe_code)]

mod buffers;
pub mod frame;
pub mod registers;
mod server;

pub use server::{Engine, Server};
