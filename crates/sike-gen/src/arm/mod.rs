//! AArch64 and ARMv7-A.
//!
//! The three generators write the same kind of straight-line program, and share its register
//! allocator and its scheduler.

mod allocate;
mod columns;
mod lanes;
mod machine;
mod products;
mod program;
mod schedule;
mod words;

use crate::{Code, Generator, Kernel, Modulus};
use lanes::{Job, Plan};
use machine::Machine;
use program::{Base, Value};
use words::{Builder, add, subtract};

pub(crate) fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

fn multiplies(kernel: Kernel) -> bool {
    !matches!(kernel, Kernel::Add | Kernel::Sub | Kernel::Fold | Kernel::Fp2Add | Kernel::Fp2Sub)
}

/// The generator of the `a64` back end: Karatsuba on MUL and UMULH.
#[derive(Clone, Copy, Debug)]
pub struct A64;

impl Generator for A64 {
    fn token(&self) -> &'static str {
        "A64"
    }

    fn routine(&self, modulus: &Modulus, kernel: Kernel) -> Code {
        if !multiplies(kernel) {
            // The 14 registers that cost no save, unless a subtraction would spill.
            let words =
                if kernel.name().ends_with("add") { 14 } else { 14.max(modulus.limbs() + 4) };
            return Builder::new(modulus, Machine::aarch64(words)).linear(kernel);
        }
        let split_from = knob("SPLIT", 6);
        let mut asm = Builder::new(modulus, Machine::aarch64(usize::MAX));
        let [a0, a1] = asm.parts(Base::A).map(|part| asm.element(part));
        let [b0, b1] = asm.parts(Base::B).map(|part| asm.element(part));
        let finish = |asm: &mut Builder, part: usize, wide: Vec<Value>| {
            let result = asm.reduce(wide, knob("RSPLIT", 6));
            asm.store(asm.parts(Base::Result)[part], &result);
        };
        match kernel {
            Kernel::Fp2Mul => {
                let a_difference = asm.difference(&a0, &a1, 4);
                let shared = asm.product(&b1, &a_difference, split_from);
                for (part, a) in [a0, a1].iter().enumerate() {
                    let b = if part == 0 {
                        asm.difference(&b0, &b1, 4)
                    } else {
                        asm.combine(add, &b0, &b1)
                    };
                    let product = asm.product(a, &b, split_from);
                    let sum = asm.combine(add, &product, &shared);
                    finish(&mut asm, part, sum);
                }
            }
            Kernel::Fp2Square => {
                let twice_a0 = asm.combine(add, &a0, &a0);
                let imaginary = asm.product(&a1, &twice_a0, split_from);
                finish(&mut asm, 1, imaginary);
                let (sum, difference) = (asm.combine(add, &a0, &a1), asm.difference(&a0, &a1, 4));
                let real = asm.product(&sum, &difference, split_from);
                finish(&mut asm, 0, real);
            }
            _ => {
                let wide = match kernel {
                    Kernel::Mul => asm.product(&a0, &b0, split_from),
                    Kernel::Square => asm.square(&a0),
                    _ => [a0, a1].concat(),
                };
                finish(&mut asm, 0, wide);
            }
        }
        asm.finish()
    }
}

/// The generator of the `a64-asimd` back end: in Fp², both halves on the vector unit, and the
/// product that they share on the integer multiplier.
#[derive(Clone, Copy, Debug)]
pub struct A64Asimd;

impl Generator for A64Asimd {
    fn token(&self) -> &'static str {
        "A64Asimd"
    }

    fn routine(&self, modulus: &Modulus, kernel: Kernel) -> Code {
        let plan = Plan { levels: knob("LEVELS", 1), accumulators: knob("ACC", 4) };
        let mut asm = Builder::new(modulus, Machine::aarch64(knob("WORDS", 24)));
        match kernel {
            Kernel::Fp2Mul if knob("FOUR", 0) == 1 => asm.fp2_mul_in_lanes(plan),
            Kernel::Fp2Mul => asm.mixed_fp2_mul(plan),
            Kernel::Fp2Square => asm.fp2_square_in_lanes(plan),
            _ => return Code::Borrowed("a64"),
        }
        asm.finish()
    }
}

/// The generator of the `neon` back end: every product on the vector unit.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Generator for Neon {
    fn token(&self) -> &'static str {
        "Neon"
    }

    fn routine(&self, modulus: &Modulus, kernel: Kernel) -> Code {
        let plan = Plan { levels: knob("LEVELS", 1), accumulators: knob("ACC", 3) };
        let mut asm = Builder::new(modulus, Machine::armv7(multiplies(kernel)));
        let [a, b, result] = [Base::A, Base::B, Base::Result].map(|base| asm.parts(base)[0]);
        let job = Job { operands: &[], products: &[], addend: None, results: &[result] };
        match kernel {
            Kernel::Fp2Mul => asm.fp2_mul_in_lanes(plan),
            Kernel::Fp2Square => asm.fp2_square_in_lanes(plan),
            Kernel::Mul => {
                let job = Job { operands: &[[a; 2], [b; 2]], products: &[(0, None, 1)], ..job };
                asm.montgomery_in_lanes(plan, &job);
            }
            Kernel::Square => {
                let job = Job { operands: &[[a; 2]], products: &[(0, None, 0)], ..job };
                asm.montgomery_in_lanes(plan, &job);
            }
            Kernel::Reduce => asm.montgomery_in_lanes(plan, &Job { addend: Some(a), ..job }),
            _ => return asm.linear(kernel),
        }
        asm.finish()
    }
}

impl Builder<'_> {
    /// The lanes are k + a0(b0 − b1) and k + a1(b0 + b1), with k = b1(a0 − a1) from MUL and UMULH.
    fn mixed_fp2_mul(&mut self, plan: Plan) {
        let [a0, a1] = self.parts(Base::A).map(|part| self.element(part));
        let [b0, b1] = self.parts(Base::B).map(|part| self.element(part));
        let b = [self.combine(add, &b0, &b1), self.difference(&b0, &b1, 4)];
        let [b_sum, b_difference] = b.map(|words| self.stage(&words));
        let a_difference = self.difference(&a0, &a1, 4);
        let shared = self.product_by_columns(&b1, &a_difference);
        let job = Job {
            operands: &[self.parts(Base::A), [b_difference, b_sum]],
            products: &[(0, None, 1)],
            addend: Some(self.stage(&shared)),
            results: &self.parts(Base::Result),
        };
        self.montgomery_in_lanes(plan, &job);
    }

    /// The lanes are a0·b0 + a1(4p − b1) and a0·b1 + a1·b0.
    fn fp2_mul_in_lanes(&mut self, plan: Plan) {
        let b = self.parts(Base::B);
        let (offset, b1) = (self.multiple_of_p(4), self.element(b[1]));
        let minus_b1 = self.combine(subtract, &offset, &b1);
        let job = Job {
            operands: &[self.parts(Base::A), b, [self.stage(&minus_b1), b[0]]],
            products: &[(0, Some(0), 1), (0, Some(1), 2)],
            addend: None,
            results: &self.parts(Base::Result),
        };
        self.montgomery_in_lanes(plan, &job);
    }

    /// The lanes are (a0 + a1)(a0 − a1 + 4p) and 2a0·a1.
    fn fp2_square_in_lanes(&mut self, plan: Plan) {
        let a = self.parts(Base::A);
        let [a0, a1] = a.map(|part| self.element(part));
        let factors = [
            self.combine(add, &a0, &a1),
            self.combine(add, &a0, &a0),
            self.difference(&a0, &a1, 4),
        ];
        let [sum, twice_a0, difference] = factors.map(|words| self.stage(&words));
        let job = Job {
            operands: &[[sum, twice_a0], [difference, a[1]]],
            products: &[(0, None, 1)],
            addend: None,
            results: &self.parts(Base::Result),
        };
        self.montgomery_in_lanes(plan, &job);
    }
}
