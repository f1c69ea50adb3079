//! Keys of any set, which compute on a given engine.

use crate::engine::{DeviceError, Engine};
use crate::formats::Bytes;
use getrandom::SysRng;
use sike_kem::{Backend, Ciphertext, Kem, KemError, Parallel, ParameterSet, PreparedPublicKey};
use sike_kem::{PublicKey, SecretKey, SharedSecret, Software};

/// The system's random number generator failed, or the device.
pub(crate) type RandomOrDeviceError = KemError<getrandom::Error, DeviceError>;
/// The given bytes are invalid, or the device failed.
pub(crate) type BytesOrDeviceError = KemError<sike_kem::Error, DeviceError>;

/// What encapsulation yields.
pub(crate) struct Encapsulation {
    pub(crate) ciphertext: Vec<u8>,
    pub(crate) shared_secret: Bytes,
}

impl Encapsulation {
    pub(super) fn new<S: ParameterSet>(outputs: (Ciphertext<S>, SharedSecret<S>)) -> Self {
        Self { ciphertext: outputs.0.as_ref().to_vec(), shared_secret: copy(outputs.1.as_ref()) }
    }
}

pub(crate) fn copy(bytes: &[u8]) -> Bytes {
    bytes.to_vec().into()
}

pub(crate) trait ErasedSecretKey {
    fn to_bytes(&self) -> Bytes;
    fn public_key(&self) -> &dyn ErasedPublicKey;
    fn decapsulate(
        &self,
        engine: &mut Engine,
        ciphertext: &[u8],
    ) -> Result<Bytes, BytesOrDeviceError>;
}

impl<S: ParameterSet> ErasedSecretKey for SecretKey<S> {
    fn to_bytes(&self) -> Bytes {
        copy((*Self::to_bytes(self)).as_ref())
    }

    fn public_key(&self) -> &dyn ErasedPublicKey {
        Self::public_key(self)
    }

    fn decapsulate(
        &self,
        engine: &mut Engine,
        ciphertext: &[u8],
    ) -> Result<Bytes, BytesOrDeviceError> {
        let ciphertext = Ciphertext::from_bytes(ciphertext).map_err(KemError::Input)?;
        Ok(copy(engine.decapsulate(self, &ciphertext).map_err(KemError::Engine)?.as_ref()))
    }
}

pub(crate) trait ErasedPublicKey {
    fn as_bytes(&self) -> &[u8];
    fn encapsulate(&self, engine: &mut Engine) -> Result<Encapsulation, RandomOrDeviceError>;
    /// Takes its second thread from the current rayon pool.
    fn encapsulate_on_two_threads(
        &self,
        backend: Backend,
    ) -> Result<Encapsulation, getrandom::Error>;
    fn prepare(&self, backend: Backend) -> Box<dyn ErasedPreparedKey>;
}

impl<S: ParameterSet> ErasedPublicKey for PublicKey<S> {
    fn as_bytes(&self) -> &[u8] {
        self.as_ref()
    }

    fn encapsulate(&self, engine: &mut Engine) -> Result<Encapsulation, RandomOrDeviceError> {
        engine.encapsulate(self, &mut SysRng).map(Encapsulation::new)
    }

    fn encapsulate_on_two_threads(
        &self,
        backend: Backend,
    ) -> Result<Encapsulation, getrandom::Error> {
        let outputs = Parallel(backend).encapsulate(self, &mut SysRng);
        outputs.map(Encapsulation::new).map_err(KemError::into_input)
    }

    fn prepare(&self, backend: Backend) -> Box<dyn ErasedPreparedKey> {
        Box::new(Software(backend).prepare(self))
    }
}

pub(crate) trait ErasedPreparedKey {
    fn encapsulate(&self) -> Result<Encapsulation, getrandom::Error>;
}

impl<S: ParameterSet> ErasedPreparedKey for PreparedPublicKey<S, Backend> {
    fn encapsulate(&self) -> Result<Encapsulation, getrandom::Error> {
        Self::encapsulate(self, &mut SysRng).map(Encapsulation::new)
    }
}
