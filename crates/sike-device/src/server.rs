//! The device's side of the protocol.

use crate::buffers::Buffers;
use crate::frame::{Header, Kind, MAX_WORDS};
use crate::registers::{self, BUSY, DONE, IDLE, Operation, REFUSED, SET_NAMES, WORD_BYTES};
use sike_kem::Kem;
use zeroize::Zeroizing;

/// The type of a set. Taking its number too lets a macro skip the rows that have none.
macro_rules! numbered_set {
    ($set:ident $number:literal) => {
        sike_kem::$set
    };
}

macro_rules! declare_engine {
    ($($set:ident $name:ident $scheme:ident [$($number:literal)?] $columns:tt;)+) => {
        /// A [`Kem`] for each of the four final sets.
        pub trait Engine: $($(Kem<numbered_set!($set $number)> +)?)+ {}

        impl<K: $($(Kem<numbered_set!($set $number)> +)?)+> Engine for K {}
    };
}

sike_kem::with_sets!(declare_engine! {});

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Busy { operation: Operation, set_number: u32 },
    Done,
    Refused,
}

/// The register map, in front of an [`Engine`].
///
/// ```
/// use sike_device::{Server, frame::Decoder};
/// use sike_kem::{Fastest, Software};
///
/// fn serve(line: impl Iterator<Item = u8>, mut send: impl FnMut(u8), clock: impl Fn() -> u32) {
///     let (mut server, mut decoder) = (Server::default(), Decoder::default());
///     for byte in line {
///         decoder.push(byte, |header, data| server.answer(header, data, &mut send));
///         server.compute(&mut Software(Fastest), &clock);
///     }
/// }
/// ```
pub struct Server {
    state: State,
    cycles: u32,
    token: u32,
    buffers: Buffers,
}

impl Default for Server {
    /// A device after its reset.
    fn default() -> Self {
        Self { state: State::Idle, cycles: 0, token: 0, buffers: Buffers::new() }
    }
}

impl Server {
    /// Reads the register at a byte address. Where there is none, this gives 0.
    pub fn read(&self, address: u16) -> u32 {
        let is_readable = match self.state {
            State::Busy { .. } => false,
            State::Done => true,
            State::Idle | State::Refused => address >= registers::PUBLIC_KEY,
        };
        match address {
            registers::IDENTITY => registers::SIKE,
            registers::VERSION => registers::MAP_VERSION,
            registers::SETS => (1 << SET_NAMES.len()) - 1,
            registers::ENGINE => registers::ENGINE_FIRMWARE,
            registers::STATUS => match self.state {
                State::Idle => IDLE,
                State::Busy { .. } => BUSY,
                State::Done => DONE,
                State::Refused => REFUSED,
            },
            registers::CYCLES => self.cycles,
            registers::TOKEN => self.token,
            _ if is_readable && is_aligned(address) => {
                self.buffers.output(address).map_or(0, u32::from_le_bytes)
            }
            _ => 0,
        }
    }

    /// Writes the register at a byte address. An operation then waits for [`Self::compute`].
    pub fn write(&mut self, address: u16, value: u32) {
        match address {
            registers::COMMAND => self.command(value),
            registers::TOKEN => self.token = value,
            _ if self.state == State::Idle && is_aligned(address) => {
                if let Some(word) = self.buffers.input(address) {
                    *word = value.to_le_bytes();
                }
            }
            _ => {}
        }
    }

    fn command(&mut self, command: u32) {
        match Operation::from_command(command) {
            Some((Operation::Clear, _)) => {
                // The old buffers wipe themselves as they are dropped.
                self.buffers = Buffers::new();
                self.state = State::Idle;
            }
            _ if self.state != State::Idle => {}
            Some((operation, set_number)) if (set_number as usize) < SET_NAMES.len() => {
                self.state = State::Busy { operation, set_number };
            }
            _ => self.finish(State::Refused),
        }
    }

    fn finish(&mut self, state: State) {
        self.buffers.wipe_secret_inputs();
        self.state = state;
    }

    /// Executes a request from a [`Decoder`](crate::frame::Decoder), and sends the reply.
    pub fn answer(&mut self, request: Header, data: &[u8], send: impl FnMut(u8)) {
        let addresses = (request.address..=u16::MAX).step_by(WORD_BYTES).take(request.words.into());
        match request.kind {
            Kind::Read => {
                let mut words = Zeroizing::new([[0; WORD_BYTES]; MAX_WORDS]);
                let words = &mut words[..MAX_WORDS.min(request.words.into())];
                for (word, address) in words.iter_mut().zip(addresses) {
                    *word = self.read(address).to_le_bytes();
                }
                request.reply().encode(words.as_flattened(), send);
            }
            Kind::Write => {
                for (&word, address) in data.as_chunks().0.iter().zip(addresses) {
                    self.write(address, u32::from_le_bytes(word));
                }
                request.reply().encode(&[], send);
            }
            Kind::ReadReply | Kind::WriteReply => {}
        }
    }

    /// Performs the operation that waits, and tells whether there was one.
    ///
    /// `clock` gives a wrapping count of cycles. An invalid public key, or a failure of the engine,
    /// ends in [`REFUSED`].
    pub fn compute(&mut self, engine: &mut impl Engine, mut clock: impl FnMut() -> u32) -> bool {
        let State::Busy { operation, set_number } = self.state else { return false };
        let start = clock();
        let mut outcome = None;
        crate::for_each_device_set!(S => {
            if registers::set_number::<S>() == Some(set_number) {
                outcome = self.buffers.perform::<S>(operation, engine);
            }
        });
        self.cycles = clock().wrapping_sub(start);
        self.finish(outcome.map_or(State::Refused, |()| State::Done));
        true
    }
}

fn is_aligned(address: u16) -> bool {
    usize::from(address).is_multiple_of(WORD_BYTES)
}
