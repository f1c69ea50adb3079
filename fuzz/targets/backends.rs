//! Every back end of this CPU agrees with the portable one, for operands up to the bounds.
#![no_main]

use sike_fp::{Accelerated, Arithmetic, Backend, Dispatch, Field, Fp, Fp2, Lazy, Limbs, Portable};
use sike_fp::{Prime, Task};

/// Four integers below 2p.
struct Operations<P: Prime>([P::Limbs; 4]);

impl<P: Prime> Task<P> for Operations<P> {
    type Output = [[P::Limbs; 2]; 10];

    /// A debug assertion checks the bound of each result.
    fn run<B: Arithmetic<P>>(self, backend: B) -> Self::Output {
        let [w, x, y, z] = self.0.map(|limbs| Fp::<P, B>::from_montgomery(backend, limbs));
        let (a, b) = (Fp2::new(w, x), Fp2::new(y, z));
        let (sum, difference) = (a.plus(&b), a.minus(&b));
        [
            a.times(&b),
            a.square(),
            sum.reduce(),
            difference.reduce(),
            sum.times(&difference),
            sum.square(),
            difference.square(),
            Fp2::new(w.plus(&x).times(&y.minus(&z)), w.minus(&x).square()),
            Fp2::new(w + x, y - z),
            Fp2::new(Fp::from_integer(backend, &self.0[0]), w * x),
        ]
        .map(|result| result.to_montgomery())
    }
}

/// An operand near a bound. The first byte chooses x, p − 1 − x, p + x or 2p − 1 − x, and the next
/// ones give x, which has fewer bits than p.
fn operand<P: Prime>(bytes: &mut impl Iterator<Item = u8>) -> P::Limbs {
    let (form, mut limbs) = (bytes.next().unwrap_or(0), P::Limbs::ZERO);
    let bits = P::MODULUS.bits - 1;
    for (i, byte) in bytes.take(bits.div_ceil(8)).enumerate() {
        limbs.as_mut()[i / 8] |= u64::from(byte) << (8 * (i % 8));
    }
    limbs.as_mut()[bits / 64] &= (1 << (bits % 64)) - 1;
    let mut largest = P::MODULUS.p;
    largest.as_mut()[0] -= 1;
    // `sub` adds 2p to the difference, and `fold` subtracts 2p from a value that is not below it.
    let fold = |limbs| Arithmetic::<P>::fold(Portable, &limbs);
    let below_p = fold(Arithmetic::<P>::sub(Portable, &largest, &limbs));
    match form % 4 {
        0 => limbs,
        1 => below_p,
        2 => Arithmetic::<P>::add(Portable, &limbs, &P::MODULUS.p),
        _ => Arithmetic::<P>::add(Portable, &below_p, &P::MODULUS.p),
    }
}

fn compare<P: Accelerated>(input: &[u8]) {
    let mut bytes = input.iter().copied();
    let operands = [(); 4].map(|()| operand::<P>(&mut bytes));
    let expected = Portable.dispatch(Operations::<P>(operands));
    for backend in Backend::available().skip(1) {
        assert_eq!(backend.dispatch(Operations::<P>(operands)), expected, "on {backend}");
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((&prime, operands)) = input.split_first() {
        let mut comparisons: Vec<fn(&[u8])> = Vec::new();
        sike_fp::for_each_prime!(P => { comparisons.push(compare::<P>) });
        comparisons[usize::from(prime) % comparisons.len()](operands);
    }
});
