//! **SIKE is broken: since 2022, a laptop recovers the secret key from the public key.**
//!
//! [`Coprocessor`] implements `sike_kem::Kem` for the four final sets, on a RISC-V core with the
//! co-processor of hw/rtl/riscv. docs/fpga-riscv.md describes its instructions.
#![no_std]

mod formats;
pub mod instructions;
mod kem;
mod schedule;

pub use kem::{Coprocessor, FinalSet};
