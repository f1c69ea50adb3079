//! Lazy operands, which are below 4p.

use sike_fp::{Arithmetic, Limbs, Portable, Prime};

pub(crate) fn is_below<L: Limbs>(value: &L, bound: &L) -> bool {
    value.as_ref().iter().rev().lt(bound.as_ref().iter().rev())
}

pub(crate) struct Operands<P: Prime> {
    rng: fastrand::Rng,
    /// p, 2p and 4p.
    multiples: [P::Limbs; 3],
}

impl<P: Prime> Operands<P> {
    pub(crate) fn new() -> Self {
        let double = |value: P::Limbs| Arithmetic::<P>::add(Portable, &value, &value);
        let p = P::MODULUS.p;
        Self { rng: fastrand::Rng::with_seed(4), multiples: [p, double(p), double(double(p))] }
    }

    /// The values at each bound, and the longest run of ones.
    pub(crate) fn edges(&self) -> [P::Limbs; 8] {
        let ([p, twice, four_times], zero) = (self.multiples, P::Limbs::ZERO);
        // No multiple of p here ends in a zero limb.
        let add = |mut value: P::Limbs, small: i64| {
            value.as_mut()[0] = value.as_ref()[0].strict_add_signed(small);
            value
        };
        let mut ones = zero;
        (0..=P::MODULUS.bits).for_each(|bit| ones.as_mut()[bit / 64] |= 1 << (bit % 64));
        [zero, add(zero, 1), add(p, -1), p, add(twice, -1), twice, add(four_times, -1), ones]
    }

    /// Uniform words, or mostly words of all zeros and all ones, for long carries.
    pub(crate) fn random(&mut self) -> P::Limbs {
        let (bound, kinds) = (self.multiples[2], if self.rng.bool() { 1 } else { 4 });
        let mut word = || match self.rng.u8(..kinds) {
            0 => u64::from(self.rng.u32(..)),
            1 => 0,
            _ => u64::from(u32::MAX),
        };
        loop {
            let mut value = P::Limbs::ZERO;
            value.as_mut().fill_with(|| word() << 32 | word());
            value.as_mut()[P::Limbs::LEN - 1] %= bound.as_ref()[P::Limbs::LEN - 1] + 1;
            if is_below(&value, &bound) {
                return value;
            }
        }
    }
}
