//! What a byte string is: a key, a ciphertext or a shared secret.

use std::fmt;

/// The four kinds of byte string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `pk`.
    PublicKey,
    /// `sk`.
    SecretKey,
    /// `ct`.
    Ciphertext,
    /// `ss`.
    SharedSecret,
}

impl Kind {
    /// In the order of an answer file.
    pub const ALL: [Self; 4] =
        [Self::PublicKey, Self::SecretKey, Self::Ciphertext, Self::SharedSecret];

    /// The name of the field in an answer file.
    pub fn label(self) -> &'static str {
        ["pk", "sk", "ct", "ss"][self as usize]
    }

    /// The kind that has this label, in any letter case.
    pub fn from_label(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.label().eq_ignore_ascii_case(label))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["public key", "secret key", "ciphertext", "shared secret"][*self as usize])
    }
}
