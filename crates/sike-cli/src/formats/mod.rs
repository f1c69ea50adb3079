//! The files that the command reads and writes. Nothing here does I/O or arithmetic.
//!
//! Errors name positions, never content, because a file may hold a secret key.

pub mod answer_file;
mod array;
pub mod content;
mod der;
pub mod digits;
pub mod format;
pub mod key_file;
pub mod kind;
pub mod lengths;
mod listing;
mod pem;
pub mod text;

/// Bytes that may be secret, and so are wiped on drop.
pub type Bytes = zeroize::Zeroizing<Vec<u8>>;
