//! A prime, and the constants that follow from its factors at compile time.

use crate::Limbs;
use core::fmt::Debug;

/// A prime p ≡ 3 (mod 4). Declare one with [`declare_prime!`](crate::declare_prime).
pub trait Prime: Copy + Debug + Eq + Send + Sync + 'static {
    /// An integer below R = 2^(64·limbs), the Montgomery radix.
    type Limbs: Limbs;
    /// The prime and its constants.
    const MODULUS: Modulus<Self::Limbs>;
}

/// Declares a [`Prime`] by the factors of p + 1, which start with the power of 2.
///
/// ```
/// sike_fp::declare_prime! {
///     /// The prime of SIKEp434.
///     pub struct MyPrime = 2^216 * 3^137 - 1;
/// }
/// ```
#[macro_export]
macro_rules! declare_prime {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident
        = 2^$e:literal $(* $base:literal^$power:literal)* - 1;)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis struct $name;

        impl $crate::Prime for $name {
            type Limbs = [u64; $crate::limb_count($e, &[$(($base, $power)),*])];
            const MODULUS: $crate::Modulus<Self::Limbs> =
                $crate::Modulus::new($e, &[$(($base, $power)),*]);
        }
    )+};
}

/// R must exceed p by this factor, for the sums of products of [`Arithmetic`](crate::Arithmetic).
const HEADROOM: u64 = 48;
const MAX_LIMBS: usize = 32;

/// Division steps per round of inversion: the most for which the transition matrix fits `i64`.
pub(crate) const STEPS_PER_ROUND: usize = 62;

/// The constants of a [`Prime`].
#[derive(Clone, Copy, Debug)]
pub struct Modulus<L> {
    /// The prime.
    pub p: L,
    /// The bit length of p.
    pub bits: usize,
    /// The exponent of 2 in p + 1.
    pub two_adicity: usize,
    pub(crate) successor: L,
    pub(crate) twice: L,
    pub(crate) four_times: L,
    /// −1/p modulo 2^64, which is 1 when 2^64 divides p + 1.
    pub(crate) negated_inverse: u64,
    pub(crate) r: L,
    pub(crate) r_squared: L,
    pub(crate) inversion_rounds: usize,
    /// R³·4^rounds: each round of inversion divides by 2^64 where 2^62 is due.
    pub(crate) inversion_factor: L,
}

impl<const N: usize> Modulus<[u64; N]> {
    /// The constants of 2^e·∏ base^power − 1. Primality is the caller's claim.
    ///
    /// # Panics
    ///
    /// If the arithmetic cannot serve that modulus. In a constant, that is a compile-time error.
    pub const fn new(e: u32, odd_factors: &[(u64, u32)]) -> Self {
        assert!(e >= 2, "4 must divide p + 1, so that Fp² is Fp(i)");
        let successor: [u64; N] = product(e, odd_factors);
        assert!(scale(successor, HEADROOM).1 == 0, "too few spare bits: 48p must fit the limbs");
        let mut one = [0; N];
        one[0] = 1;
        let p = subtract(successor, &one).0;
        let bits = bit_length(&p);

        // Each Newton step doubles the number of correct bits, from one.
        let (mut inverse, mut correct_bits) = (1u64, 1);
        while correct_bits < 64 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(p[0].wrapping_mul(inverse)));
            correct_bits *= 2;
        }

        // Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", 11.2.
        let steps = (49 * bits + if bits < 46 { 80 } else { 57 }) / 17;
        let inversion_rounds = steps.div_ceil(STEPS_PER_ROUND);
        let r = shift_left(one, 64 * N, &p);
        let r_squared = shift_left(r, 64 * N, &p);
        Self {
            p,
            bits,
            two_adicity: e as usize,
            successor,
            twice: scale(p, 2).0,
            four_times: scale(p, 4).0,
            negated_inverse: inverse.wrapping_neg(),
            r,
            r_squared,
            inversion_rounds,
            inversion_factor: shift_left(r_squared, 64 * N + 2 * inversion_rounds, &p),
        }
    }
}

/// The number of limbs of 2^e·∏ base^power − 1.
#[doc(hidden)]
pub const fn limb_count(e: u32, odd_factors: &[(u64, u32)]) -> usize {
    bit_length::<MAX_LIMBS>(&product(e, odd_factors)).div_ceil(64)
}

const fn product<const N: usize>(e: u32, odd_factors: &[(u64, u32)]) -> [u64; N] {
    assert!((e as usize) < 64 * N, "the prime is too large");
    let (mut value, mut i) = ([0; N], 0);
    value[e as usize / 64] = 1 << (e % 64);
    while i < odd_factors.len() {
        let (base, mut power) = odd_factors[i];
        assert!(base % 2 == 1, "only the first factor may be even");
        while power > 0 {
            let (scaled, overflow) = scale(value, base);
            assert!(overflow == 0, "the prime is too large");
            (value, power) = (scaled, power - 1);
        }
        i += 1;
    }
    value
}

const fn scale<const N: usize>(mut value: [u64; N], factor: u64) -> ([u64; N], u64) {
    let (mut carry, mut i) = (0, 0);
    while i < N {
        let wide = value[i] as u128 * factor as u128 + carry as u128;
        (value[i], carry) = (wide as u64, (wide >> 64) as u64);
        i += 1;
    }
    (value, carry)
}

const fn subtract<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut borrow, mut i) = (false, 0);
    while i < N {
        let wide = a[i] as i128 - b[i] as i128 - borrow as i128;
        (a[i], borrow) = (wide as u64, wide < 0);
        i += 1;
    }
    (a, borrow)
}

/// value·2^count modulo p.
const fn shift_left<const N: usize>(mut value: [u64; N], count: usize, p: &[u64; N]) -> [u64; N] {
    let mut i = 0;
    while i < count {
        value = scale(value, 2).0;
        if let (smaller, false) = subtract(value, p) {
            value = smaller;
        }
        i += 1;
    }
    value
}

const fn bit_length<const N: usize>(value: &[u64; N]) -> usize {
    let mut top = N - 1;
    while top > 0 && value[top] == 0 {
        top -= 1;
    }
    64 * (top + 1) - value[top].leading_zeros() as usize
}
