//! Integers modulo 2^e or 3^e, without a branch or a division.

use crate::field::base_and_exponent;
use sike_curve::Torsion;
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroize;

/// Digits have 32 bits, so that their products are single instructions on every target.
const DIGITS: usize = 12;

/// An integer below a [`Modulus`].
#[derive(Clone, Copy)]
pub struct Residue([u32; DIGITS]);

impl Residue {
    /// The number of [`bytes`](Self::bytes).
    pub const BYTES: usize = 4 * DIGITS;

    /// Takes up to [`BYTES`](Self::BYTES) little-endian bytes, whose integer the caller knows to be
    /// below the modulus. [`Modulus::decode_vartime`] checks that.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut digits = [0; DIGITS];
        for (i, &byte) in bytes.iter().take(Self::BYTES).enumerate() {
            digits[i / 4] |= u32::from(byte) << (8 * (i % 4));
        }
        Self(digits)
    }

    /// The little-endian bytes.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flat_map(|digit| digit.to_le_bytes())
    }

    /// The remainder after a division by 3.
    pub(crate) fn modulo_3_vartime(&self) -> usize {
        // 256 is 1 modulo 3, so the sum of the bytes has the same remainder. The binaries are
        // checked to have no division, which `%` is in a build for size.
        let mut sum: usize = self.bytes().map(usize::from).sum();
        while sum > 3 {
            // 4 is also 1 modulo 3.
            sum = (sum >> 2) + (sum & 3);
        }
        if sum == 3 { 0 } else { sum }
    }

    /// self·factor + addend, which must fit.
    pub(crate) const fn scaled(mut self, factor: u32, addend: u32) -> Self {
        let (mut carry, mut i) = (addend as u64, 0);
        while i < DIGITS {
            carry += self.0[i] as u64 * factor as u64;
            (self.0[i], carry) = (carry as u32, carry >> 32);
            i += 1;
        }
        self
    }

    /// The wrapped difference, and 1 if it is negative.
    const fn minus(mut self, other: &Self) -> (Self, u8) {
        let (mut borrow, mut i) = (0, 0);
        while i < DIGITS {
            let wide = (self.0[i] as u64).wrapping_sub(other.0[i] as u64).wrapping_sub(borrow);
            (self.0[i], borrow) = (wide as u32, wide >> 63);
            i += 1;
        }
        (self, borrow as u8)
    }

    fn plus(mut self, other: &Self) -> Self {
        let mut carry = 0u64;
        for (digit, other) in self.0.iter_mut().zip(other.0) {
            carry = carry.wrapping_add(u64::from(*digit)).wrapping_add(u64::from(other));
            (*digit, carry) = (carry as u32, carry >> 32);
        }
        self
    }
}

impl Zeroize for Residue {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

/// The lowest `N` digits of a·b.
fn product<const N: usize>(a: &[u32], b: &[u32]) -> [u32; N] {
    let mut digits = [0; N];
    for (i, &a) in a.iter().enumerate().take(N) {
        let mut carry = 0u32;
        for (digit, &b) in digits[i..].iter_mut().zip(b) {
            (*digit, carry) = a.carrying_mul_add(b, *digit, carry);
        }
        if let Some(digit) = digits.get_mut(i + b.len()) {
            *digit = carry;
        }
    }
    digits
}

/// Rounds down. For public constants only.
const fn divide(digits: &mut [u32], divisor: u32) {
    let (mut rest, mut i) = (0, digits.len());
    while i > 0 {
        i -= 1;
        let dividend = rest << 32 | digits[i] as u64;
        (digits[i], rest) = ((dividend / divisor as u64) as u32, dividend % divisor as u64);
    }
}

/// The order ℓ^e of a torsion group, with Barrett's reduction.
#[derive(Clone)]
pub struct Modulus {
    torsion: Torsion,
    order: Residue,
    /// ⌊2^768/order⌋.
    reciprocal: [u32; 2 * DIGITS],
}

impl Modulus {
    /// Zero.
    pub const ZERO: Residue = Residue([0; DIGITS]);
    /// One.
    pub const ONE: Residue = Self::ZERO.scaled(0, 1);

    /// The order of `torsion`. Make it a constant, and the compiler finds the reciprocal.
    ///
    /// # Panics
    ///
    /// Unless that order is above 1 and below 2^382.
    pub const fn new(torsion: Torsion) -> Self {
        let (base, mut exponent) = base_and_exponent(torsion);
        assert!(exponent > 0, "the order must be above 1");
        let (mut order, mut quotient) = (Self::ONE, [0; 2 * DIGITS + 1]);
        quotient[2 * DIGITS] = 1;
        while exponent > 0 {
            // Several places at a time keep the compiler's evaluation short.
            let places = if exponent < 16 { exponent } else { 16 };
            let factor = base.pow(places as u32);
            let fits = (order.0[DIGITS - 1] as u64 * factor as u64) >> 30 == 0;
            (order, exponent) = (order.scaled(factor, 0), exponent - places);
            assert!(fits && order.0[DIGITS - 1] >> 30 == 0, "the order must be below 2^382");
            divide(&mut quotient, factor);
        }
        let [reciprocal @ .., _] = quotient;
        Self { torsion, order, reciprocal }
    }

    /// The bit length of the largest residue.
    #[inline(never)]
    pub const fn bits(&self) -> usize {
        let (largest, mut top) = (self.order.minus(&Self::ONE).0.0, DIGITS - 1);
        while largest[top] == 0 {
            top -= 1;
        }
        32 * (top + 1) - largest[top].leading_zeros() as usize
    }

    /// The residue of these little-endian bytes, if they are below the order.
    pub fn decode_vartime(&self, bytes: &[u8]) -> Option<Residue> {
        let residue = Residue::from_bytes(bytes);
        (bytes.len() <= Residue::BYTES && residue.minus(&self.order).1 == 1).then_some(residue)
    }

    /// Whether ℓ does not divide the residue.
    #[inline(never)]
    pub fn is_unit_vartime(&self, residue: &Residue) -> bool {
        match self.torsion {
            Torsion::Two(_) => residue.0[0] & 1 == 1,
            Torsion::Three(_) => residue.modulo_3_vartime() != 0,
        }
    }

    /// Reduces a value below twice the order.
    #[inline(never)]
    fn fold(&self, value: Residue) -> Residue {
        let (mut smaller, borrow) = value.minus(&self.order);
        let borrow = Choice::from(borrow);
        for (digit, kept) in smaller.0.iter_mut().zip(&value.0) {
            digit.conditional_assign(kept, borrow);
        }
        smaller
    }

    /// a + b.
    #[inline(never)]
    pub fn add(&self, a: &Residue, b: &Residue) -> Residue {
        self.fold(a.plus(b))
    }

    /// a − b.
    #[inline(never)]
    pub fn sub(&self, a: &Residue, b: &Residue) -> Residue {
        self.fold(a.plus(&self.order).minus(b).0)
    }

    /// a·b.
    pub fn mul(&self, a: &Residue, b: &Residue) -> Residue {
        let mut wide: [u32; 2 * DIGITS] = product(&a.0, &b.0);
        // The upper half is the quotient, or one less.
        let mut estimate: [u32; 4 * DIGITS] = product(&wide, &self.reciprocal);
        let multiple = Residue(product(&estimate[2 * DIGITS..], &self.order.0));
        let rest = Residue(core::array::from_fn(|i| wide[i])).minus(&multiple).0;
        wide.zeroize();
        estimate.zeroize();
        self.fold(rest)
    }

    /// a₀b₁ − a₁b₀.
    pub fn determinant(&self, [a0, a1]: &[Residue; 2], [b0, b1]: &[Residue; 2]) -> Residue {
        self.sub(&self.mul(a0, b1), &self.mul(a1, b0))
    }

    /// The inverse of a unit.
    pub fn invert(&self, unit: &Residue) -> Residue {
        // A unit is its own inverse modulo 2 and 3, and each step doubles the correct places.
        let (mut inverse, mut places) = (*unit, 1);
        while places < base_and_exponent(self.torsion).1 {
            let error = self.sub(&Self::ONE, &self.mul(unit, &inverse));
            (inverse, places) = (self.add(&inverse, &self.mul(&inverse, &error)), 2 * places);
        }
        inverse
    }
}
