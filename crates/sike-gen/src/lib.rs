//! Generators of unrolled assembly kernels for prime fields with p = c·2^e − 1.
//!
//! Each instruction set is a [`Generator`]. They share one list of [`Kernel`]s and one output
//! format, [`render`]. The contract of the kernels is that of `sike_fp::Arithmetic`.

pub mod arm;
pub mod avx512;
pub mod cortex_m4;
mod kernel;
mod modulus;
mod render;
pub mod x86_64;

pub use kernel::Kernel;
pub use modulus::Modulus;
pub use render::{Code, Generator, Routine, Subroutine, render};
