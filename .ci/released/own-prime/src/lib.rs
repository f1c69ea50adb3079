//! Uses the kernels of a module that a released `sike-gen` wrote.
#![no_std]

#[rustfmt::skip]
mod p248;

use p248::P248;
use sike_fp::{Arithmetic, Backend, Dispatch, Field, Fp, Fp2, Lazy, Task};

/// The type of the back end that computed, and its result.
pub type Outcome = (&'static str, [[u64; 4]; 2]);

struct Chain;

impl Task<P248> for Chain {
    type Output = Outcome;

    fn run<B: Arithmetic<P248>>(self, backend: B) -> Outcome {
        let (mut x, mut y) = (Fp2::<P248, B>::from_u64(backend, 3, 4), Fp::from_u64(backend, 5));
        for _ in 0..100 {
            let z = Fp2::new(y, y.square());
            x = x.plus(&z).times(&x.minus(&z)) + x.square() - z;
            y = y * y.square() + y;
        }
        (core::any::type_name::<B>(), x.invert().to_montgomery())
    }
}

/// A chain of field operations. It is not generic, so that a build assembles the kernels.
pub fn chain(backend: Backend) -> Outcome {
    backend.dispatch(Chain)
}
