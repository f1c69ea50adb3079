//! Public keys with a table of their own.

use crate::params::{Limbs, ParameterSet, Side};
use crate::software::tasks::{Encrypt, Prepared};
use crate::table::{Entries, Table};
use crate::walks::{Element, Origin};
use crate::{Ciphertext, PublicKey, SharedSecret, Software, bytes, software};
use alloc::vec::Vec;
use rand_core::TryCryptoRng;
use sike_curve::{Addend, Basis, Comb, Curve};
use sike_fp::{Arithmetic, Dispatch, Fastest, Fp2, Task};

/// A public key with a table of the multiples of Q that every encapsulation to it needs.
///
/// The table takes 21 KiB for SIKEp434 and 36 KiB for SIKEp751, and pays from the fourth use.
///
/// ```
/// use getrandom::SysRng;
/// use sike_kem::{SecretKey, SikeP434};
///
/// let key = SecretKey::<SikeP434>::generate(&mut SysRng)?;
/// let prepared = key.public_key().prepare();
/// let (ciphertext, shared) = prepared.encapsulate(&mut SysRng)?;
/// assert_eq!(key.decapsulate(&ciphertext), shared);
/// # Ok::<(), getrandom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PreparedPublicKey<S: ParameterSet, D = Fastest> {
    key: PublicKey<S>,
    backend: D,
    multiples: Multiples<S>,
}

#[derive(Clone, Debug)]
struct Multiples<S: ParameterSet> {
    a24: [Limbs<S>; 2],
    entries: Vec<[Limbs<S>; 6]>,
    last_terms: [[Limbs<S>; 6]; 2],
}

struct Prepare<'a, S: ParameterSet>(&'a PublicKey<S>);

impl<S: ParameterSet> Prepare<'_, S> {
    /// The key's curve and basis, and the bit length of the scalars for them.
    #[expect(clippy::type_complexity, reason = "an alias would hide what is returned")]
    fn torsion<B: Arithmetic<S::Prime>>(
        &self,
        backend: B,
    ) -> (Curve<Element<S, B>>, Basis<Element<S, B>>, usize) {
        #[cfg(feature = "compressed")]
        if S::COMPRESSED {
            let key = crate::compressed::public_key::Decompressed::trusted(backend, self.0);
            return (key.curve, key.torsion_basis(), Side::Three.scalar_bits::<S>() + 1);
        }
        let Origin { curve, basis, .. } = Origin::<S, B>::trusted(backend, Side::Two, &self.0.0);
        (curve, basis, S::E2)
    }
}

impl<S: ParameterSet> Task<S::Prime> for Prepare<'_, S> {
    type Output = Multiples<S>;

    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Multiples<S> {
        let (curve, basis, bits) = self.torsion(backend);
        let limbs = |addend: Addend<Fp2<S::Prime, B>>| {
            core::array::from_fn(|i| addend[i / 2].to_montgomery()[i % 2])
        };
        let mut entries = Vec::with_capacity(Comb::BLOCKS * Comb::ENTRIES);
        let last_terms = Comb::new(bits)
            .precompute_vartime(&curve, &basis, |addend| entries.push(limbs(addend)))
            .expect(
                "the Edwards model is the twist that has all points of order 4, as a key's does",
            );
        Multiples { a24: curve.a24().x.to_montgomery(), entries, last_terms: last_terms.map(limbs) }
    }
}

impl<S: ParameterSet> PublicKey<S> {
    /// Prepares the key for many encapsulations.
    pub fn prepare(&self) -> PreparedPublicKey<S> {
        Software(Fastest).prepare(self)
    }
}

impl<D> Software<D> {
    /// Prepares a key for many encapsulations on this engine's back end.
    pub fn prepare<S: ParameterSet>(&self, key: &PublicKey<S>) -> PreparedPublicKey<S, D>
    where
        D: Dispatch<S::Prime>,
    {
        let multiples = self.0.dispatch(Prepare(key));
        PreparedPublicKey { key: key.clone(), backend: self.0, multiples }
    }
}

impl<S: ParameterSet, D: Dispatch<S::Prime>> PreparedPublicKey<S, D> {
    /// The key that was prepared.
    pub fn public_key(&self) -> &PublicKey<S> {
        &self.key
    }

    /// As [`PublicKey::encapsulate`].
    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), R::Error> {
        bytes::random(rng).map(|message| self.encapsulate_message(&message))
    }

    /// As [`PublicKey::encapsulate_message`].
    pub fn encapsulate_message(
        &self,
        message: &S::MessageBytes,
    ) -> (Ciphertext<S>, SharedSecret<S>) {
        let Multiples { a24, entries, last_terms } = &self.multiples;
        let table = Table { entries: Entries::Complex(entries), last_terms };
        #[cfg(feature = "compressed")]
        if S::COMPRESSED {
            return crate::compressed::encapsulate(self.backend, &self.key, Some(&table), message);
        }
        let prepared = Some(&Prepared { a24: *a24, table });
        software::encapsulate(&self.key, message, |scalar| {
            self.backend.dispatch(Encrypt::<S> { key: &self.key.0, prepared, scalar })
        })
    }
}
