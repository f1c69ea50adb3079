//! Constant-time inversion by Bernstein and Yang's division steps.
//!
//! From (f, g) = (p, x), a fixed number of steps reaches (±1, 0). Each round finds the matrix of 62
//! steps from the low limbs alone, and applies it to (f, g) and to the cofactors (d, e) of x. All
//! four are in two's complement: |f|, |g| ≤ p, and |d|, |e| < 4p/3 because a round takes their
//! bound b to b/4 + p.

use super::word::{add_with_carry, multiply_add};
use crate::limbs::{self, Limbs, mask};
use crate::prime::{Prime, STEPS_PER_ROUND};

/// 1/(x·4^rounds) as a lazy value, or a multiple of p for zero. `x` is reduced.
pub(crate) fn scaled_inverse<P: Prime>(x: &P::Limbs) -> P::Limbs {
    let modulus = &P::MODULUS;
    let mut fg = [modulus.p, limbs::subtract_if_possible(x, &modulus.p)];
    let mut de = [P::Limbs::ZERO, limbs::from_u64(1)];
    let mut delta = 1;
    for _ in 0..modulus.inversion_rounds {
        let matrix = transition(&mut delta, fg[0].as_ref()[0], fg[1].as_ref()[0]);
        fg = matrix.map(|row| divide_exactly(combine(row, &fg)));
        de = matrix.map(|row| divide_modulo::<P>(combine(row, &de)));
    }
    limbs::add(&negate_if(&de[0], sign(&fg[0])), &modulus.twice)
}

/// The matrix that takes (f, g) to 2^62 times their values after 62 steps.
fn transition(delta: &mut i32, mut f: u64, mut g: u64) -> [[u64; 2]; 2] {
    let [[mut u, mut v], [mut q, mut r]] = [[1u64, 0], [0, 1u64]];
    for _ in 0..STEPS_PER_ROUND {
        let (positive, odd) = (mask((delta.wrapping_neg() >> 31) as u64), mask(g));
        let swap = positive & odd;
        // An odd g gains f, or loses it if delta is positive; then f becomes the old g.
        for (kept, moved) in [(&mut f, &mut g), (&mut u, &mut q), (&mut v, &mut r)] {
            *moved = moved.wrapping_add((*kept ^ positive).wrapping_sub(positive) & odd);
            *kept = kept.wrapping_add(*moved & swap);
        }
        *delta = (*delta ^ swap as i32).wrapping_sub(swap as i32).wrapping_add(1);
        (g, u, v) = (g >> 1, u << 1, v << 1);
    }
    [[u, v], [q, r]]
}

/// A signed integer of one more limb: the lowest, and the rest.
type Extended<L> = (u64, L);

/// row[0]·pair[0] + row[1]·pair[1], all signed.
fn combine<L: Limbs>(row: [u64; 2], pair: &[L; 2]) -> Extended<L> {
    let mut wide = [L::ZERO; 2];
    let sum = L::join(&mut wide);
    for (coefficient, value) in row.into_iter().zip(pair) {
        let negative = mask(coefficient >> 63);
        let magnitude = (coefficient ^ negative).wrapping_sub(negative);
        let value = negate_if(value, negative);
        let mut high = 0;
        for (limb, &column) in sum.iter_mut().zip(value.as_ref()) {
            (*limb, high) = multiply_add(magnitude, column, *limb, high);
        }
        sum[L::LEN] = sum[L::LEN].wrapping_add(high).wrapping_sub(magnitude & sign(&value));
    }
    let mut rest = L::ZERO;
    rest.as_mut().copy_from_slice(&sum[1..=L::LEN]);
    (sum[0], rest)
}

/// The value over 2^62.
fn divide_exactly<L: Limbs>((mut below, mut rest): Extended<L>) -> L {
    for limb in rest.as_mut() {
        (*limb, below) = (*limb << (64 - STEPS_PER_ROUND) | below >> STEPS_PER_ROUND, *limb);
    }
    rest
}

/// The value over 2^64 modulo p: one row of Montgomery reduction.
fn divide_modulo<P: Prime>((lowest, mut rest): Extended<P::Limbs>) -> P::Limbs {
    let modulus = &P::MODULUS;
    let (p, quotient) = (modulus.p.as_ref(), lowest.wrapping_mul(modulus.negated_inverse));
    let mut high = multiply_add(quotient, p[0], lowest, 0).1;
    for (i, limb) in rest.as_mut().iter_mut().enumerate() {
        (*limb, high) = multiply_add(quotient, p.get(i + 1).copied().unwrap_or(0), *limb, high);
    }
    rest
}

fn sign<L: Limbs>(value: &L) -> u64 {
    mask(value.as_ref()[L::LEN - 1] >> 63)
}

fn negate_if<L: Limbs>(value: &L, mask: u64) -> L {
    let (mut result, mut carry) = (*value, mask & 1);
    for limb in result.as_mut() {
        (*limb, carry) = add_with_carry(*limb ^ mask, 0, carry);
    }
    result
}
