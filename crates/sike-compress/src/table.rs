//! Tables as bytes: elements of Fp in Montgomery form, as little-endian limbs below p.
//!
//! As source code, they would add seconds to every build.

use sike_fp::{Arithmetic, Fp, Fp2, Limbs, Prime};

pub(crate) const fn element_bytes<P: Prime>() -> usize {
    8 * P::Limbs::LEN
}

#[inline]
pub(crate) fn limbs<P: Prime>(table: &[u8], index: usize) -> P::Limbs {
    let (words, _) = table[index * element_bytes::<P>()..][..element_bytes::<P>()].as_chunks();
    let mut limbs = P::Limbs::ZERO;
    for (limb, word) in limbs.as_mut().iter_mut().zip(words) {
        *limb = u64::from_le_bytes(*word);
    }
    limbs
}

#[inline(never)]
pub(crate) fn real<P: Prime, B: Arithmetic<P>>(backend: B, table: &[u8], index: usize) -> Fp<P, B> {
    Fp::from_montgomery(backend, limbs::<P>(table, index))
}

/// The element of Fp² whose parts are at `index` and after it.
#[inline(never)]
pub(crate) fn complex<P: Prime, B: Arithmetic<P>>(
    backend: B,
    table: &[u8],
    index: usize,
) -> Fp2<P, B> {
    Fp2::new(real(backend, table, index), real(backend, table, index + 1))
}

pub(crate) fn write<P: Prime>(elements: &[Fp<P>], emit: &mut dyn FnMut(u8)) {
    for element in elements {
        let limbs = element.to_montgomery();
        limbs.as_ref().iter().flat_map(|limb| limb.to_le_bytes()).for_each(&mut *emit);
    }
}
