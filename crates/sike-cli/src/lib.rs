//! The code of the `sike` command. SIKE is broken: a laptop recovers the secret key.
//!
//! This library serves the command and its fuzz targets, and any version may change it. Programs
//! use `sike-kem`.

#[doc(hidden)]
pub mod formats;

#[cfg(feature = "command")]
mod args;
#[cfg(feature = "command")]
mod bench;
#[cfg(feature = "command")]
mod commands;
#[cfg(feature = "command")]
mod engine;
#[cfg(feature = "command")]
mod erased;
#[cfg(feature = "command")]
mod input;
#[cfg(feature = "command")]
mod output;
#[cfg(feature = "command")]
mod run;
#[cfg(feature = "command")]
mod scheme;
#[cfg(feature = "command")]
mod sets;

#[cfg(feature = "command")]
#[doc(hidden)]
pub use run::main;
