//! The RNG peripheral. The HAL's driver cannot recover from a fault and waits without a limit, so
//! it only switches the peripheral on.

use sike_app::{NoiseFault, NoiseSource};
use stm32f4xx_hal::{pac::RNG, rcc::Rcc, rng::RngExt};

pub(crate) struct HardwareNoise(RNG);

impl HardwareNoise {
    pub(crate) fn new(rng: RNG, rcc: &mut Rcc) -> Self {
        Self(rng.constrain(rcc).release())
    }
}

impl NoiseSource for HardwareNoise {
    /// SEIS and CEIS stay set until they are cleared, so they also show a fault that has passed.
    fn poll(&mut self) -> Result<Option<u32>, NoiseFault> {
        let status = self.0.sr().read();
        if status.secs().bit() || status.seis().bit() {
            Err(NoiseFault::Seed)
        } else if status.cecs().bit() || status.ceis().bit() {
            Err(NoiseFault::Clock)
        } else {
            Ok(status.drdy().bit().then(|| self.0.dr().read().rndata().bits()))
        }
    }

    /// Clears the latched faults, and reseeds by switching the generator off and on.
    fn restart(&mut self) {
        self.0.sr().modify(|_, status| status.seis().clear_bit().ceis().clear_bit());
        self.0.cr().modify(|_, control| control.rngen().clear_bit());
        self.0.cr().modify(|_, control| control.rngen().set_bit());
    }
}
