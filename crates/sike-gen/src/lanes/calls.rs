//! Products as part of a kernel, or as calls of subroutines that all kernels of a prime share.
//!
//! A subroutine is written again for each call, with the ranges of that call's arguments, and must
//! come out the same.

use super::allocate::allocate;
use super::builder::{Builder, Number};
use super::columns::Sum;
use super::program::{ARGUMENTS, Address, CONSTANTS, Program, Step};
use super::range::Range;
use super::shape::Layout;
use num_bigint::BigInt;

impl Builder<'_> {
    /// The factors as products need them. For subroutines that is in memory, digit after digit.
    pub(super) fn stage<const N: usize>(&mut self, mut factors: [Number; N]) -> [Number; N] {
        if self.shape.layout == Layout::Inline {
            return factors;
        }
        self.program.comment("The factors, for the subroutines.");
        let (count, bytes) = (self.shape.digits, self.program.vectors.bytes());
        let starts = factors
            .each_ref()
            .map(|factor| self.address(factor).is_none().then(|| self.program.reserve(count)));
        for index in 0..count {
            for (factor, start) in factors.iter_mut().zip(starts) {
                let (digit, Some(start)) = (&mut factor.digits[index], start) else { continue };
                *digit = self.program.store(*digit, start.after(index * bytes));
            }
        }
        factors
    }

    /// Where a number is, if it is in memory as subroutines read it.
    pub(super) fn address(&self, number: &Number) -> Option<Address> {
        let home = |index: usize| self.program.nodes[number.digits[index].node].home;
        let (start, bytes) = (home(0)?, self.program.vectors.bytes());
        (0..number.digits.len()).all(|i| home(i) == Some(start.after(i * bytes))).then_some(start)
    }

    /// The columns of a sum of staged factors.
    pub(super) fn wide(&mut self, sum: Sum<'_>) -> Number {
        let (count, layout) = (2 * self.shape.digits, self.shape.layout);
        if layout == Layout::Inline {
            return self.columns(sum, None);
        }
        // The table of constants begins with zeros.
        let zeros = (0..count).map(|index| {
            let bytes = self.program.vectors.bytes();
            self.program.load(Address::of(CONSTANTS).after(index * bytes), bytes, Range::exactly(0))
        });
        let zeros = Number { digits: zeros.collect(), value: Range::exactly(BigInt::ZERO) };
        sum.products.iter().fold(sum.addend.cloned().unwrap_or(zeros), |addend, &[a, b]| {
            let target = self.program.reserve(count);
            self.call("multiply", &[a, b, &addend], target, |inner, arguments, target| {
                let products = &[[&arguments[0], &arguments[1]]];
                let sum = Sum { products, addend: Some(&arguments[2]) };
                match layout {
                    Layout::Karatsuba => inner.karatsuba(sum, target),
                    _ => inner.columns(sum, Some(target)),
                }
            })
        })
    }

    /// A sum of staged factors over the Montgomery radix, at `target` if there is one.
    pub(super) fn montgomery(&mut self, sum: Sum<'_>, target: Option<Address>) -> Number {
        if self.shape.layout == Layout::Inline {
            return self.reduced_columns(sum, target);
        }
        let target = target.unwrap_or_else(|| self.program.reserve(self.shape.digits));
        if self.shape.layout != Layout::Fused {
            let wide = &self.wide(sum);
            return self.call("reduce", &[wide], target, |inner, arguments, target| {
                inner.reduced_columns(
                    Sum { products: &[], addend: Some(&arguments[0]) },
                    Some(target),
                )
            });
        }
        let (&[a, b], products) = sum.products.split_last().expect("there is a product");
        let addend = &self.wide(Sum { products, ..sum });
        self.call("multiply_and_reduce", &[a, b, addend], target, |inner, arguments, target| {
            let products = &[[&arguments[0], &arguments[1]]];
            inner.reduced_columns(Sum { products, addend: Some(&arguments[2]) }, Some(target))
        })
    }

    fn call(
        &mut self,
        name: &'static str,
        arguments: &[&Number],
        target: Address,
        body: impl Fn(&mut Builder<'_>, &[Number], Address) -> Number,
    ) -> Number {
        let constants = std::mem::take(&mut self.program.constants);
        let program = Program::new(self.program.vectors, constants, true);
        let mut inner = Builder { program, subroutines: Vec::new(), ..*self };
        let parameters = arguments.iter().zip(ARGUMENTS);
        let parameters = parameters.map(|(number, base)| inner.reload(number, Address::of(base)));
        let parameters = Vec::from_iter(parameters);
        let result = body(&mut inner, &parameters, Address::of(ARGUMENTS[arguments.len()]));

        self.program.constants = std::mem::take(&mut inner.program.constants);
        self.program.fault = self.program.fault.or(inner.program.fault);
        if self.program.fault.is_none() {
            let subroutine = (name, allocate(&mut inner.program), inner.program.frame_bytes);
            match self.subroutines.iter().find(|(known, ..)| *known == name) {
                Some(known) => assert!(*known == subroutine, "{name} depends on its caller"),
                None => self.subroutines.push(subroutine),
            }
        }
        let addresses = arguments.iter().map(|number| self.address(number).expect("it is staged"));
        let call = Step::Call(name, addresses.chain([target]).collect());
        self.program.steps.push(call);
        self.reload(&result, target)
    }

    /// A number of another program, which lies at `start`.
    fn reload(&mut self, number: &Number, start: Address) -> Number {
        let bytes = self.program.vectors.bytes();
        let digits = number.digits.iter().enumerate().map(|(index, digit)| {
            self.program.load(start.after(index * bytes), bytes, digit.range)
        });
        Number { digits: digits.collect(), value: number.value.clone() }
    }
}
