//! Comb tables for fixed bases, stored as limbs so that every back end can use them.

use crate::scalar::Scalar;
use sike_curve::{Addend, Comb, EdwardsPoint, Point};
use sike_fp::{Arithmetic, Field, Fp, Fp2, Limbs, Prime};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

/// What `Comb::precompute_vartime` gives for one basis, in Montgomery form.
pub(crate) struct Table<'a, L> {
    pub(crate) entries: Entries<'a, L>,
    pub(crate) last_terms: &'a [[L; 6]; 2],
}

#[cfg_attr(not(feature = "tables"), expect(dead_code, reason = "tables construct these"))]
pub(crate) enum Entries<'a, L> {
    /// For a Q with coordinates in Fp, where the whole sum stays.
    Real(&'a [[L; 3]]),
    /// Real and imaginary parts in turn.
    Complex(&'a [[L; 6]]),
}

impl<L: Limbs> Table<'_, L> {
    /// P + \[k\]Q.
    #[inline(never)]
    pub(crate) fn kernel<P: Prime<Limbs = L>, B: Arithmetic<P>>(
        &self,
        backend: B,
        scalar: &Scalar,
    ) -> Point<Fp2<P, B>> {
        let (comb, scalar) = (Comb::new(scalar.bits()), scalar.as_bytes());
        let block = |block: usize| block * Comb::ENTRIES..(block + 1) * Comb::ENTRIES;
        let complex = |entries: &[[L; 6]], index: u8| -> Addend<Fp2<P, B>> {
            let parts = lookup(entries, index);
            core::array::from_fn(|i| {
                Fp2::from_montgomery(backend, [parts[2 * i], parts[2 * i + 1]])
            })
        };
        let sum = Zeroizing::new(match self.entries {
            Entries::Complex(entries) => {
                comb.sum(scalar, |i, index| complex(&entries[block(i)], index))
            }
            Entries::Real(entries) => {
                let real = |i: usize, index: u8| {
                    lookup(&entries[block(i)], index)
                        .map(|limbs| Fp::from_montgomery(backend, limbs))
                };
                Zeroizing::new(comb.sum(scalar, real)).map(|real| Fp2::new(real, real.zero()))
            }
        });
        finish(&sum, || complex(self.last_terms, scalar[0] & 1))
    }
}

/// Not inlined, so that its values are not on the stack during the comb.
#[inline(never)]
fn finish<F: Field>(sum: &EdwardsPoint<F>, last_term: impl FnOnce() -> Addend<F>) -> Point<F> {
    Zeroizing::new(sum.add(&last_term())).to_montgomery()
}

/// Reads every entry, so that no address depends on the index.
#[inline(never)]
fn lookup<L: Limbs, const N: usize>(entries: &[[L; N]], index: u8) -> [L; N] {
    let mut found = [L::ZERO; N];
    for (entry, position) in entries.iter().zip(0u8..) {
        let mask = u64::conditional_select(&0, &u64::MAX, position.ct_eq(&index));
        for (found, part) in found.iter_mut().zip(entry) {
            found
                .as_mut()
                .iter_mut()
                .zip(part.as_ref())
                .for_each(|(found, limb)| *found |= limb & mask);
        }
    }
    found
}
