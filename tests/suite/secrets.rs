//! Secrets are wiped on drop, and appear in no `Debug` output or error.
#![allow(unsafe_code)]

use crate::support::{TestRng, test_each_set, test_key};
use sike_fp::lanes::{Batch, LaneTask, Lanes, Single, Width};
use sike_fp::{Arithmetic, Backend, Dispatch, Field, Fp2, Task, primes::P434};
use sike_kem::sidh::{Alice, Bob, EphemeralSecret};
use sike_kem::{ByteArray, Error, ParameterSet, SecretKey, Seed, SharedSecret, SikeP434, pke};
use std::{hint::black_box, mem::MaybeUninit, slice};
use zeroize::Zeroizing;

/// Whether the memory of `value` holds four bytes in a row of `secret`, before and after its drop.
fn traces<T>(value: T, secret: &[u8]) -> [bool; 2] {
    let mut slot = MaybeUninit::new(value);
    let holds_secret = |slot: &mut MaybeUninit<T>| {
        // SAFETY: the bytes are inside the slot. It has escaped through `black_box`, so the
        // compiler assumes nothing about its padding.
        unsafe { holds_part_of(black_box(slot).as_ptr().cast(), size_of::<T>(), secret) }
    };
    let before = holds_secret(&mut slot);
    // SAFETY: the slot holds a value, which is dropped only here.
    unsafe { slot.assume_init_drop() };
    [before, holds_secret(&mut slot)]
}

/// # Safety
///
/// `length` bytes from `start` must be readable.
#[inline(never)]
unsafe fn holds_part_of(start: *const u8, length: usize, secret: &[u8]) -> bool {
    // SAFETY: the caller vouches for these bytes.
    let read = |offset| unsafe { start.add(offset).read_volatile() };
    let memory: Vec<u8> = (0..length).map(read).collect();
    secret.windows(4).any(|part| memory.windows(4).any(|window| window == part))
}

fn wiped_on_drop<S: ParameterSet>() {
    const WIPED: [bool; 2] = [true, false];
    let key = test_key::<S>();
    let seed = key.seed().as_bytes().as_ref();
    assert_eq!(traces(*key.seed().as_bytes(), seed), [true, true], "plain bytes must be noticed");
    assert_eq!(traces(key.clone(), seed), WIPED);
    assert_eq!(traces(key.seed().clone(), seed), WIPED);
    assert_eq!(traces(key.to_bytes(), seed), WIPED);

    let (ciphertext, shared) = key.public_key().encapsulate(&mut TestRng::new(2)).unwrap();
    assert_eq!(traces(shared.clone(), shared.as_ref()), WIPED);
    let message = pke::decrypt(&key, &ciphertext).unwrap();
    assert_eq!(traces(message.clone(), (*message).as_ref()), WIPED);

    let scalar = &seed[S::MessageBytes::LEN..];
    let bob = || EphemeralSecret::<S, Bob>::from_bytes(scalar).unwrap();
    assert_eq!(traces(bob(), scalar), WIPED);
    let alice = EphemeralSecret::<S, Alice>::generate(&mut TestRng::new(3)).unwrap();
    let invariant = bob().agree(&alice.public_key());
    let bytes = *invariant.as_bytes();
    assert_eq!(traces(invariant, bytes.as_ref()), WIPED);
}

test_each_set!(wiped_on_drop);

/// Puts an element into every lane of a form, and returns the number of lanes that were wiped.
struct WipeLanes<F, W>(F, W);

impl<F: Field, W: Width> LaneTask<F> for WipeLanes<F, W> {
    type Width = W;
    type Output = usize;

    fn run_plain(self) -> usize {
        1
    }

    fn run_in_lanes<L: Lanes<F>>(self, zero: &L) -> usize {
        let value = zero.load(&|_| self.0);
        assert_all_wiped(value);
        assert_all_wiped(value.join(&value));
        L::COUNT
    }
}

fn assert_all_wiped<L: Field>(value: L) {
    let mut slot = MaybeUninit::new(Zeroizing::new(value));
    let is_zero = |slot: &mut MaybeUninit<Zeroizing<L>>| {
        // SAFETY: a value in lanes consists of words, which its drop leaves initialised.
        let bytes =
            unsafe { slice::from_raw_parts(black_box(slot).as_ptr().cast(), size_of::<L>()) };
        bytes.iter().all(|&byte: &u8| byte == 0)
    };
    assert!(!is_zero(&mut slot));
    // SAFETY: the slot holds a value, which is dropped only here.
    unsafe { slot.assume_init_drop() };
    assert!(is_zero(&mut slot));
}

#[test]
fn elements_in_lanes_are_wiped() {
    struct BothForms;

    impl Task<P434> for BothForms {
        type Output = ();

        fn run<B: Arithmetic<P434>>(self, backend: B) {
            let element = Fp2::from_u64(backend, 3, 4);
            assert_eq!(element.in_lanes(WipeLanes(element, Single)), 1);
            assert_eq!(element.in_lanes(WipeLanes(element, Batch)), *B::BATCH.end());
        }
    }

    Backend::available().for_each(|backend| Dispatch::<P434>::dispatch(backend, BothForms));
}

/// Text that is the same for two secrets holds neither, in any notation.
#[test]
fn no_text_depends_on_a_secret() {
    type S = SikeP434;
    let public_key = test_key::<S>().public_key().clone();
    let [first, second] = [0x5a, 0xa7].map(|byte| {
        let seed = Seed::<S>::new([byte; _]);
        let key = SecretKey::from_parts(seed.clone(), public_key.clone());
        let alice = EphemeralSecret::<S, Alice>::generate(&mut TestRng::new(byte)).unwrap();
        let bob = EphemeralSecret::<S, Bob>::generate(&mut TestRng::new(byte)).unwrap();
        let values = format!("{:#x?}", (&seed, &key, SharedSecret::<S>::new([byte; _]), &alice));
        let errors = [
            SecretKey::<S>::from_bytes(&*key.to_bytes()).unwrap_err(),
            SecretKey::<S>::from_bytes(&[byte; 374]).unwrap_err(),
            SecretKey::<S>::from_bytes(seed.as_bytes()).unwrap_err(),
        ];
        assert!(matches!(
            errors,
            [Error::KeyMismatch, Error::ScalarOutOfRange, Error::Length { .. }]
        ));
        let messages = errors.map(|error| format!("{error} {error:?}"));
        format!("{values} {:?} {messages:?}", alice.agree(&bob.public_key()))
    });
    assert_eq!(first, second);
    assert_eq!(first.matches("<secret>").count(), 5);
}
