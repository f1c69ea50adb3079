//! **SIKE is broken: since 2022, a laptop recovers the secret key from the public key.** Use this
//! library for research, teaching and old keys. To protect data, use ML-KEM.
//!
//! `libsike` has the functions of Microsoft's PQCrypto-SIDH, so a C program switches by relinking.
//! `include/sike.h` declares them and states their contract. Rust programs want `sike-kem`.
#![allow(unsafe_code)]
// The unit tests leave out the exports, which would compile every set once more.
#![cfg_attr(test, allow(dead_code))]

mod boundary;
#[cfg(not(test))]
mod exports;
mod kem;
mod rng;
mod sidh;
