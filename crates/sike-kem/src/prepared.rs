//! Public keys with a table of their own.

use crate::params::{LadderTable, Limbs, ParameterSet, Ratios, Side};
use crate::software::tasks::{Encrypt, Prepared};
use crate::{Ciphertext, PublicKey, SharedSecret, Software, bytes, software, walks::Origin};
use alloc::{vec, vec::Vec};
use rand_core::TryCryptoRng;
use sike_curve::precompute_ladder;
use sike_fp::{Arithmetic, Dispatch, Fastest, Fp2, Task};

/// A public key with the multiples \[2^i\]Q that every encapsulation to it needs.
///
/// The table takes 23 KiB for SIKEp434 and 69 KiB for SIKEp751, and pays from the second use.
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
    ratios: Vec<[Limbs<S>; 2]>,
    next: [Limbs<S>; 2],
}

struct Prepare<'a, S: ParameterSet>(&'a PublicKey<S>);

impl<S: ParameterSet> Task<S::Prime> for Prepare<'_, S> {
    type Output = Multiples<S>;

    fn run<B: Arithmetic<S::Prime>>(self, backend: B) -> Multiples<S> {
        let Origin { curve, basis, .. } = Origin::<S, B>::trusted(backend, Side::Two, &self.0.0);
        let mut ratios = vec![basis.q; S::E2 - 2];
        let mut scratch = ratios.clone();
        let next = precompute_ladder(&curve, basis.q, &mut ratios, &mut scratch).to_affine();
        Multiples {
            a24: curve.a24().x.to_montgomery(),
            ratios: ratios.iter().map(Fp2::to_montgomery).collect(),
            next: next.to_montgomery(),
        }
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
        let Multiples { a24, ratios, next } = &self.multiples;
        let table = LadderTable { ratios: Ratios::Complex(ratios), next: *next };
        let prepared = Some(&Prepared { a24: *a24, table });
        software::encapsulate(&self.key, message, |scalar| {
            self.backend.dispatch(Encrypt::<S> { key: &self.key.0, prepared, scalar })
        })
    }
}
