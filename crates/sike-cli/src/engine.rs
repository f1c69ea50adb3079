//! What computes: a back end of this CPU, or a device.

use sike_fpga_host::{Address, Device, Timeouts};
use sike_kem::{
    Backend, Ciphertext, Kem, ParameterSet, PublicKey, SecretKey, Seed, SharedSecret, Software,
};
use std::{fmt, time::Duration};

pub(crate) enum Engine {
    Software(Backend),
    Device(Address, Device),
}

/// A device's error, with the device's name.
#[derive(Debug)]
pub(crate) struct DeviceError(Address, sike_fpga_host::Error);

impl fmt::Display for DeviceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0, self.1)
    }
}

impl std::error::Error for DeviceError {}

impl Engine {
    /// `timeout_seconds` replaces the limits for a reply and for an operation.
    pub(crate) fn open_device(
        address: Address,
        timeout_seconds: Option<u32>,
    ) -> Result<Self, DeviceError> {
        let timeout = timeout_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        let timeouts = timeout.map(|timeout| Timeouts { reply: timeout, command: timeout });
        match address.open(timeouts.unwrap_or_default()) {
            Ok(device) => Ok(Self::Device(address, device)),
            Err(error) => Err(DeviceError(address, error)),
        }
    }

    /// The back end that validates public keys.
    pub(crate) fn backend(&self) -> Backend {
        match self {
            Self::Software(backend) => *backend,
            Self::Device(..) => Backend::fastest(),
        }
    }

    pub(crate) fn supports<S: ParameterSet>(&self) -> bool {
        match self {
            Self::Software(_) => true,
            Self::Device(_, device) => device.supports::<S>(),
        }
    }

    /// The cycles of the last operation, if the engine counts them.
    pub(crate) fn cycles(&self) -> Option<u32> {
        match self {
            Self::Software(_) => None,
            Self::Device(_, device) => device.cycles(),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Software(backend) => write!(f, "the {backend} back end"),
            Self::Device(address, device) => write!(f, "the {} at {address}", device.engine()),
        }
    }
}

/// Calls a method of `Kem` on whichever engine this is.
macro_rules! forward {
    ($engine:ident.$method:ident($($argument:ident),+)) => {
        match $engine {
            Self::Software(backend) => {
                Software(*backend).$method($($argument),+).map_err(|never| match never {})
            }
            Self::Device(address, device) => {
                device.$method($($argument),+).map_err(|error| DeviceError(address.clone(), error))
            }
        }
    };
}

impl<S: ParameterSet> Kem<S> for Engine {
    type Error = DeviceError;

    fn key_from_seed(&mut self, seed: &Seed<S>) -> Result<SecretKey<S>, DeviceError> {
        forward!(self.key_from_seed(seed))
    }

    fn encapsulate_message(
        &mut self,
        key: &PublicKey<S>,
        message: &S::MessageBytes,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), DeviceError> {
        forward!(self.encapsulate_message(key, message))
    }

    fn decapsulate(
        &mut self,
        key: &SecretKey<S>,
        ciphertext: &Ciphertext<S>,
    ) -> Result<SharedSecret<S>, DeviceError> {
        forward!(self.decapsulate(key, ciphertext))
    }
}
