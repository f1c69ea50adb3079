//! The KEM on a device.

use crate::command::{ALL_ONES, Command, Input, Output};
use crate::{Error, Timeouts, Transport};
use sike_device::registers::{
    self, CIPHERTEXT, MESSAGE, Operation, PUBLIC_KEY, REJECTION_SECRET, SCALAR, SHARED_SECRET,
};
use sike_kem::{
    ByteArray, Ciphertext, Kem, ParameterSet, PublicKey, SecretKey, Seed, SharedSecret,
};
use std::{fmt, time::Duration};
use zeroize::Zeroizing;

/// What a device says about itself.
#[derive(Clone, Copy)]
struct Identity {
    sets: u32,
    engine: u32,
}

impl Identity {
    fn read(transport: &mut impl Transport) -> Result<Self, Error> {
        // The identity is read alone: on a foreign device, further reads could have side effects.
        let mut first = [0];
        transport.read(registers::IDENTITY, &mut first)?;
        match first {
            [registers::SIKE] => {}
            [ALL_ONES] => return Err(Error::Unplugged),
            [found] => return Err(Error::WrongIdentity { found }),
        }
        let mut rest = [0; 3];
        transport.read(registers::VERSION, &mut rest)?;
        match rest {
            _ if rest.contains(&ALL_ONES) => Err(Error::Unplugged),
            [registers::MAP_VERSION, 0, _] => Err(Error::NoSets),
            [registers::MAP_VERSION, sets, engine] => Ok(Self { sets, engine }),
            [found, ..] => Err(Error::WrongVersion { found }),
        }
    }

    fn set_number<S: ParameterSet>(self) -> Option<u32> {
        registers::set_number::<S>().filter(|number| self.sets >> number & 1 == 1)
    }
}

/// A [`Kem`] that computes on a device.
///
/// Each operation checks the device's identity before it writes, and wipes the device at its end.
/// The device is trusted to compute correctly: checking a secret would take the arithmetic that
/// the host leaves to it.
pub struct Device<T = Box<dyn Transport + Send>> {
    transport: T,
    timeout: Duration,
    identity: Identity,
    cycles: Option<u32>,
}

impl<T: Transport> Device<T> {
    /// Checks the identity and the version of the device behind `transport`. This only reads.
    pub fn new(mut transport: T, timeouts: Timeouts) -> Result<Self, Error> {
        let identity = Identity::read(&mut transport)?;
        Ok(Self { transport, timeout: timeouts.command, identity, cycles: None })
    }

    /// Whether the device has the set `S`.
    pub fn supports<S: ParameterSet>(&self) -> bool {
        self.identity.set_number::<S>().is_some()
    }

    /// What computes in the device, in words for people.
    pub fn engine(&self) -> String {
        match self.identity.engine {
            registers::ENGINE_RTL => "unconventional-radix co-processor".into(),
            registers::ENGINE_SYSTOLIC => "systolic Montgomery co-processor".into(),
            registers::ENGINE_RISCV => "RISC-V core with a co-processor".into(),
            registers::ENGINE_FIRMWARE => "microcontroller firmware".into(),
            number => format!("engine {number}"),
        }
    }

    /// The device's own count of cycles for the last operation, if that succeeded and it counts.
    pub fn cycles(&self) -> Option<u32> {
        self.cycles
    }

    fn perform<S: ParameterSet>(
        &mut self,
        operation: Operation,
        inputs: &[Input<'_>],
        outputs: &mut [Output<'_>],
    ) -> Result<(), Error> {
        self.cycles = None;
        // The FPGA may have been loaded with another design since the last operation.
        self.identity = Identity::read(&mut self.transport)?;
        let set_number = self.identity.set_number::<S>().ok_or(Error::UnsupportedSet(S::NAME))?;
        let command = Command::new(&mut self.transport, self.timeout, self.identity.engine);
        let cycles = command.run(operation.command(set_number), inputs, outputs)?;
        self.cycles = (cycles != 0).then_some(cycles);
        Ok(())
    }
}

/// The two parts of a seed: the rejection secret s and the scalar k.
fn split<S: ParameterSet>(seed: &Seed<S>) -> (&[u8], &[u8]) {
    seed.as_bytes().as_ref().split_at(S::MessageBytes::LEN)
}

impl<S: ParameterSet, T: Transport> Kem<S> for Device<T> {
    type Error = Error;

    fn key_from_seed(&mut self, seed: &Seed<S>) -> Result<SecretKey<S>, Error> {
        let (inputs, mut bytes) = ([(SCALAR, split(seed).1)], S::PublicKeyBytes::ZERO);
        self.perform::<S>(Operation::KeyGen, &inputs, &mut [(PUBLIC_KEY, bytes.as_mut())])?;
        let public_key = PublicKey::from_bytes(bytes.as_ref()).map_err(|error| {
            self.cycles = None;
            Error::InvalidPublicKey(error)
        })?;
        Ok(SecretKey::from_parts(seed.clone(), public_key))
    }

    fn encapsulate_message(
        &mut self,
        key: &PublicKey<S>,
        message: &S::MessageBytes,
    ) -> Result<(Ciphertext<S>, SharedSecret<S>), Error> {
        let mut ciphertext = S::CiphertextBytes::ZERO;
        let mut shared = Zeroizing::new(S::SharedSecretBytes::ZERO);
        self.perform::<S>(
            Operation::Encaps,
            &[(PUBLIC_KEY, key.as_ref()), (MESSAGE, message.as_ref())],
            &mut [(CIPHERTEXT, ciphertext.as_mut()), (SHARED_SECRET, (*shared).as_mut())],
        )?;
        Ok((Ciphertext::new(ciphertext), SharedSecret::new(*shared)))
    }

    fn decapsulate(
        &mut self,
        key: &SecretKey<S>,
        ciphertext: &Ciphertext<S>,
    ) -> Result<SharedSecret<S>, Error> {
        let (rejection_secret, scalar) = split(key.seed());
        let inputs = [
            (PUBLIC_KEY, key.public_key().as_ref()),
            (CIPHERTEXT, ciphertext.as_ref()),
            (REJECTION_SECRET, rejection_secret),
            (SCALAR, scalar),
        ];
        let mut shared = Zeroizing::new(S::SharedSecretBytes::ZERO);
        self.perform::<S>(Operation::Decaps, &inputs, &mut [(SHARED_SECRET, (*shared).as_mut())])?;
        Ok(SharedSecret::new(*shared))
    }
}

impl<T: Transport> fmt::Debug for Device<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").field("engine", &self.engine()).finish_non_exhaustive()
    }
}
