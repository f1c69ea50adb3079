//! Ephemeral SIDH, for any set and either party.

use crate::boundary::{Failure, Input, Output, status};
use crate::rng::Randombytes;
use core::ffi::c_int;
use sike_kem::rand_core::TryRng;
use sike_kem::sidh::{EphemeralSecret, PublicKey, Role};
use sike_kem::{ByteArray, ParameterSet};
use zeroize::Zeroizing;

pub(crate) fn random_secret<S: ParameterSet, R: Role>(secret: Output) -> c_int {
    status(|| {
        let (secret, bits) = (secret.check()?, R::SIDE.scalar_bits::<S>());
        let mut scalar = Zeroizing::new(vec![0; bits.div_ceil(8)]);
        Randombytes.try_fill_bytes(&mut scalar)?;
        scalar[(bits - 1) / 8] &= 0xff >> (bits.next_multiple_of(8) - bits);
        // SAFETY: the header takes its lengths from the same set.
        unsafe { secret.write(&scalar) };
        Ok(())
    })
}

fn read_secret<S: ParameterSet, R: Role>(secret: Input) -> Result<EphemeralSecret<S, R>, Failure> {
    // SAFETY: the header takes its lengths from the same set, and both callers pass a secret.
    let scalar = unsafe { secret.read(R::SIDE.scalar_bits::<S>().div_ceil(8)) }?;
    Ok(EphemeralSecret::from_bytes(&scalar)?)
}

pub(crate) fn public_key<S: ParameterSet, R: Role>(secret: Input, public_key: Output) -> c_int {
    status(|| {
        let public_key = public_key.check()?;
        let key = read_secret::<S, R>(secret)?.public_key();
        // SAFETY: the header takes its lengths from the same set.
        unsafe { public_key.write(key.as_bytes().as_ref()) };
        Ok(())
    })
}

pub(crate) fn agree<S: ParameterSet, R: Role>(secret: Input, peer: Input, shared: Output) -> c_int {
    status(|| {
        let shared = shared.check()?;
        // SAFETY: the header takes its lengths from the same set.
        let peer = unsafe { peer.read(S::PublicKeyBytes::LEN) }?;
        let invariant = read_secret::<S, R>(secret)?.agree(&PublicKey::from_bytes(&peer)?);
        // SAFETY: as above.
        unsafe { shared.write(invariant.as_bytes().as_ref()) };
        Ok(())
    })
}
