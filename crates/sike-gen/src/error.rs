//! Why there are no kernels for an input.

use crate::parse::{HEADROOM, MAX_BITS, MAX_COFACTOR_LIMBS, MIN_ZERO_BITS};
use std::fmt;

/// Why a prime or its name is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is no product of powers, minus one.
    Syntax,
    /// The modulus has more than 1,024 bits.
    TooLarge,
    /// 2^64 does not divide p + 1.
    NoZeroLimb,
    /// p + 1 has more than 12 limbs above its zero ones.
    LongCofactor,
    /// 48p does not fit the limbs.
    TooFewSpareBits,
    /// The modulus fails a Fermat test.
    Composite,
    /// The name does not suit a Rust type.
    Name,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax => f.write_str(
                "write the factors of p + 1, as in '5 * 2^248 - 1', with bases from 2 to 2^64 - 1",
            ),
            Self::TooLarge => write!(f, "the kernels serve primes of up to {MAX_BITS} bits"),
            Self::NoZeroLimb => write!(
                f,
                "the kernels need 2^{MIN_ZERO_BITS} to divide p + 1; \
                 `sike_fp::declare_prime!` serves other primes with portable code"
            ),
            Self::LongCofactor => write!(
                f,
                "the kernels need a p + 1 with at most {MAX_COFACTOR_LIMBS} limbs above its zero ones"
            ),
            Self::TooFewSpareBits => {
                write!(f, "too few spare bits: {HEADROOM}p must fit the 64-bit limbs of p")
            }
            Self::Composite => f.write_str("the modulus is not prime"),
            Self::Name => f.write_str(
                "the name must be a Rust type's: a capital letter, and then letters and digits",
            ),
        }
    }
}

impl std::error::Error for Error {}
