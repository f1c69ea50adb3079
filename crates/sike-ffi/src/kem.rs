//! NIST's three functions, for any set.

use crate::boundary::{Input, Output, status};
use crate::rng::Randombytes;
use core::ffi::c_int;
use sike_kem::{ByteArray, Ciphertext, ParameterSet, PublicKey, SecretKey, Seed};

pub(crate) fn keypair<S: ParameterSet>(pk: Output, sk: Output) -> c_int {
    status(|| {
        let (pk, sk) = (pk.check()?, sk.check()?);
        let key = SecretKey::<S>::generate(&mut Randombytes)?;
        // SAFETY: the header takes its lengths from the same set.
        unsafe {
            pk.write(key.public_key().as_ref());
            sk.write((*key.to_bytes()).as_ref());
        }
        Ok(())
    })
}

pub(crate) fn encapsulate<S: ParameterSet>(ct: Output, ss: Output, pk: Input) -> c_int {
    status(|| {
        let (ct, ss) = (ct.check()?, ss.check()?);
        // SAFETY: the header takes its lengths from the same set.
        let pk = unsafe { pk.read(S::PublicKeyBytes::LEN) }?;
        let (ciphertext, shared) =
            PublicKey::<S>::from_bytes(&pk)?.encapsulate(&mut Randombytes)?;
        // SAFETY: as above.
        unsafe {
            ct.write(ciphertext.as_ref());
            ss.write(shared.as_ref());
        }
        Ok(())
    })
}

pub(crate) fn decapsulate<S: ParameterSet>(ss: Output, ct: Input, sk: Input) -> c_int {
    status(|| {
        let ss = ss.check()?;
        // SAFETY: the header takes its lengths from the same set.
        let (ct, sk) =
            unsafe { (ct.read(S::CiphertextBytes::LEN)?, sk.read(S::SecretKeyBytes::LEN)?) };
        // `SecretKey::from_bytes` would add a key generation to every call.
        let (seed, rest) = sk.split_at(S::SeedBytes::LEN);
        let public_key = &rest[..S::PublicKeyBytes::LEN];
        let key =
            SecretKey::<S>::from_parts(Seed::from_bytes(seed)?, PublicKey::from_bytes(public_key)?);
        let shared = key.decapsulate(&Ciphertext::from_bytes(&ct)?);
        // SAFETY: as above.
        unsafe { ss.write(shared.as_ref()) };
        Ok(())
    })
}
