//! Parameter sets by name.

use crate::{ByteArray, ParameterSet};
use alloc::vec::Vec;
use core::{fmt, str::FromStr};

/// Returns `$body`, with `$alias` as the type of `$set`. If `$body` computes isogenies, the function
/// around it must be generic or `#[inline]`, or every build of this crate would compile every set.
macro_rules! return_with_set {
    ($set:expr, $alias:ident => $body:expr) => {{
        crate::for_each_kem_set!($alias => {
            if $set.name() == $alias::NAME {
                return $body;
            }
        });
        unreachable!("only `Set::all` makes sets")
    }};
}
pub(super) use return_with_set;

/// A parameter set as a value. It parses from its name, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set(pub(super) &'static str);

impl Set {
    /// Every set.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut sets = Vec::new();
        crate::for_each_kem_set!(S => { sets.push(Self(S::NAME)) });
        sets.into_iter()
    }

    /// [`ParameterSet::NAME`].
    pub fn name(self) -> &'static str {
        self.0
    }

    /// The bytes of a public key.
    pub fn public_key_len(self) -> usize {
        return_with_set!(self, S => <S as ParameterSet>::PublicKeyBytes::LEN)
    }

    /// The bytes of a secret key.
    pub fn secret_key_len(self) -> usize {
        return_with_set!(self, S => <S as ParameterSet>::SecretKeyBytes::LEN)
    }

    /// The bytes of a ciphertext.
    pub fn ciphertext_len(self) -> usize {
        return_with_set!(self, S => <S as ParameterSet>::CiphertextBytes::LEN)
    }

    /// The bytes of a shared secret.
    pub fn shared_secret_len(self) -> usize {
        return_with_set!(self, S => <S as ParameterSet>::SharedSecretBytes::LEN)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl FromStr for Set {
    type Err = UnknownSet;

    fn from_str(name: &str) -> Result<Self, UnknownSet> {
        Self::all().find(|set| set.0.eq_ignore_ascii_case(name)).ok_or(UnknownSet)
    }
}

/// No [`Set`] has the name. The message lists those that exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownSet;

impl fmt::Display for UnknownSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no parameter set has this name; there are:")?;
        Set::all().try_for_each(|set| write!(f, " {set}"))
    }
}

impl core::error::Error for UnknownSet {}
