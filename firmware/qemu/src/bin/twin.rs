//! The Discovery board's application, on a machine with no cycle counter and no RNG.
#![no_std]
#![no_main]

use core::fmt;
use semihosting::{fs::File, io::Read, println, process};
use sike_app::{Board, NoiseFault, NoiseSource};

struct Emulator;

impl Board for Emulator {
    fn cycles(&self) -> Option<u32> {
        None
    }

    fn print(&mut self, line: fmt::Arguments<'_>) {
        println!("{line}");
    }
}

/// The host's randomness, so that the firmware has no fixed generator at all.
struct HostNoise(File);

impl NoiseSource for HostNoise {
    fn poll(&mut self) -> Result<Option<u32>, NoiseFault> {
        let mut bytes = [0; 4];
        self.0.read_exact(&mut bytes).map_err(|_| NoiseFault::Silent)?;
        Ok(Some(u32::from_le_bytes(bytes)))
    }

    fn restart(&mut self) {}
}

sike_qemu::entry!(main);

fn main() {
    let Ok(noise) = File::open(c"/dev/urandom") else { fail("the host has no /dev/urandom") };
    sike_app::run(&mut Emulator, HostNoise(noise)).unwrap_or_else(|failure| fail(failure));
}

fn fail(reason: impl fmt::Display) -> ! {
    println!("error: {reason}");
    process::exit(1)
}
