//! Another implementation, loaded as a shared library with NIST's KEM functions.
#![allow(unsafe_code)]

use crate::formats::{Bytes, kind::Kind};
use crate::{engine::Engine, scheme, sets};
use anyhow::{Context, Result, ensure};
use libloading::Symbol;
use sike_kem::{Backend, any::Set};
use std::{ffi::c_int, path::Path};
use zeroize::Zeroizing;

/// More than any SIKE set needs, so that a library for the wrong set overruns nothing.
const BUFFER_BYTES: usize = 4096;

type TwoBuffers = unsafe extern "C" fn(*mut u8, *mut u8) -> c_int;
type ThreeBuffers = unsafe extern "C" fn(*mut u8, *mut u8, *mut u8) -> c_int;

pub(super) struct Library(libloading::Library);

impl Library {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let load = || {
            // The loader would search the system's folders for a bare file name.
            let path = std::fs::canonicalize(path)?;
            // Binding at once turns a missing `randombytes` into an error instead of an abort.
            #[cfg(unix)]
            let open = |path| {
                use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
                // SAFETY: the user has asked for this library's code to run.
                unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
            };
            #[cfg(not(unix))]
            // SAFETY: the user has asked for this library's code to run.
            let open = |path| unsafe { libloading::Library::new(path) };
            anyhow::Ok(Self(open(path)?))
        };
        load().with_context(|| path.display().to_string())
    }

    /// The functions for `set`, once keys have been exchanged with them in both directions.
    /// Their names end in the name of the set. With `bare_names`, they may also lack that ending.
    pub(super) fn connect(&self, set: Set, bare_names: bool, backend: Backend) -> Result<Peer<'_>> {
        let endings = [format!("_{}", sets::official_name(set)), String::new()];
        let endings = &endings[..if bare_names { 2 } else { 1 }];
        let peer = Peer {
            set,
            keypair: self.function("crypto_kem_keypair", endings)?,
            enc: self.function("crypto_kem_enc", endings)?,
            dec: self.function("crypto_kem_dec", endings)?,
        };
        let engine = &mut Engine::Software(backend);
        let [public_key, secret_key] = peer.keygen()?;
        let sent = scheme::encaps(set, engine, &public_key)?;
        let received = peer.decaps(&secret_key, &sent.ciphertext)?;
        ensure!(received == sent.shared_secret, "it decapsulates another secret");
        let [public_key, secret_key] = scheme::keygen(set, engine)?;
        let [ciphertext, sent] = peer.encaps(&public_key)?;
        let [_, received] = scheme::decaps(set, engine, &secret_key, &ciphertext)?;
        ensure!(received == sent, "it encapsulates another secret");
        Ok(peer)
    }

    fn function<F>(&self, stem: &str, endings: &[String]) -> Result<Symbol<'_, F>> {
        // SAFETY: NIST's API fixes the signature that goes with each of these names.
        let find = |ending: &String| unsafe { self.0.get(format!("{stem}{ending}").as_str()) }.ok();
        endings.iter().find_map(find).with_context(|| format!("there is no {stem}{}", endings[0]))
    }
}

pub(super) struct Peer<'a> {
    set: Set,
    keypair: Symbol<'a, TwoBuffers>,
    enc: Symbol<'a, ThreeBuffers>,
    dec: Symbol<'a, ThreeBuffers>,
}

fn buffer(content: &[u8]) -> [u8; BUFFER_BYTES] {
    let mut buffer = [0; BUFFER_BYTES];
    buffer[..content.len()].copy_from_slice(content);
    buffer
}

impl Peer<'_> {
    fn take(&self, buffer: &[u8], kind: Kind) -> Bytes {
        Zeroizing::new(buffer[..sets::length(self.set, kind)].to_vec())
    }

    pub(super) fn keygen(&self) -> Result<[Bytes; 2]> {
        let (mut pk, mut sk) = (buffer(&[]), buffer(&[]));
        // SAFETY: the buffers are larger than the keys.
        let status = unsafe { (self.keypair)(pk.as_mut_ptr(), sk.as_mut_ptr()) };
        ensure!(status == 0, "the peer's key generation returned {status}");
        Ok([self.take(&pk, Kind::PublicKey), self.take(&sk, Kind::SecretKey)])
    }

    pub(super) fn encaps(&self, public_key: &[u8]) -> Result<[Bytes; 2]> {
        let (mut ct, mut ss, mut pk) = (buffer(&[]), buffer(&[]), buffer(public_key));
        // SAFETY: the buffers are larger than the ciphertext, the secret and the key.
        let status = unsafe { (self.enc)(ct.as_mut_ptr(), ss.as_mut_ptr(), pk.as_mut_ptr()) };
        ensure!(status == 0, "the peer's encapsulation returned {status}");
        Ok([self.take(&ct, Kind::Ciphertext), self.take(&ss, Kind::SharedSecret)])
    }

    pub(super) fn decaps(&self, secret_key: &[u8], ciphertext: &[u8]) -> Result<Bytes> {
        let (mut ss, mut ct, mut sk) = (buffer(&[]), buffer(ciphertext), buffer(secret_key));
        // SAFETY: the buffers are larger than the secret, the ciphertext and the key.
        let status = unsafe { (self.dec)(ss.as_mut_ptr(), ct.as_mut_ptr(), sk.as_mut_ptr()) };
        ensure!(status == 0, "the peer's decapsulation returned {status}");
        Ok(self.take(&ss, Kind::SharedSecret))
    }
}
