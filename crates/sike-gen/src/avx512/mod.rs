//! x86-64 with AVX-512 IFMA: Fp² operations on 52-bit digits, eight half-products an instruction.
//!
//! Elements stay in 64-bit limbs between kernels. Inside one, a vector holds four digits of the
//! real part in its even lanes and the same four of the imaginary part in its odd lanes.

mod digits;
mod packed;
mod product;
mod program;
mod reduction;

use crate::{Code, Generator, Kernel, Modulus};
use digits::DIGIT_BITS;
use program::{A, B, Program};

/// The generator of the `ifma` back end, which takes its Fp kernels from `adx`.
#[derive(Clone, Copy, Debug)]
pub struct Ifma;

impl Generator for Ifma {
    fn token(&self) -> &'static str {
        "Ifma"
    }

    fn routine(&self, modulus: &Modulus, kernel: Kernel) -> Code {
        let mut program = Program::new(modulus);
        // Reduction divides by whole digits, so the product is scaled by their excess over R.
        let excess = DIGIT_BITS * program.radix_digits() - 64 * modulus.limbs();
        let result = match kernel {
            Kernel::Fp2Add => {
                let (a, b) = (program.load(A), program.load(B));
                program.add(&a, &b)
            }
            Kernel::Fp2Sub => {
                let (a, b) = (program.load(A), program.load(B));
                program.subtract(&a, &b)
            }
            Kernel::Fp2Mul => {
                let (a, b) = (program.load(A), program.load(B));
                let (a, b) = (program.unpack("a", &a, 4, excess), program.unpack("b", &b, 4, 0));
                let product = program.complex_product(&a, &b);
                program.reduce_and_pack(product)
            }
            // On few digits, waiting for the carries of a₀ ± a₁ takes longer than the saved products.
            Kernel::Fp2Square if modulus.limbs() <= 10 => {
                let a = program.load(A);
                let (rows, columns) =
                    (program.unpack("a", &a, 4, excess), program.unpack("b = a", &a, 4, 0));
                let square = program.complex_product(&rows, &columns);
                program.reduce_and_pack(square)
            }
            Kernel::Fp2Square => {
                let a = program.load(A);
                let a = program.unpack("a", &a, 8, excess / 2);
                let square = program.complex_square(&a, excess / 2);
                program.reduce_and_pack(square)
            }
            _ => return Code::Borrowed("adx"),
        };
        program.store(&result);
        Code::Own(program.finish())
    }
}
