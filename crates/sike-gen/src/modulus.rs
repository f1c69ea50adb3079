//! The numbers that a generator needs to know about a prime.

use num_bigint::BigUint;

/// A prime p = c·2^e − 1 with e ≥ 64, stored in as few 64-bit limbs as hold it.
///
/// It parses from the factors of p + 1, as in `5 * 2^248 - 1`, if the kernels can serve it.
#[derive(Clone, Debug)]
pub struct Modulus {
    /// Each base with its power.
    pub(crate) factors: Vec<(u64, u32)>,
    successor: BigUint,
}

impl Modulus {
    /// The prime 2^e2·3^e3 − 1.
    pub fn sike(e2: u32, e3: u32) -> Self {
        Self::from_factors(vec![(2, e2), (3, e3)])
    }

    pub(crate) fn from_factors(factors: Vec<(u64, u32)>) -> Self {
        let successor =
            factors.iter().map(|&(base, power)| BigUint::from(base).pow(power)).product();
        Self { factors, successor }
    }

    /// The bit length of p.
    pub fn bits(&self) -> usize {
        self.prime().bits() as usize
    }

    /// The number of 64-bit limbs of a field element.
    pub fn limbs(&self) -> usize {
        (self.successor.bits() as usize).div_ceil(64)
    }

    pub(crate) fn prime(&self) -> BigUint {
        &self.successor - 1u8
    }

    /// The exponent e: the number of zero bits at the low end of p + 1.
    pub(crate) fn zero_bits(&self) -> usize {
        self.successor.trailing_zeros().unwrap_or(0) as usize
    }

    /// The limbs of (p + 1)/2^`bits`.
    pub(crate) fn successor_over(&self, bits: usize) -> Vec<u64> {
        (&self.successor >> bits).to_u64_digits()
    }

    /// The digits of p + 1 in base 2^`radix`, for a radix below 32.
    pub(crate) fn digits(&self, radix: usize) -> Vec<u32> {
        let digit = |bit| self.successor_over(bit)[0] as u32 % (1 << radix);
        (0..self.successor.bits() as usize).step_by(radix).map(digit).collect()
    }

    /// The limbs of `multiple`·p + `offset` modulo 2^(64·limbs), so negative values wrap.
    pub(crate) fn constant(&self, multiple: i64, offset: i64) -> Vec<u64> {
        let radix = BigUint::from(1u8) << (64 * self.limbs());
        let wrap = |n: i64| if n < 0 { &radix - n.unsigned_abs() } else { n.unsigned_abs().into() };
        let value = (wrap(multiple) * (&self.successor - 1u8) + wrap(offset)) % &radix;
        let mut limbs = value.to_u64_digits();
        limbs.resize(self.limbs(), 0);
        limbs
    }
}
