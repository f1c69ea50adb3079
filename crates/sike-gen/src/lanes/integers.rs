//! AVX2 alone: digits of about 28 bits, whose signed products fill a word.

use super::builder::{Builder, Number};
use super::method::{Column, Method, shrink_by_estimate};
use super::program::{Operands, Program, Value, Vectors};
use super::range::Range;

/// AVX2 has no signed shift of words, so a column gains this before it is split.
const BIAS: i128 = 1 << 63;

pub(super) struct Integers {
    pub(super) bits: usize,
}

pub(super) fn add(program: &mut Program, a: Value, b: Value) -> Value {
    program.compute(("vpaddq", Operands::Commuting), &[a, b], None, a.range.plus(&b.range))
}

pub(super) fn sub(program: &mut Program, a: Value, b: Value) -> Value {
    program.compute(("vpsubq", Operands::Ordered), &[a, b], None, a.range.minus(&b.range))
}

fn multiply(program: &mut Program, a: Value, b: Value) -> Value {
    let [first, second] = [a, b]
        .map(|factor| program.require(factor.range, Range::signed(32), "a factor exceeds 32 bits"));
    program.compute(("vpmuldq", Operands::Commuting), &[a, b], None, first.times(&second))
}

fn shift_right(program: &mut Program, value: Value, bits: usize) -> Value {
    let range = program.require(value.range, Range::unsigned(64), "a column overflows its word");
    program.compute(("vpsrlq", Operands::Registers), &[value], Some(bits), range.shifted(bits))
}

impl Method for Integers {
    fn vectors(&self) -> Vectors {
        Vectors::Avx2
    }

    fn reduced_digit(&self) -> Range {
        Range::unsigned(self.bits)
    }

    fn reduced_eighths(&self) -> Range {
        Range { low: -1, high: 17 }
    }

    fn add(&self, program: &mut Program, a: Value, b: Value) -> Value {
        add(program, a, b)
    }

    fn sub(&self, program: &mut Program, a: Value, b: Value) -> Value {
        sub(program, a, b)
    }

    fn accumulate(&self, program: &mut Program, columns: &mut [Column], a: Value, b: Value) {
        let product = multiply(program, a, b);
        let low = columns[0].low.map_or(product, |low| add(program, low, product));
        columns[0].low = Some(program.place(low));
    }

    /// The carry keeps its share of the bias, which the next column's bias makes good.
    fn carry(&self, program: &mut Program, total: Value, carry: Option<Value>) -> (Value, Value) {
        let bias = self.digit(program, BIAS - carry.map_or(0, |_| BIAS >> self.bits));
        let biased = add(program, total, bias);
        let sum = carry.map_or(biased, |carry| add(program, biased, carry));
        let (range, and) = (self.reduced_digit(), ("vpand", Operands::Commuting));
        let mask = self.digit(program, range.high);
        (program.compute(and, &[sum, mask], None, range), shift_right(program, sum, self.bits))
    }

    fn absorb(&self, program: &mut Program, total: Value, carry: Value) -> Value {
        let (sum, bias) = (add(program, total, carry), self.digit(program, BIAS >> self.bits));
        sub(program, sum, bias)
    }

    fn shrink(&self, builder: &mut Builder<'_>, number: &Number) -> Number {
        let top_bits = builder.prime.bits() as usize - self.bits * (number.digits.len() - 1);
        let shift = 29 + top_bits;
        shrink_by_estimate(builder, number, shift, |program, distance, factor| {
            let product = multiply(program, distance, factor);
            shift_right(program, product, shift)
        })
    }
}
