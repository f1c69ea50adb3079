//! Registers over a byte stream that may damage, lose or delay anything.

use crate::transport::{Transport, check_range};
use crate::{Error, Timeouts};
use sike_device::frame::{Decoder, Header, Kind, MAX_ENCODED_BYTES, MAX_WORDS};
use sike_device::registers::WORD_BYTES;
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};
use zeroize::Zeroizing;

/// The wait before the first repetition of a request. It doubles for slow devices and lines.
const FIRST_PATIENCE: Duration = Duration::from_millis(200);
/// The time-out has room for at least this many attempts.
const LEAST_ATTEMPTS: u32 = 8;
const NONBLOCKING_PAUSE: Duration = Duration::from_micros(200);

/// The wire protocol on a byte stream. It repeats each request until a valid reply comes.
///
/// The stream must not block for long: when nothing moves, its calls must fail with
/// [`ErrorKind::TimedOut`] or [`ErrorKind::WouldBlock`] in a small part of [`Timeouts::reply`].
/// A write may also return 0 then, as a serial port does on Windows. A read of 0 bytes means that
/// the line has closed.
pub struct Uart<S> {
    stream: S,
    timeout: Duration,
    sequence: u8,
}

impl<S: Read + Write> Uart<S> {
    /// Takes a stream, and sends nothing yet.
    pub fn new(stream: S, timeouts: Timeouts) -> Self {
        Self { stream, timeout: timeouts.reply, sequence: 0 }
    }

    /// Makes one request for `words` registers, and returns the data of the reply.
    fn exchange(
        &mut self,
        kind: Kind,
        address: u16,
        words: usize,
        data: &[u8],
    ) -> Result<Zeroizing<Vec<u8>>, Error> {
        // Repetitions keep the sequence number, so that a late reply to any of them is accepted.
        self.sequence = self.sequence.wrapping_add(1);
        let request = Header { sequence: self.sequence, kind, address, words: words as u8 };
        let mut frame = Zeroizing::new(Vec::with_capacity(MAX_ENCODED_BYTES));
        request.encode(data, |byte| frame.push(byte));

        let (start, mut decoder) = (Instant::now(), Decoder::default());
        let longest_patience = self.timeout / LEAST_ATTEMPTS;
        let mut patience = FIRST_PATIENCE.min(longest_patience / 4);
        loop {
            self.send(&frame, start)?;
            if let Some(data) = self.receive(&mut decoder, request.reply(), patience)? {
                return Ok(data);
            }
            if start.elapsed() >= self.timeout {
                return Err(Error::NoReply);
            }
            patience = longest_patience.min(2 * patience);
        }
    }

    fn send(&mut self, mut bytes: &[u8], start: Instant) -> Result<(), Error> {
        loop {
            if !bytes.is_empty() {
                let outcome = match self.stream.write(bytes) {
                    Ok(0) => Err(ErrorKind::WouldBlock.into()),
                    outcome => outcome,
                };
                bytes = &bytes[moved(outcome)?..];
            }
            if bytes.is_empty() && moved(self.stream.flush().map(|()| 1))? > 0 {
                return Ok(());
            }
            if start.elapsed() >= self.timeout {
                return Err(Error::NoReply);
            }
        }
    }

    /// The data of the frame with this header, if it comes in time. Other frames are stale.
    fn receive(
        &mut self,
        decoder: &mut Decoder,
        expected: Header,
        patience: Duration,
    ) -> Result<Option<Zeroizing<Vec<u8>>>, Error> {
        let (start, mut buffer) = (Instant::now(), Zeroizing::new([0; MAX_ENCODED_BYTES]));
        let accept = |header: Header, data: &[u8]| {
            (header == expected).then(|| Zeroizing::new(data.to_vec()))
        };
        loop {
            let length = moved(self.stream.read(&mut *buffer))?;
            let data = buffer[..length].iter().find_map(|&byte| decoder.push(byte, accept)?);
            if data.is_some() || start.elapsed() >= patience {
                return Ok(data);
            }
        }
    }
}

/// The number of bytes that a call on the stream moved, with 0 for "try again".
fn moved(outcome: io::Result<usize>) -> Result<usize, Error> {
    match outcome {
        Ok(0) => Err(Error::Unplugged),
        Ok(length) => Ok(length),
        Err(error) => match error.kind() {
            ErrorKind::TimedOut | ErrorKind::Interrupted => Ok(0),
            ErrorKind::WouldBlock => {
                std::thread::sleep(NONBLOCKING_PAUSE);
                Ok(0)
            }
            ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => Err(Error::Unplugged),
            _ => Err(error.into()),
        },
    }
}

fn burst_addresses(first: u16) -> impl Iterator<Item = u16> {
    (first..=u16::MAX).step_by(MAX_WORDS * WORD_BYTES)
}

impl<S: Read + Write> Transport for Uart<S> {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        check_range(address, words.len())?;
        for (burst, address) in words.chunks_mut(MAX_WORDS).zip(burst_addresses(address)) {
            let data = self.exchange(Kind::Read, address, burst.len(), &[])?;
            for (word, &bytes) in burst.iter_mut().zip(data.as_chunks().0) {
                *word = u32::from_le_bytes(bytes);
            }
        }
        Ok(())
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        check_range(address, words.len())?;
        for (burst, address) in words.chunks(MAX_WORDS).zip(burst_addresses(address)) {
            let data: Zeroizing<Vec<[u8; WORD_BYTES]>> =
                Zeroizing::new(burst.iter().map(|word| word.to_le_bytes()).collect());
            self.exchange(Kind::Write, address, burst.len(), data.as_flattened())?;
        }
        Ok(())
    }
}
