//! The wire protocol of the co-processor, served by software.

use crate::stack;
use sike_device::{Server, frame::Decoder};
use sike_kem::{Fastest, Software};

pub use sike_device::frame::DEFAULT_BAUD;

/// A serial line. It may lose bytes: the host repeats its requests.
pub trait Line {
    /// Waits for a byte.
    fn receive(&mut self) -> u8;

    /// Sends a byte.
    fn send(&mut self, byte: u8);
}

/// Answers requests for ever, but none while it computes. `cycles` is a wrapping count, or 0.
pub fn serve(mut line: impl Line, cycles: fn() -> u32) -> ! {
    // A reset leaves the RAM as it was.
    stack::wipe();
    let (mut server, mut decoder) = (Server::default(), Decoder::default());
    loop {
        let byte = line.receive();
        decoder.push(byte, |header, data| server.answer(header, data, |byte| line.send(byte)));
        if server.compute(&mut Software(Fastest), cycles) {
            // The kernels leave their operands in dead frames.
            stack::wipe();
        }
    }
}
