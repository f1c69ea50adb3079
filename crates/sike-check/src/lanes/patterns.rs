//! Digits at the ends of their ranges, which no walk meets in practice.

use super::digits::{Bounds, Digits, weighted_sum};
use num_bigint::BigInt;
use proptest::{prelude::Rng, test_runner::TestRng};
use sike_fp::asm::lanes::Radix;

/// The digits below the top one.
#[derive(Clone, Copy)]
pub(super) enum Lower {
    /// All at the same end.
    Equal,
    Alternating,
    /// Each at either end.
    Mixed,
    /// Each at an end, or next to where a carry begins.
    Edges,
    Uniform,
    /// Whatever puts the value itself at an end of its range, or at a small multiple of p.
    Exact,
}

/// A case draws from one of these, so that all factors of a product are often extreme together.
pub(super) const FAMILIES: [&[Lower]; 4] = {
    use Lower::*;
    [&[Equal], &[Equal, Alternating], &[Mixed, Edges], &[Equal, Mixed, Edges, Uniform, Exact]]
};

#[derive(Clone, Copy)]
pub(super) struct Pattern {
    lower: Lower,
    /// The end at which the lowest digit is, where 0 is the least.
    digit_end: usize,
    /// The end towards which the top digit takes the value.
    value_end: usize,
}

impl Pattern {
    /// The pattern to subtract, for a difference that is as far out as it can be.
    pub(super) fn opposite(self) -> Self {
        Self { digit_end: 1 - self.digit_end, value_end: 1 - self.value_end, ..self }
    }
}

pub(super) struct Source<'a> {
    pub(super) rng: TestRng,
    pub(super) radix: Radix,
    pub(super) p: &'a BigInt,
}

impl Source<'_> {
    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.next_u32() as usize % choices.len()]
    }

    pub(super) fn pattern(&mut self, family: &[Lower]) -> Pattern {
        let (digit_end, value_end) = (self.pick(&[0, 1]), self.pick(&[0, 1]));
        Pattern { lower: self.pick(family), digit_end, value_end }
    }

    pub(super) fn digits(&mut self, pattern: Pattern, bounds: &Bounds) -> Digits {
        let (Radix { digits: count, bits, .. }, ends @ [least, greatest]) =
            (self.radix, bounds.digit);
        let half = 1 << (bits - 1);
        let edges = [least, greatest, 0, 1, -1, half, -half, half - 1, 2 * half - 1];
        let mut digits = Digits::new();
        for place in 0..count - 1 {
            digits.push(match pattern.lower {
                Lower::Equal => ends[pattern.digit_end],
                Lower::Alternating => ends[(pattern.digit_end + place) % 2],
                Lower::Mixed => self.pick(&ends),
                Lower::Edges => self.pick(&edges).clamp(least, greatest),
                Lower::Uniform => self.between(ends),
                Lower::Exact => return self.exact(pattern.value_end, bounds),
            });
        }
        let (rest, shift) = (weighted_sum(&digits, bits), bits * (count - 1));
        let tops = [-((&rest - &bounds.value[0]) >> shift), (&bounds.value[1] - &rest) >> shift];
        let tops = tops.map(|top| i64::try_from(top).expect("the top digit fits its word"));
        digits.push(match pattern.lower {
            Lower::Uniform => self.between(tops),
            _ => tops[pattern.value_end],
        });
        digits
    }

    pub(super) fn between(&mut self, [least, greatest]: [i64; 2]) -> i64 {
        least.wrapping_add_unsigned(self.rng.next_u64() % (greatest.abs_diff(least) + 1))
    }

    fn exact(&mut self, end: usize, Bounds { digit, value }: &Bounds) -> Digits {
        let near = self.p * self.pick(&[0u8, 1, 2]) + self.pick(&[-1i8, 0, 1]);
        let mut rest = self.pick(&[&value[end], (&near).clamp(&value[0], &value[1])]).clone();
        let (bits, mut digits) = (self.radix.bits, Digits::new());
        let least = digit[0].max(-1 << (bits - 1));
        for _ in 1..self.radix.digits {
            let above: BigInt = (&rest - least) >> bits;
            digits.push(i64::try_from(rest - (&above << bits)).expect("it is one digit"));
            rest = above;
        }
        digits.push(i64::try_from(rest).expect("the top digit fits its word"));
        digits
    }
}
