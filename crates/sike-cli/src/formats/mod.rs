//! The parsers of the files that the command reads. They do no I/O and no arithmetic.

pub mod answer_file;
pub mod key_file;
pub mod kind;
pub mod text;

/// Bytes that may be secret, and so are wiped on drop.
pub type Bytes = zeroize::Zeroizing<Vec<u8>>;
