//! A prime, and the constants that follow from its factors at compile time.

use crate::Limbs;
use crate::const_integers::{
    bit_length, montgomery_square, product, residue, scale, shift_left, subtract, trailing_zeros,
    without_twos_and_threes,
};
use core::fmt::Debug;

/// A prime p ≡ 3 (mod 4). Declare one with [`declare_prime!`](crate::declare_prime).
pub trait Prime: Copy + Debug + Eq + Send + Sync + 'static {
    /// An integer below R = 2^(64·limbs), the Montgomery radix.
    type Limbs: Limbs;
    /// The prime and its constants.
    const MODULUS: Modulus<Self::Limbs>;
}

/// Declares a [`Prime`] by the factors of p + 1, in any order. Each base fits `u64`.
///
/// ```
/// sike_fp::declare_prime! {
///     /// The prime of SQIsign's first level.
///     pub struct P248 = 5 * 2^248 - 1;
///     struct Toy = 2^4 * 3^3 - 1;
/// }
/// ```
///
/// The compiler refuses a modulus that is not 3 modulo 4, has more than 2,047 bits, or leaves
/// less than a factor of 48 below the next multiple of 64 bits:
///
/// ```compile_fail,E0080
/// sike_fp::declare_prime! { struct OneSpareBit = 65 * 2^376 - 1; }
/// ```
///
/// Up to 512 bits, it also refuses one that fails a Fermat test. That would take too long for
/// larger ones, which `sike-gen` and `sike-check` test instead.
///
/// ```compile_fail,E0080
/// sike_fp::declare_prime! { struct Composite = 3 * 2^248 - 1; }
/// ```
#[macro_export]
macro_rules! declare_prime {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident
        = $first:literal $(^$first_power:literal)? $(* $base:literal $(^$power:literal)?)* - 1;
    )+) => {$(
        $crate::declare_prime! {
            @known $(#[$meta])* $vis $name
                = [($first, [$($first_power,)? 1][0]), $(($base, [$($power,)? 1][0])),*];
        }
        const _: () = <$name as $crate::Prime>::MODULUS.refuse_composite();
    )+};
    (@known $($(#[$meta:meta])* $vis:vis $name:ident = $factors:expr;)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis struct $name;

        impl $crate::Prime for $name {
            type Limbs = [u64; $crate::limb_count(&$factors)];
            const MODULUS: $crate::Modulus<Self::Limbs> = $crate::Modulus::new(&$factors);
        }
    )+};
}

/// R must exceed p by this factor, for the sums of products of [`Arithmetic`](crate::Arithmetic).
const HEADROOM: u64 = 48;
const MAX_LIMBS: usize = 32;
/// The compiler interprets the Fermat test, in a time that is cubic in this.
const MAX_TESTED_LIMBS: usize = 8;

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
    /// The exponent of 3 in p + 1.
    pub three_adicity: usize,
    /// What is left of p + 1 without its factors 2 and 3.
    pub(crate) cofactor: L,
    pub(crate) cofactor_bits: usize,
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
    /// The constants of ∏ base^power − 1. Primality is the caller's claim.
    ///
    /// # Panics
    ///
    /// If the arithmetic cannot serve that modulus. In a constant, that is a compile-time error.
    pub const fn new(factors: &[(u64, u32)]) -> Self {
        let successor: [u64; N] = product(factors);
        let two_adicity = trailing_zeros(&successor);
        assert!(two_adicity >= 2, "4 must divide p + 1, so that Fp² is Fp(i)");
        assert!(scale(successor, HEADROOM).1 == 0, "too few spare bits: 48p must fit the limbs");
        let mut one = [0; N];
        one[0] = 1;
        let p = subtract(successor, &one).0;
        let bits = bit_length(&p);
        let (three_adicity, cofactor) = without_twos_and_threes(factors);

        // Each Newton step doubles the number of correct bits, from one.
        let (mut inverse, mut correct_bits) = (1u64, 1);
        while correct_bits < 64 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(p[0].wrapping_mul(inverse)));
            correct_bits *= 2;
        }

        // Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", 11.2.
        let steps = (49 * bits + if bits < 46 { 80 } else { 57 }) / 17;
        let inversion_rounds = steps.div_ceil(STEPS_PER_ROUND);
        // The compiler interprets this in every crate that uses the prime, so it squares where it can.
        let negated_inverse = inverse.wrapping_neg();
        let mut below_p = [0; N];
        below_p[(bits - 1) / 64] = 1 << ((bits - 1) % 64);
        let r = shift_left(below_p, 64 * N - (bits - 1), &p);
        // This is 2^exponent in Montgomery form, which for the exponent 64·N is R².
        let (mut r_squared, mut exponent) = (shift_left(r, N, &p), N);
        while exponent < 64 * N {
            r_squared = residue(montgomery_square(&r_squared, &p, negated_inverse), &p);
            exponent *= 2;
        }
        let r_cubed = residue(montgomery_square(&r_squared, &p, negated_inverse), &p);
        Self {
            p,
            bits,
            two_adicity,
            three_adicity,
            cofactor,
            cofactor_bits: bit_length(&cofactor),
            successor,
            twice: scale(p, 2).0,
            four_times: scale(p, 4).0,
            negated_inverse,
            r,
            r_squared,
            inversion_rounds,
            inversion_factor: shift_left(r_cubed, 2 * inversion_rounds, &p),
        }
    }

    /// Panics if p is short and 3^(p + 1) ≠ 9. Base 2 would pass every 2^q − 1 with a prime q.
    #[doc(hidden)]
    pub const fn refuse_composite(&self) {
        if N > MAX_TESTED_LIMBS {
            return;
        }
        let (p, mut power, mut bit) = (&self.p, self.r, self.bits + 1);
        while bit > 0 {
            bit -= 1;
            power = residue(montgomery_square(&power, p, self.negated_inverse), p);
            if self.successor[bit / 64] >> (bit % 64) & 1 == 1 {
                power = residue(scale(power, 3).0, p);
            }
        }
        let difference = subtract(power, &residue(scale(self.r, 9).0, p)).0;
        assert!(bit_length(&difference) == 0, "the modulus is not prime");
    }
}

/// The number of limbs of ∏ base^power − 1.
#[doc(hidden)]
pub const fn limb_count(factors: &[(u64, u32)]) -> usize {
    bit_length::<MAX_LIMBS>(&product(factors)).div_ceil(64)
}
