//! The Cortex-M4: strips of `umaal` on 32-bit words, shaped by a search with a cycle model.
//!
//! `kernels`, `strips` and `linear` describe the arithmetic as straight-line `block`s on any number
//! of values. `schedule` fits each block to the core's registers and the FPU's, `listing` prints
//! and prices it, and `shape` varies the choices that all of these leave open.

mod block;
mod kernels;
mod linear;
mod listing;
mod schedule;
mod shape;
mod strips;

use crate::{Code, Generator, Kernel, Modulus};
use listing::Listing;
use shape::Shape;

/// The generator of the `m4` back end.
#[derive(Clone, Copy, Debug)]
pub struct M4 {
    /// Whether the FPU's registers may serve as a cache.
    pub fpu: bool,
}

impl Generator for M4 {
    fn token(&self) -> &'static str {
        "M4"
    }

    fn routine(&self, modulus: &Modulus, kernel: Kernel) -> Code {
        let build = |kernel: Kernel, shape: &Shape| {
            Listing::new(kernels::program(modulus, kernel, shape), shape)
        };
        let owner = kernels::shape_owner(modulus, kernel);
        let shape =
            Shape::search(modulus, owner, self.fpu, |shape| Some(build(owner, shape)?.cycles()));
        build(kernel, &shape).expect("the search returns a shape that fits").code()
    }
}
