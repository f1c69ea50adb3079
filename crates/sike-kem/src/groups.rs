//! Groups of typed keys and ciphertexts, of which batches consist. A group has at most one
//! operation for each lane. If it has too few for the lanes to pay, they run one after the other.

use crate::bytes::{self, ByteArray, Secret};
use crate::scheme::group::{Encryption, Generation, Group, Groups, Opening, Sizes};
use crate::{Ciphertext, ParameterSet, PublicKey, SecretKey, Seed, SharedSecret};
use sike_fp::{Dispatch, lanes::MAX_LANES};

/// A key, and the message to encapsulate to it.
pub(crate) type Addressed<'a, S> = (&'a PublicKey<S>, Secret<<S as ParameterSet>::MessageBytes>);

/// Gives `emit` the key pair of each seed.
#[inline(never)]
pub(crate) fn generate<S: ParameterSet>(
    backend: impl Dispatch<S::Prime>,
    seeds: &[Seed<S>],
    emit: &mut dyn FnMut(SecretKey<S>),
) {
    if !Sizes::of(backend).suits(seeds.len()) {
        return seeds.iter().for_each(|seed| emit(SecretKey::from_seed_on(backend, seed)));
    }
    let (mut scalars, mut public_keys) = (Group::new(), Group::new());
    for seed in seeds {
        scalars.push(seed.scalar());
        public_keys.push(S::PublicKeyBytes::ZERO);
    }
    let mut jobs = Group::new();
    for (scalar, public_key) in scalars.iter().zip(&mut public_keys) {
        jobs.push(Generation { scalar, public_key: public_key.as_mut() });
    }
    S::SCHEME.generate_group(backend, &mut jobs);
    drop(jobs);
    for (seed, public_key) in seeds.iter().zip(&public_keys) {
        emit(SecretKey::from_parts(seed.clone(), PublicKey(*public_key)));
    }
}

/// Gives `emit` the encapsulation of each message.
#[inline(never)]
pub(crate) fn encapsulate<S: ParameterSet>(
    backend: impl Dispatch<S::Prime>,
    messages: &[Addressed<'_, S>],
    emit: &mut dyn FnMut((Ciphertext<S>, SharedSecret<S>)),
) {
    if !Sizes::of(backend).suits(messages.len()) {
        return messages.iter().for_each(|(key, m)| emit(key.encapsulate_on(backend, None, m)));
    }
    let (mut ciphertexts, mut jobs) = ([S::CiphertextBytes::ZERO; MAX_LANES], Group::new());
    for ((key, message), ciphertext) in messages.iter().zip(&mut ciphertexts) {
        let (public_key, message) = (key.as_ref(), message.as_slice());
        jobs.push(Encryption { public_key, message, ciphertext: ciphertext.as_mut() });
    }
    S::SCHEME.encrypt_group(backend, &mut jobs);
    drop(jobs);
    for ((_, message), ciphertext) in messages.iter().zip(&ciphertexts) {
        emit(Ciphertext::<S>::new(*ciphertext).with_shared_secret(message));
    }
}

/// Gives `emit` the shared secret of each ciphertext.
#[inline(never)]
pub(crate) fn decapsulate<S: ParameterSet>(
    backend: impl Dispatch<S::Prime>,
    pairs: &[(&SecretKey<S>, &Ciphertext<S>)],
    emit: &mut dyn FnMut(SharedSecret<S>),
) {
    if !Sizes::of(backend).suits(pairs.len()) {
        return pairs.iter().for_each(|(key, sent)| emit(key.decapsulate_on(backend, sent)));
    }
    let (mut scalars, mut chosen) = (Group::new(), Group::new());
    for (key, _) in pairs {
        scalars.push(key.seed().scalar());
        chosen
            .push(Secret::<S::MessageBytes>::new(bytes::concat(&[key.seed().rejection_secret()])));
    }
    let mut jobs = Group::new();
    for (((key, ciphertext), scalar), chosen) in pairs.iter().zip(&scalars).zip(&mut chosen) {
        let (public_key, ciphertext) = (key.public_key().as_ref(), ciphertext.as_ref());
        jobs.push(Opening { scalar, public_key, ciphertext, chosen: chosen.as_mut_slice() });
    }
    S::SCHEME.open_group(backend, &mut jobs);
    drop(jobs);
    for ((_, ciphertext), chosen) in pairs.iter().zip(&chosen) {
        emit(SharedSecret::derive(&chosen.0, ciphertext));
    }
}
