//! Prints the back ends that the CPU offers, after using the default one with every prime.

use sike_fp::{Arithmetic, Backend, Dispatch, Fastest, Fp2, Prime, Task};
use std::hint::black_box;

/// Multiplies in Fp², which traps if the CPU lacks an instruction, and names the back end.
struct Multiply;

impl<P: Prime> Task<P> for Multiply {
    type Output = String;

    fn run<B: Arithmetic<P>>(self, backend: B) -> String {
        let element = |real, imaginary| black_box(Fp2::<P, B>::from_u64(backend, real, imaginary));
        assert_eq!(element(5, 2) * element(4, 3), element(14, 23));
        sike_bochs::backend_name::<B>()
    }
}

fn main() {
    sike_fp::for_each_prime!(P => {
        assert_eq!(Dispatch::<P>::dispatch(Fastest, Multiply), Backend::fastest().name());
    });
    let names: Vec<&str> = Backend::available().map(Backend::name).collect();
    assert_eq!(names.last(), Some(&Backend::fastest().name()));
    println!("{}", names.join(" "));
}
