//! The kernels of the two forms.
//!
//! In the single form an element is a row of digits, each with its real and its imaginary part in 16
//! bytes. A product gathers as many elements into a vector as fit. In the batch form each part is a
//! row of whole vectors.

use super::builder::{Bounds, Builder, Number};
use super::columns::Sum;
use super::program::{Address, OPERANDS, RESULTS};
use super::range::Range;
use num_bigint::BigInt;

/// The bytes of one digit of an element of Fp².
const ELEMENT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Single,
    Batch,
}

/// The methods of `sike_asm::lanes::Form`. Products have one kernel for each count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Enter,
    Leave,
    Add,
    Sub,
    Fold,
    Mul(usize),
    Square(usize),
}

impl Form {
    /// Squares come first, because a shape that fails mostly fails on them.
    pub(super) fn kernels(self) -> Vec<Kernel> {
        let counts: &[usize] = if self == Self::Single { &[2, 1, 4] } else { &[1] };
        let products = counts.iter().flat_map(|&count| [Kernel::Square(count), Kernel::Mul(count)]);
        products
            .chain([Kernel::Enter, Kernel::Leave, Kernel::Add, Kernel::Sub, Kernel::Fold])
            .collect()
    }
}

impl Kernel {
    pub(super) fn operands(self) -> usize {
        match self {
            Self::Enter | Self::Leave | Self::Fold => 1,
            Self::Add | Self::Sub => 2,
            Self::Mul(count) => 2 * count,
            Self::Square(count) => count,
        }
    }
}

impl Builder<'_> {
    pub(super) fn kernel(&mut self, form: Form, kernel: Kernel) {
        match (form, kernel) {
            (Form::Single, Kernel::Mul(count)) => self.single_products(count),
            (Form::Single, Kernel::Square(count)) => self.single_squares(count),
            (Form::Single, _) => self.linear(kernel, 0, ELEMENT),
            (Form::Batch, Kernel::Mul(_) | Kernel::Square(_)) => self.batch_product(kernel),
            (Form::Batch, _) => {
                for (part, comment) in crate::layout::PARTS.into_iter().enumerate() {
                    self.program.comment(comment);
                    self.linear(kernel, self.part_offset(part), self.program.vectors.bytes());
                }
            }
        }
    }

    fn part_offset(&self, part: usize) -> usize {
        part * self.shape.digits * self.program.vectors.bytes()
    }

    fn promise(&mut self, number: &Number, bounds: &Bounds) {
        if !self.is_within(number, bounds) {
            self.program.fault.get_or_insert("a result exceeds its bounds");
        }
    }

    /// A kernel without products, on the digits of `bytes` each that begin at `offset`.
    fn linear(&mut self, kernel: Kernel, offset: usize, bytes: usize) {
        let (method, reduced) = (self.method, self.reduced());
        let below = |multiple: u8| Range { low: BigInt::ZERO, high: multiple * self.prime - 1u8 };
        let (given, promised) = match kernel {
            Kernel::Enter => {
                (Bounds { digit: Range::unsigned(self.shape.bits), value: below(2) }, reduced)
            }
            Kernel::Leave => (reduced, Bounds { digit: Range::signed(63), value: below(4) }),
            Kernel::Fold => (reduced.lazy(), reduced),
            _ => (reduced.clone(), reduced.lazy()),
        };
        let [a, b] =
            &[0, 1].map(|i| self.load(Address::of(OPERANDS[i]).after(offset), bytes, &given));
        let result = match kernel {
            Kernel::Enter => {
                let a = self.zip([a, a], a.value.clone(), |program, a, _| method.enter(program, a));
                self.fold(&a)
            }
            Kernel::Leave => {
                let a = &self.non_negative(a);
                self.zip([a, a], a.value.clone(), |program, a, _| method.leave(program, a))
            }
            Kernel::Add => self.add(a, b),
            Kernel::Sub => self.sub(a, b),
            _ => self.fold(a),
        };
        self.promise(&result, &promised);
        for (index, &digit) in result.digits.iter().enumerate() {
            self.program.store(digit, Address::of(RESULTS).after(offset + index * bytes));
        }
    }

    fn batch_product(&mut self, kernel: Kernel) {
        let (lazy, bytes) = (self.reduced().lazy(), self.program.vectors.bytes());
        let parts =
            |base: &'static str| [0, 1].map(|part| Address::of(base).after(self.part_offset(part)));
        let (operands, targets) = ([OPERANDS[0], OPERANDS[1]].map(parts), parts(RESULTS).map(Some));
        let [a, b] = operands.map(|parts| parts.map(|start| self.load(start, bytes, &lazy)));
        let results = match kernel {
            Kernel::Mul(_) => self.product_by_parts(a, b, targets),
            _ => self.square_by_parts(a, targets),
        };
        results.iter().for_each(|part| self.promise(part, &self.reduced()));
    }

    /// With k = (a₀ − a₁)b₁, the parts are k + (b₀ − b₁)a₀ and k + (b₀ + b₁)a₁.
    fn product_by_parts(
        &mut self,
        [a0, a1]: [Number; 2],
        [b0, b1]: [Number; 2],
        targets: [Option<Address>; 2],
    ) -> [Number; 2] {
        let [left, right] = self.shape.limits;
        let (a0, b0) = (self.above(&a0, &a1), self.above(&b0, &b1));
        let sums = [self.sub(&a0, &a1), self.sub(&b0, &b1), self.add(&b0, &b1)];
        let [for_shared, for_real, for_imaginary] = sums.map(|sum| self.factor(&sum, left));
        let [b1, a0, a1] = [b1, a0, a1].map(|part| self.factor(&part, right));
        let [for_shared, b1, for_real, a0, for_imaginary, a1] =
            &self.stage([for_shared, b1, for_real, a0, for_imaginary, a1]);
        self.program.comment("The product that both parts share.");
        let addend = Some(&self.wide(Sum { products: &[[for_shared, b1]], addend: None }));
        self.both_parts([[for_real, a0], [for_imaginary, a1]], addend, targets)
    }

    /// The parts are (a₀ + a₁)(a₀ − a₁) and 2a₁·a₀.
    fn square_by_parts(
        &mut self,
        parts: [Number; 2],
        targets: [Option<Address>; 2],
    ) -> [Number; 2] {
        let ([a0, a1], [left, right]) =
            (parts.map(|part| self.before_square(part)), self.shape.limits);
        let a0 = self.above(&a0, &a1);
        let factors = [
            (self.add(&a0, &a1), left),
            (self.sub(&a0, &a1), right),
            (self.add(&a1, &a1), left),
            (a0, right),
        ];
        let factors = factors.map(|(number, limit)| self.factor(&number, limit));
        let [sum, difference, twice, a0] = &self.stage(factors);
        self.both_parts([[sum, difference], [twice, a0]], None, targets)
    }

    fn both_parts(
        &mut self,
        factors: [[&Number; 2]; 2],
        addend: Option<&Number>,
        targets: [Option<Address>; 2],
    ) -> [Number; 2] {
        [0, 1].map(|part| {
            self.program.comment(crate::layout::PARTS[part]);
            self.montgomery(Sum { products: &[factors[part]], addend }, targets[part])
        })
    }

    /// Carrying a square's operand spares the carries of both of its sums.
    fn before_square(&mut self, number: Number) -> Number {
        let spares_both = self.method.multiplies_loose_digits() && self.shape.limits == [2, 2];
        if spares_both { self.factor(&number, 1) } else { number }
    }

    /// The operands with these indices, side by side.
    fn gather(&mut self, operands: impl Iterator<Item = usize>) -> Number {
        let lazy = self.reduced().lazy();
        let elements =
            operands.map(|index| self.load(Address::of(OPERANDS[index]), ELEMENT, &lazy));
        let elements = Vec::from_iter(elements);
        self.join(&elements)
    }

    /// The real parts and the imaginary parts of operands that fill two vectors.
    fn gather_parts(&mut self, operands: &[usize]) -> [Number; 2] {
        let (first, second) = operands.split_at(operands.len() / 2);
        let [first, second] = &[first, second].map(|half| self.gather(half.iter().copied()));
        [0, 1].map(|part| self.mix((first, part), (second, part)))
    }

    /// Stores `count` results, which fill `vectors` in turn.
    fn scatter(&mut self, vectors: &[Number], count: usize) {
        self.program.comment("Each result to its own place.");
        vectors.iter().for_each(|number| self.promise(number, &self.reduced()));
        let (digits, each) = (self.shape.digits, count / vectors.len());
        for digit in 0..digits {
            for result in 0..count {
                let address = Address::of(RESULTS).after(ELEMENT * (result * digits + digit));
                self.program.store_element(
                    vectors[result / each].digits[digit],
                    result % each,
                    address,
                );
            }
        }
    }

    fn scatter_parts(&mut self, [real, imaginary]: &[Number; 2], count: usize) {
        let vectors = [0, 1].map(|lane| self.mix((real, lane), (imaginary, lane)));
        self.scatter(&vectors, count);
    }

    /// (a₀, a₁)·b₀ + (−a₁, a₀)·b₁. Where the elements fill half a vector, each term takes a half.
    fn single_products(&mut self, count: usize) {
        let (capacity, [left, right]) = (self.program.vectors.bytes() / ELEMENT, self.shape.limits);
        let [firsts, seconds] =
            [0, 1].map(|factor| Vec::from_iter((0..count).map(|i| 2 * i + factor)));
        if count > capacity {
            let (a, b) = (self.gather_parts(&firsts), self.gather_parts(&seconds));
            let parts = self.product_by_parts(a, b, [None; 2]);
            return self.scatter_parts(&parts, count);
        }
        let (a, b) = (self.gather(firsts.into_iter()), self.gather(seconds.into_iter()));
        let ([a, negative], b) = (self.factor_and_negative(&a, left), &self.factor(&b, right));
        let turned = self.mix((&negative, 1), (&a, 0));
        let [b0, b1] = [0, 1].map(|part| self.mix((b, part), (b, part)));
        let products = if count == capacity {
            let [a, b0, turned, b1] = &self.stage([a, b0, turned, b1]);
            self.montgomery(Sum { products: &[[a, b0], [turned, b1]], addend: None }, None)
        } else {
            let factors = [self.join(&[a, turned]), self.join(&[b0, b1])];
            let [a, b] = &self.stage(factors);
            let terms = &self.montgomery(Sum { products: &[[a, b]], addend: None }, None);
            let method = self.method;
            let sums =
                self.zip([terms, terms], terms.value.plus(&terms.value), |program, both, _| {
                    let [lower, upper] = program.halves(both);
                    method.add(program, lower, upper)
                });
            self.fold(&sums)
        };
        self.scatter(&[products], count);
    }

    /// (a₀ + a₁, 2a₁)·(a₀ − a₁, a₀).
    fn single_squares(&mut self, count: usize) {
        let (capacity, [left, right]) = (self.program.vectors.bytes() / ELEMENT, self.shape.limits);
        if count > capacity {
            let a = self.gather_parts(&Vec::from_iter(0..count));
            let parts = self.square_by_parts(a, [None; 2]);
            return self.scatter_parts(&parts, count);
        }
        // The subroutines work on 32 bytes, so a lone element is squared twice.
        let a = self.gather((0..count.max(2)).map(|index| index % count));
        let (a, zero) = (&self.before_square(a), &self.constant(&BigInt::ZERO));
        let [a0, a1, a1_and_zero] =
            [[(a, 0), (a, 0)], [(a, 1), (a, 1)], [(a, 1), (zero, 0)]].map(|[x, y]| self.mix(x, y));
        let factors = [(self.add(a, &a1), left), (self.sub(&a0, &a1_and_zero), right)];
        let factors = factors.map(|(number, limit)| self.factor(&number, limit));
        let [sums, differences] = &self.stage(factors);
        let squares = self.montgomery(Sum { products: &[[sums, differences]], addend: None }, None);
        self.scatter(&[squares], count);
    }
}
