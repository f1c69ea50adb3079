//! Marks runs of each field operation for the estimator, and then of public-key import.
#![no_std]
#![no_main]

use core::hint::black_box;
use sike_fp::{Arithmetic, Dispatch, Fastest, Prime, Task};
use sike_kem::{ByteArray, ParameterSet, PublicKey, SecretKey, Seed};
use sike_qemu::cost_mark;

/// The estimator prints tenths of millions of cycles, which this many calls make single cycles.
const CALLS: usize = 100_000;

sike_qemu::entry!(main);

fn main() {
    sike_qemu::for_chosen_sets!(measure);
}

fn measure<S: ParameterSet>() {
    let key = SecretKey::from_seed(&Seed::<S>::new(ByteArray::ZERO));
    cost_mark();
    Dispatch::<S::Prime>::dispatch(Fastest, Kernels);
    assert!(PublicKey::<S>::from_bytes(key.public_key().as_ref()).is_ok());
    cost_mark();
}

struct Kernels;

impl<P: Prime> Task<P> for Kernels {
    type Output = ();

    fn run<B: Arithmetic<P>>(self, backend: B) {
        let operands = black_box([[P::MODULUS.p; 2]; 2]);
        let [a, b] = &operands;
        repeat(|| backend.mul(&a[0], &b[0]));
        repeat(|| backend.square(&a[0]));
        repeat(|| backend.fp2_mul(a, b));
        repeat(|| backend.fp2_square(a));
        repeat(|| backend.fp2_add(a, b));
        repeat(|| backend.fp2_sub(a, b));
    }
}

fn repeat<T>(operation: impl Fn() -> T) {
    for _ in 0..CALLS {
        black_box(&operation());
    }
    cost_mark();
}
