//! Nothing reads outside its input, and every operation fits a small stack.
#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

use crate::support::{TestRng, on_stack, test_each_set, test_key};
use sike_fp::{Arithmetic, Dispatch, Limbs, Prime, Task};
use sike_kem::sidh::{Alice, Bob, EphemeralSecret};
use sike_kem::{Backend, ByteArray, Ciphertext, Kem, ParameterSet, Seed, Software, pke};
use std::{hint::black_box, ptr};

/// Copies of `value` that start right after and end right before an unreadable page. They leak.
fn beside_guard_pages<T: Copy>(value: T) -> [&'static T; 2] {
    // A multiple of every page size.
    const SPAN: usize = 1 << 16;
    assert!(size_of::<T>() <= SPAN / 2);
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: the mapping is new and never freed. Both copies lie apart in its writable middle, at
    // multiples of their size, and so of their alignment, from a page boundary.
    unsafe {
        let mapping = libc::mmap(ptr::null_mut(), 3 * SPAN, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(mapping, libc::MAP_FAILED);
        let middle = mapping.byte_add(SPAN);
        assert_eq!(libc::mprotect(middle, SPAN, libc::PROT_READ | libc::PROT_WRITE), 0);
        [middle.cast::<T>(), middle.byte_add(SPAN).cast::<T>().sub(1)].map(|place| {
            place.write(value);
            &*place
        })
    }
}

/// The lengths are no multiples of eight, so the copies at the end are unaligned too.
fn bytes_beside_guard_pages<S: ParameterSet>() {
    let (key, message) = (test_key::<S>(), S::MessageBytes::ZERO);
    let sent = key.public_key().encapsulate_message(&message);
    for (backend, end) in Backend::available().flat_map(|backend| [(backend, 0), (backend, 1)]) {
        let mut engine = Software(backend);
        let seed = beside_guard_pages(*key.seed().as_bytes())[end];
        assert_eq!(Seed::<S>::from_bytes(seed.as_ref()).as_ref(), Ok(key.seed()));
        let secret_key = beside_guard_pages(*key.to_bytes())[end];
        assert_eq!(engine.import_secret_key(secret_key.as_ref()).as_ref(), Ok(&key));
        let public_key = beside_guard_pages(*key.public_key().as_bytes())[end];
        assert_eq!(engine.import_public_key(public_key.as_ref()).as_ref(), Ok(key.public_key()));
        let Ok(again) =
            engine.encapsulate_message(key.public_key(), beside_guard_pages(message)[end]);
        assert_eq!(again, sent);
        let ciphertext = beside_guard_pages(*sent.0.as_bytes())[end];
        assert_eq!(Ciphertext::from_bytes(ciphertext.as_ref()).as_ref(), Ok(&sent.0));
    }
}

struct GuardedKernels;

impl<P: Prime> Task<P> for GuardedKernels {
    type Output = ();

    fn run<B: Arithmetic<P>>(self, backend: B) {
        let all = |a: &P::Limbs, pair: &[P::Limbs; 2]| {
            let (a, pair) = black_box((a, pair));
            let sums = [backend.add(a, a), backend.sub(a, a), backend.fold(a)];
            let products = [backend.mul(a, a), backend.square(a), backend.reduce(pair)];
            let pair_sums = [backend.fp2_add(pair, pair), backend.fp2_sub(pair, pair)];
            (sums, products, pair_sums, backend.fp2_mul(pair, pair), backend.fp2_square(pair))
        };
        let mut a = P::Limbs::ZERO;
        a.as_mut().fill(3);
        for (single, pair) in beside_guard_pages(a).into_iter().zip(beside_guard_pages([a; 2])) {
            assert_eq!(all(single, pair), all(&a, &[a; 2]));
        }
    }
}

fn operands_beside_guard_pages<S: ParameterSet>() {
    Backend::available()
        .for_each(|backend| Dispatch::<S::Prime>::dispatch(backend, GuardedKernels));
}

fn a_stack_of_64_kib<S: ParameterSet>() {
    let on_small_stack = |operation: &mut (dyn FnMut() + Send)| on_stack(64 << 10, operation);
    let (key, rng) = (test_key::<S>(), || TestRng::new(2));
    let (public_key, bytes) = (key.public_key(), key.to_bytes());
    for engine in Backend::available().map(Software) {
        let (mut sent, mut prepared) = (None, None);
        on_small_stack(&mut || {
            assert_eq!({ engine }.import_secret_key((*bytes).as_ref()).as_ref(), Ok(&key));
        });
        on_small_stack(&mut || {
            assert_eq!(engine.import_public_key(public_key.as_ref()).as_ref(), Ok(public_key));
        });
        on_small_stack(&mut || sent = { engine }.encapsulate(public_key, &mut rng()).ok());
        on_small_stack(&mut || prepared = Some(engine.prepare(public_key)));
        let (sent, prepared) = (sent.unwrap(), prepared.unwrap());
        on_small_stack(&mut || {
            assert_eq!({ engine }.decapsulate(&key, &sent.0).as_ref(), Ok(&sent.1))
        });
        on_small_stack(&mut || assert_eq!(prepared.encapsulate(&mut rng()).as_ref(), Ok(&sent)));
    }
    on_small_stack(&mut || {
        let ciphertext = pke::encrypt(public_key, &ByteArray::ZERO, &mut rng()).unwrap();
        assert_eq!(*pke::decrypt(&key, &ciphertext).unwrap(), ByteArray::ZERO);
    });
    on_small_stack(&mut || {
        let alice = EphemeralSecret::<S, Alice>::generate(&mut rng()).unwrap();
        let bob = EphemeralSecret::<S, Bob>::generate(&mut rng()).unwrap();
        let (from_alice, from_bob) = (alice.public_key(), bob.public_key());
        assert_eq!(alice.agree(&from_bob), bob.agree(&from_alice));
    });
}

test_each_set!(bytes_beside_guard_pages, operands_beside_guard_pages, a_stack_of_64_kib);
