//! The formats that libraries keep keys in.

use super::{Bytes, der, kind::Kind, lengths::Shape, pem};
use anyhow::{Context, Result};
use sike_kem::any::Set;
use std::fmt;
use zeroize::Zeroizing;

/// A format of keys. Ciphertexts have only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub enum Format {
    /// The specification's bytes, as in Microsoft's library and liboqs
    #[default]
    Official,
    /// A secret key without its public key, as in CIRCL
    Seed,
    /// The same with zeros after the scalar, as in sike-java
    Padded,
    /// PKCS#8 or SubjectPublicKeyInfo, as in Bouncy Castle
    Der,
    /// The same as text
    Pem,
}

impl Format {
    /// Whether a secret key in this format is only s ‖ k.
    pub fn is_seed(self) -> bool {
        matches!(self, Self::Seed | Self::Padded)
    }

    /// The file for the official bytes of a `kind`. The libraries that store seeds store all else
    /// as the official bytes.
    pub fn encode(self, kind: Kind, set: Set, official: &[u8]) -> Result<Bytes> {
        let shape = Shape::of(set);
        match (self, kind) {
            (Self::Seed, Kind::SecretKey) => Ok(official[..shape.seed].to_vec().into()),
            (Self::Padded, Kind::SecretKey) => {
                let length = shape.padded_seed.with_context(|| {
                    format!("only sike-java pads keys, and it has no {set}; use --format seed")
                })?;
                let mut padded = Zeroizing::new(vec![0; length]);
                padded[..shape.seed].copy_from_slice(&official[..shape.seed]);
                Ok(padded)
            }
            (Self::Der, _) => der::wrap(kind, set, official),
            (Self::Pem, _) => pem::encode(kind, &der::wrap(kind, set, official)?),
            _ => Ok(official.to_vec().into()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["official", "seed", "padded", "der", "pem"][*self as usize])
    }
}
