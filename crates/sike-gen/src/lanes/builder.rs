//! Numbers as rows of digits, and the operations on them that take no product.

use super::method::Method;
use super::program::{Address, Program, Value};
use super::range::Range;
use super::shape::Shape;
use num_bigint::BigInt;

/// An integer in each lane. The digits' ranges alone would lose track of its size.
#[derive(Clone, Debug)]
pub(super) struct Number {
    pub(super) digits: Vec<Value>,
    pub(super) value: Range<BigInt>,
}

impl Number {
    pub(super) fn top(&self) -> Value {
        self.digits[self.digits.len() - 1]
    }
}

/// What is known of an operand, or promised of a result.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) digit: Range,
    pub(super) value: Range<BigInt>,
}

impl Bounds {
    /// The bounds of these values, their sums and their differences.
    pub(super) fn lazy(&self) -> Self {
        let Self { digit, value } = self;
        Self {
            digit: digit.hull(&digit.plus(digit)).hull(&digit.minus(digit)),
            value: value.hull(&value.plus(value)).hull(&value.minus(value)),
        }
    }
}

/// A subroutine's name, lines, and the size of its frame.
pub(super) type Subroutine = (&'static str, Vec<String>, usize);

/// A kernel or a subroutine that is being written.
pub(super) struct Builder<'a> {
    pub(super) program: Program,
    pub(super) method: &'a dyn Method,
    pub(super) shape: &'a Shape,
    pub(super) prime: &'a BigInt,
    /// Those that any kernel of the prime has called so far.
    pub(super) subroutines: Vec<Subroutine>,
}

impl Builder<'_> {
    /// The weight of a digit.
    pub(super) fn weight(&self, index: usize) -> BigInt {
        BigInt::from(1) << (self.shape.bits * index)
    }

    pub(super) fn reduced(&self) -> Bounds {
        let Range { low, high } = self.method.reduced_eighths();
        let value = Range { low: low * self.prime / 8, high: high * self.prime / 8 };
        Bounds { digit: self.method.reduced_digit(), value }
    }

    pub(super) fn is_within(&self, number: &Number, bounds: &Bounds) -> bool {
        let lower = &number.digits[..number.digits.len() - 1];
        bounds.value.contains(&number.value)
            && lower.iter().all(|digit| bounds.digit.contains(&digit.range))
    }

    /// The range of the part of the value that the top digit leaves out.
    pub(super) fn below_top(&self, number: &Number) -> Range<BigInt> {
        let lower = number.digits[..number.digits.len() - 1].iter().rev();
        lower.fold(Range::exactly(BigInt::ZERO), |Range { low, high }, digit| Range {
            low: (low << self.shape.bits) + digit.range.low,
            high: (high << self.shape.bits) + digit.range.high,
        })
    }

    /// The number with these digits, whose top one can be no more than what the value leaves it.
    pub(super) fn number(&self, digits: Vec<Value>, value: Range<BigInt>) -> Number {
        let mut number = Number { digits, value };
        let (last, rest) = (number.digits.len() - 1, number.value.minus(&self.below_top(&number)));
        let top = |end: BigInt| i128::try_from(end >> (self.shape.bits * last)).ok();
        let range = &mut number.digits[last].range;
        range.low = top(-rest.low).map_or(range.low, |low| range.low.max(-low));
        range.high = top(rest.high).map_or(range.high, |high| range.high.min(high));
        number
    }

    /// The number whose digits of `bytes` each follow one another from `start`.
    pub(super) fn load(&mut self, start: Address, bytes: usize, bounds: &Bounds) -> Number {
        let (count, widest) = (self.shape.digits, Range::signed(64));
        let digits = (0..count).map(|index| {
            let range = if index + 1 == count { widest } else { bounds.digit };
            self.program.load(start.after(index * bytes), bytes, range)
        });
        let digits = digits.collect();
        let number = self.number(digits, bounds.value.clone());
        self.program.require(number.top().range, Range::signed(63), "the top digit overflows");
        number
    }

    pub(super) fn constant(&mut self, integer: &BigInt) -> Number {
        let (Shape { bits, digits: count, .. }, mut rest) = (*self.shape, integer.clone());
        let least = self.method.least_digit();
        let digits = (0..count).map(|index| {
            let mut digit = rest.clone();
            if index + 1 < count {
                rest = (&rest - least) >> bits;
                digit -= &rest << bits;
            }
            self.method.digit(&mut self.program, digit.try_into().expect("it is about one digit"))
        });
        Number { digits: digits.collect(), value: Range::exactly(integer.clone()) }
    }

    /// Combines the digits of two numbers one by one.
    pub(super) fn zip(
        &mut self,
        [a, b]: [&Number; 2],
        value: Range<BigInt>,
        combine: impl Fn(&mut Program, Value, Value) -> Value,
    ) -> Number {
        let pairs = a.digits.iter().zip(&b.digits);
        let digits = pairs.map(|(&a, &b)| combine(&mut self.program, a, b)).collect();
        self.number(digits, value)
    }

    pub(super) fn add(&mut self, a: &Number, b: &Number) -> Number {
        let method = self.method;
        self.zip([a, b], a.value.plus(&b.value), |program, a, b| method.add(program, a, b))
    }

    pub(super) fn sub(&mut self, a: &Number, b: &Number) -> Number {
        let method = self.method;
        self.zip([a, b], a.value.minus(&b.value), |program, a, b| method.sub(program, a, b))
    }

    /// [`Program::mix`] of each digit.
    pub(super) fn mix(&mut self, (a, i): (&Number, usize), (b, j): (&Number, usize)) -> Number {
        self.zip([a, b], a.value.hull(&b.value), |program, a, b| program.mix((a, i), (b, j)))
    }

    /// [`Program::join`] of each digit.
    pub(super) fn join(&mut self, parts: &[Number]) -> Number {
        let digit = |index: usize| Vec::from_iter(parts.iter().map(|part| part.digits[index]));
        let digits = (0..self.shape.digits).map(|index| self.program.join(&digit(index)));
        let value = parts.iter().fold(parts[0].value.clone(), |hull, part| hull.hull(&part.value));
        Number { digits: digits.collect(), value }
    }

    /// The same value, with digits that can be factors.
    fn carry(&mut self, number: &Number) -> Number {
        let (mut digits, mut carry) = (number.digits.clone(), None);
        let (top, lower) = digits.split_last_mut().expect("there are digits");
        for digit in lower {
            let (low, high) = self.method.carry(&mut self.program, *digit, carry);
            (*digit, carry) = (low, Some(high));
        }
        *top = carry.map_or(*top, |carry| self.method.absorb(&mut self.program, *top, carry));
        self.number(digits, number.value.clone())
    }

    /// The least multiple of p whose sum with anything in `value` is not negative.
    fn lift(&mut self, value: &Range<BigInt>) -> Number {
        let multiple = (self.prime - 1u8 - &value.low) / self.prime;
        self.constant(&(multiple.max(BigInt::ZERO) * self.prime))
    }

    /// The same residue, as a value that is not negative.
    pub(super) fn non_negative(&mut self, number: &Number) -> Number {
        if number.value.low >= BigInt::ZERO {
            return number.clone();
        }
        let offset = self.lift(&number.value);
        self.add(number, &offset)
    }

    /// Where factors cannot be negative, the residue of `number` as a value that is at least the size
    /// of `other`. One offset then serves it, their sum and their difference.
    pub(super) fn above(&mut self, number: &Number, other: &Number) -> Number {
        if self.method.multiplies_loose_digits() {
            return number.clone();
        }
        let offset = self.lift(&number.value.plus(&Range::within(other.value.magnitude())));
        self.add(number, &offset)
    }

    /// The same residue as a factor, whose digits are at most `limit` times the reduced ones.
    pub(super) fn factor(&mut self, number: &Number, limit: i128) -> Number {
        if !self.method.multiplies_loose_digits() {
            let number = self.non_negative(number);
            return self.carry(&number);
        }
        let largest = limit * self.method.reduced_digit().magnitude();
        let bounds = Bounds { digit: Range::within(largest), value: number.value.clone() };
        if self.is_within(number, &bounds) { number.clone() } else { self.carry(number) }
    }

    /// A number and its negative, both as factors.
    pub(super) fn factor_and_negative(&mut self, number: &Number, limit: i128) -> [Number; 2] {
        let factor = self.factor(number, limit);
        let negative = if self.method.multiplies_loose_digits() {
            let zero = self.constant(&BigInt::ZERO);
            self.sub(&zero, &factor)
        } else {
            let offset = self.lift(&number.value.negated());
            let negative = self.sub(&offset, number);
            self.carry(&negative)
        };
        [factor, negative]
    }

    /// The same residue, reduced.
    pub(super) fn fold(&mut self, number: &Number) -> Number {
        if self.is_within(number, &self.reduced()) {
            return number.clone();
        }
        let method = self.method;
        let shrunk = method.shrink(self, number);
        let mut number = self.carry(&shrunk);
        for digit in &mut number.digits[..self.shape.digits - 1] {
            *digit = method.clean(&mut self.program, *digit);
        }
        number
    }
}
