//! The host against devices in this process.

mod addresses;
mod bus;
mod line;
#[cfg(target_os = "linux")]
mod mapped;
#[cfg(target_os = "linux")]
mod pty;

use sike_fpga_host::{Device, Error, Transport};
use sike_kem::{ByteArray, Ciphertext, Kem, ParameterSet, SecretKey, Seed, SharedSecret};

/// An exchange, as software computes it.
struct Exchange<S: ParameterSet> {
    key: SecretKey<S>,
    message: S::MessageBytes,
    ciphertext: Ciphertext<S>,
    shared: SharedSecret<S>,
}

/// Starts with the two bytes that frames escape.
fn counting<A: ByteArray>() -> A {
    let mut bytes = A::ZERO;
    bytes.as_mut().iter_mut().zip(0x7d..).for_each(|(byte, value)| *byte = value);
    bytes
}

impl<S: ParameterSet> Exchange<S> {
    fn new() -> Self {
        let (key, mut message) = (SecretKey::from_seed(&Seed::new(counting())), counting());
        AsMut::<[u8]>::as_mut(&mut message).reverse();
        let (ciphertext, shared) = key.public_key().encapsulate_message(&message);
        Self { key, message, ciphertext, shared }
    }

    /// Panics if the device's result is wrong, as do the next two.
    fn keygen(&self, device: &mut Device<impl Transport>) -> Result<(), Error> {
        device.key_from_seed(self.key.seed()).map(|key| assert_eq!(key, self.key))
    }

    fn encaps(&self, device: &mut Device<impl Transport>) -> Result<(), Error> {
        let (ciphertext, shared) =
            device.encapsulate_message(self.key.public_key(), &self.message)?;
        assert_eq!((&ciphertext, &shared), (&self.ciphertext, &self.shared));
        Ok(())
    }

    fn decaps(&self, device: &mut Device<impl Transport>) -> Result<(), Error> {
        let shared = device.decapsulate(&self.key, &self.ciphertext)?;
        assert_eq!(shared, self.shared);
        Ok(())
    }

    fn all(&self, device: &mut Device<impl Transport>) -> Result<(), Error> {
        self.keygen(device)?;
        self.encaps(device)?;
        self.decaps(device)
    }
}

/// Performs the operation that waits in `server`, in 1,000 cycles across the counter's wrap.
fn compute(server: &mut sike_device::Server) -> bool {
    let mut times = [u32::MAX - 499, 500].into_iter();
    server.compute(&mut sike_kem::Software(sike_kem::Fastest), || times.next().unwrap())
}

macro_rules! assert_fails {
    ($result:expr, $error:pat) => {{
        let result = $result;
        assert!(matches!(result, Err($error)), "{result:?}");
    }};
}
use assert_fails;
