//! Interval arithmetic.

use std::ops::{Add, Mul, Neg, Sub};

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range<T = i128> {
    pub(super) low: T,
    pub(super) high: T,
}

impl<T> Range<T>
where
    T: Clone + Ord + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Neg<Output = T>,
{
    pub(super) fn exactly(value: T) -> Self {
        Self { low: value.clone(), high: value }
    }

    pub(super) fn within(bound: T) -> Self {
        Self { low: -bound.clone(), high: bound }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let (Self { low, high }, other) = (self.clone(), other.clone());
        Self { low: low + other.low, high: high + other.high }
    }

    pub(super) fn negated(&self) -> Self {
        Self { low: -self.high.clone(), high: -self.low.clone() }
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let mut corners = [&self.low, &self.high]
            .map(|a| [&other.low, &other.high].map(|b| a.clone() * b.clone()))
            .concat();
        corners.sort();
        Self { low: corners[0].clone(), high: corners[3].clone() }
    }

    /// The least range that has both.
    pub(super) fn hull(&self, other: &Self) -> Self {
        let (Self { low, high }, other) = (self.clone(), other.clone());
        Self { low: low.min(other.low), high: high.max(other.high) }
    }

    pub(super) fn contains(&self, other: &Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(super) fn magnitude(&self) -> T {
        self.high.clone().max(-self.low.clone())
    }
}

impl Range {
    /// 0..2^bits.
    pub(super) fn unsigned(bits: usize) -> Self {
        Self { low: 0, high: (1 << bits) - 1 }
    }

    /// The range of a signed integer of this many bits.
    pub(super) fn signed(bits: usize) -> Self {
        Self { low: -1 << (bits - 1), high: (1 << (bits - 1)) - 1 }
    }

    /// The quotients by 2^bits, rounded down.
    pub(super) fn shifted(&self, bits: usize) -> Self {
        Self { low: self.low >> bits, high: self.high >> bits }
    }

    /// The quotients by 2^bits, rounded to the nearest integer, with ties in either direction.
    pub(super) fn rounded(&self, bits: usize) -> Self {
        let half = 1 << (bits - 1);
        Self { low: (self.low + half - 1) >> bits, high: (self.high + half) >> bits }
    }
}
