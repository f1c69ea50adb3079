//! Primes as text, in the syntax of `sike_fp::declare_prime!`.

use crate::{Error, Modulus};
use num_bigint::BigUint;
use std::{fmt, str::FromStr};

/// Larger frames would outgrow a page, and the offsets of ARM's loads.
pub(crate) const MAX_BITS: usize = 1024;
/// Reduction takes each low limb as its own quotient digit.
pub(crate) const MIN_ZERO_BITS: usize = 64;
/// A row of reduction must fit the registers of x86-64.
pub(crate) const MAX_COFACTOR_LIMBS: usize = 12;
/// R must exceed p by this factor; see `sike_fp::Arithmetic`.
pub(crate) const HEADROOM: u8 = 48;

fn factor(text: &str) -> Option<(u64, u32)> {
    let (base, power) = text.split_once('^').unwrap_or((text, "1"));
    Some((base.trim().parse().ok().filter(|&base| base >= 2)?, power.trim().parse().ok()?))
}

impl FromStr for Modulus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some((product, "1")) = text.split_once(['-', '−']).map(|(a, b)| (a, b.trim())) else {
            return Err(Error::Syntax);
        };
        let factors: Vec<(u64, u32)> =
            product.split(['*', '·']).map(factor).collect::<Option<_>>().ok_or(Error::Syntax)?;
        // A lower bound first, so that no huge power is computed.
        let least_bits = |&(base, power): &(u64, u32)| u128::from(base.ilog2()) * u128::from(power);
        if factors.iter().map(least_bits).sum::<u128>() > MAX_BITS as u128 {
            return Err(Error::TooLarge);
        }
        let modulus = Self::from_factors(factors);
        let p = &modulus.prime();
        let is_witness = |base: u8| BigUint::from(base).modpow(p, p) != base.into();
        if modulus.bits() > MAX_BITS {
            Err(Error::TooLarge)
        } else if modulus.zero_bits() < MIN_ZERO_BITS {
            Err(Error::NoZeroLimb)
        } else if modulus.limbs() - modulus.zero_bits() / 64 > MAX_COFACTOR_LIMBS {
            Err(Error::LongCofactor)
        } else if [2, 3, 5, 7].into_iter().any(is_witness) {
            Err(Error::Composite)
        } else if (p * HEADROOM).bits() as usize > 64 * modulus.limbs() {
            Err(Error::TooFewSpareBits)
        } else {
            Ok(modulus)
        }
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let factor = |&(base, power): &(u64, u32)| match power {
            1 => base.to_string(),
            _ => format!("{base}^{power}"),
        };
        write!(f, "{} - 1", self.factors.iter().map(factor).collect::<Vec<String>>().join(" * "))
    }
}
