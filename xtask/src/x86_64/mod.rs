//! Tests and measures one back end of x86-64 with the programs of xtask/bochs. Bochs stands in for
//! a CPU with AVX-512, which QEMU cannot emulate.

mod bochs;
mod cost;
mod program;
mod test;

pub(crate) use {cost::cost, program::Backend, test::Args, test::test};
