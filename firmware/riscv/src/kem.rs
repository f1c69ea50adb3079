//! The KEM: hashes and implicit rejection around the scheduled routines.

use crate::instructions::{fetch, hash, store, take_rejection};
use crate::schedule::{INVARIANT, RECODED, SCHEDULES, Schedule, Step, run};
use core::convert::Infallible;
use sike_device::registers::{CIPHERTEXT, PUBLIC_KEY};
use sike_kem::{
    ByteArray, Ciphertext, Kem, ParameterSet, PublicKey, SecretKey, Seed, SharedSecret,
};
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroizing;

/// The co-processor of the core that this runs on.
///
/// An operation leaves secrets in the co-processor. hw/rtl/riscv wipes it after each request.
#[derive(Debug)]
pub struct Coprocessor;

/// A set that the microcode has.
pub trait FinalSet: ParameterSet {
    /// Its number in the register map.
    const NUMBER: u32;
}

macro_rules! with_device_sets {
    ($($set:ty = $number:literal),+) => {$(
        impl FinalSet for $set {
            const NUMBER: u32 = $number;
        }
    )+};
}

include!(concat!(env!("OUT_DIR"), "/sets.rs"));

fn schedule<S: FinalSet>() -> &'static Schedule {
    &SCHEDULES[S::NUMBER as usize]
}

/// Runs a routine with the scalar r = G(m ‖ pk).
fn run_with_message<S: FinalSet>(routine: &[Step], message: &[u8], key: &PublicKey<S>) {
    let mut scalar = Zeroizing::new([0; 48]);
    let scalar = &mut scalar[..S::E2.div_ceil(8)];
    hash(&[message, key.as_ref()], scalar);
    run(S::NUMBER, routine, scalar, Choice::from(0));
}

/// output = input ⊕ F(j), for the j-invariant in the mailbox.
fn mask<S: FinalSet>(input: &[u8], output: &mut [u8]) {
    let mut invariant = Zeroizing::new(S::InvariantBytes::ZERO);
    fetch(INVARIANT, (*invariant).as_mut());
    hash(&[(*invariant).as_ref()], output);
    output.iter_mut().zip(input).for_each(|(byte, input)| *byte ^= input);
}

fn shared_secret<S: FinalSet>(message: &[u8], ciphertext: &[u8]) -> SharedSecret<S> {
    let mut secret = Zeroizing::new(S::SharedSecretBytes::ZERO);
    hash(&[message, ciphertext], (*secret).as_mut());
    SharedSecret::new(*secret)
}

/// Whether c0 differs from its recoding, so that a coordinate was not below p.
fn is_out_of_range<S: FinalSet>(c0: &[u8]) -> Choice {
    // On this core, hashing both is faster than a loop over their bytes.
    let (mut recoded, mut digests) = (S::PublicKeyBytes::ZERO, [[0; 32]; 2]);
    fetch(RECODED, recoded.as_mut());
    hash(&[c0], &mut digests[0]);
    hash(&[recoded.as_ref()], &mut digests[1]);
    subtle::ConstantTimeEq::ct_ne(&digests[0][..], &digests[1][..])
}

impl<S: FinalSet> Kem<S> for Coprocessor {
    type Error = Infallible;

    fn key_from_seed(&mut self, seed: &Seed<S>) -> Result<SecretKey<S>, Infallible> {
        let scalar = &seed.as_bytes().as_ref()[S::MessageBytes::LEN..];
        run(S::NUMBER, schedule::<S>().public_key, scalar, Choice::from(0));
        let mut key = S::PublicKeyBytes::ZERO;
        fetch(PUBLIC_KEY, key.as_mut());
        Ok(SecretKey::from_parts(seed.clone(), PublicKey::new_unchecked(key)))
    }

    fn encapsulate_message(
        &mut self,
        key: &PublicKey<S>,
        message: &S::MessageBytes,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), Infallible> {
        store(PUBLIC_KEY, key.as_ref());
        run_with_message(schedule::<S>().encryption, message.as_ref(), key);
        let mut ciphertext = S::CiphertextBytes::ZERO;
        let (c0, c1) = ciphertext.as_mut().split_at_mut(S::PublicKeyBytes::LEN);
        fetch(CIPHERTEXT, c0);
        mask::<S>(message.as_ref(), c1);
        let secret = shared_secret(message.as_ref(), ciphertext.as_ref());
        Ok((Ciphertext::new(ciphertext), secret))
    }

    fn decapsulate(
        &mut self,
        key: &SecretKey<S>,
        ciphertext: &Ciphertext<S>,
    ) -> Result<SharedSecret<S>, Infallible> {
        let (rejection_secret, scalar) =
            key.seed().as_bytes().as_ref().split_at(S::MessageBytes::LEN);
        let (c0, c1) = ciphertext.as_ref().split_at(S::PublicKeyBytes::LEN);
        store(CIPHERTEXT, c0);
        run(S::NUMBER, schedule::<S>().validation, &[], Choice::from(0));
        let mut rejected = is_out_of_range::<S>(c0) | take_rejection();

        run(S::NUMBER, schedule::<S>().decryption, scalar, rejected);
        let mut message = Zeroizing::new(S::MessageBytes::ZERO);
        let message = (*message).as_mut();
        mask::<S>(c1, message);
        run_with_message(schedule::<S>().confirmation, message, key.public_key());
        rejected |= take_rejection();

        for (byte, other) in message.iter_mut().zip(rejection_secret) {
            byte.conditional_assign(other, rejected);
        }
        Ok(shared_secret(message, ciphertext.as_ref()))
    }
}
