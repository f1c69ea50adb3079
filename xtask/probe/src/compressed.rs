//! Every operation of a compressed set that handles a secret.
//!
//! Their time depends on public keys and ciphertexts. Memcheck tells those from secrets. Traces
//! cannot, so they compare only the decapsulation of one ciphertext under different keys.

use crate::kem::{message, seed};
use crate::secrets::{Pattern, secret};
use crate::watch::Watch;
use core::fmt;
use sike_kem::{Backend, Kem, ParameterSet, SecretKey, Seed, Software};

pub(crate) fn probe<S: ParameterSet>(backend: Backend, report: &mut dyn FnMut(fmt::Arguments<'_>)) {
    let watch = &mut Watch { backend: backend.name(), subject: S::NAME, report };
    let secret_seed = |pattern: Pattern| Seed::<S>::new(secret(seed::<S>(pattern)));
    let message = secret(message::<S>(Pattern::Ordinary));
    let Ok(owner) = Software(backend).key_from_seed(&secret_seed(Pattern::Ordinary));
    let Ok((ciphertext, sent)) =
        Software(backend).encapsulate_message(owner.public_key(), &message);
    for pattern in Pattern::all() {
        let key = SecretKey::from_parts(secret_seed(pattern), owner.public_key().clone());
        let Ok(received) = watch.run("decaps", || Software(backend).decapsulate(&key, &ciphertext));
        assert_eq!(received == sent, matches!(pattern, Pattern::Ordinary));
        watch.plant_leaks(received.as_ref()[0]);
    }
    if cfg!(sike_memcheck) {
        // Importing generates the key again.
        let stored = watch.run("export", || owner.to_bytes());
        let imported =
            watch.run("import", || Software(backend).import_secret_key((*stored).as_ref()));
        assert!(imported.is_ok_and(|key: SecretKey<S>| key.public_key() == owner.public_key()));
        let key = owner.public_key();
        let Ok(_) = watch.run("encaps", || Software(backend).encapsulate_message(key, &message));
        #[cfg(feature = "alloc")]
        watch.run("prepared", || Software(backend).prepare(key).encapsulate_message(&message));
    }
}
