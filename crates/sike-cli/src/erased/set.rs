//! The operations that start from a set, and make its keys.

use super::batch::ErasedBatch;
use super::keys::{BytesOrDeviceError, Encapsulation, RandomOrDeviceError};
use super::keys::{ErasedPublicKey, ErasedSecretKey};
use crate::engine::{DeviceError, Engine};
use getrandom::SysRng;
use sike_kem::kat::{Record, SEED_BYTES};
use sike_kem::{Backend, Error, Kem, KemError, Parallel, ParameterSet, Seed, Software, any::Set};
use std::marker::PhantomData;

/// The operations of `set`.
pub(crate) fn operations(set: Set) -> &'static dyn ErasedSet {
    sike_kem::for_each_kem_set!(S => {
        if S::NAME == set.name() {
            return &PhantomData::<S>;
        }
    });
    unreachable!("`Set` has only the sets of `for_each_kem_set!`")
}

pub(crate) trait ErasedSet {
    fn is_supported_by(&self, engine: &Engine) -> bool;

    fn generate_key(
        &self,
        engine: &mut Engine,
    ) -> Result<Box<dyn ErasedSecretKey>, RandomOrDeviceError>;

    fn generate_batch(
        &self,
        backend: Backend,
        count: usize,
    ) -> Result<Box<dyn ErasedBatch>, getrandom::Error>;

    fn check_seed(&self, bytes: &[u8]) -> Result<(), Error>;

    fn key_from_seed(
        &self,
        engine: &mut Engine,
        bytes: &[u8],
    ) -> Result<Box<dyn ErasedSecretKey>, BytesOrDeviceError>;

    fn import_secret_key(
        &self,
        engine: &mut Engine,
        bytes: &[u8],
    ) -> Result<Box<dyn ErasedSecretKey>, BytesOrDeviceError>;

    fn import_public_key(
        &self,
        backend: Backend,
        bytes: &[u8],
    ) -> Result<Box<dyn ErasedPublicKey>, Error>;

    fn compute_record(
        &self,
        engine: &mut Engine,
        seed: &[u8; SEED_BYTES],
    ) -> Result<Box<dyn ErasedRecord>, DeviceError>;
}

impl<S: ParameterSet> ErasedSet for PhantomData<S> {
    fn is_supported_by(&self, engine: &Engine) -> bool {
        engine.supports::<S>()
    }

    fn generate_key(
        &self,
        engine: &mut Engine,
    ) -> Result<Box<dyn ErasedSecretKey>, RandomOrDeviceError> {
        Ok(Box::new(Kem::<S>::generate_key(engine, &mut SysRng)?))
    }

    fn generate_batch(
        &self,
        backend: Backend,
        count: usize,
    ) -> Result<Box<dyn ErasedBatch>, getrandom::Error> {
        Ok(Box::new(Parallel(backend).generate_batch::<S, _>(count, &mut SysRng)?))
    }

    fn check_seed(&self, bytes: &[u8]) -> Result<(), Error> {
        Seed::<S>::from_bytes(bytes).map(drop)
    }

    fn key_from_seed(
        &self,
        engine: &mut Engine,
        bytes: &[u8],
    ) -> Result<Box<dyn ErasedSecretKey>, BytesOrDeviceError> {
        let seed = Seed::<S>::from_bytes(bytes).map_err(KemError::Input)?;
        Ok(Box::new(engine.key_from_seed(&seed).map_err(KemError::Engine)?))
    }

    fn import_secret_key(
        &self,
        engine: &mut Engine,
        bytes: &[u8],
    ) -> Result<Box<dyn ErasedSecretKey>, BytesOrDeviceError> {
        Ok(Box::new(Kem::<S>::import_secret_key(engine, bytes)?))
    }

    fn import_public_key(
        &self,
        backend: Backend,
        bytes: &[u8],
    ) -> Result<Box<dyn ErasedPublicKey>, Error> {
        Ok(Box::new(Software(backend).import_public_key::<S>(bytes)?))
    }

    fn compute_record(
        &self,
        engine: &mut Engine,
        seed: &[u8; SEED_BYTES],
    ) -> Result<Box<dyn ErasedRecord>, DeviceError> {
        Ok(Box::new(Record::<S>::compute(engine, seed)?))
    }
}

/// A record of an answer file, as computed from its seed.
pub(crate) trait ErasedRecord {
    fn key(&self) -> &dyn ErasedSecretKey;
    fn encapsulation(&self) -> Encapsulation;
    fn write(&self, count: usize, text: &mut String) -> std::fmt::Result;
}

impl<S: ParameterSet> ErasedRecord for Record<S> {
    fn key(&self) -> &dyn ErasedSecretKey {
        &self.key
    }

    fn encapsulation(&self) -> Encapsulation {
        Encapsulation::new((self.ciphertext.clone(), self.shared_secret.clone()))
    }

    fn write(&self, count: usize, text: &mut String) -> std::fmt::Result {
        Self::write(self, count, text)
    }
}
