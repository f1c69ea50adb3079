//! Checksummed bursts of register accesses, for a serial line.
//!
//! The line carries secrets in the clear. Escaping branches on each byte, and so shows in a frame's
//! length and timing which of its bytes are 0x7D or 0x7E.

use crate::registers::{WINDOW_BYTES, WORD_BYTES};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use zeroize::{Zeroize, Zeroizing};

/// The speed that devices and hosts use unless told otherwise.
pub const DEFAULT_BAUD: u32 = 115_200;
/// The most words in one frame.
pub const MAX_WORDS: usize = 64;
/// The most bytes that one frame takes on the line.
pub const MAX_ENCODED_BYTES: usize = 2 * MAX_PAYLOAD_BYTES + 2;

const HEADER_BYTES: usize = 5;
const CHECKSUM_BYTES: usize = 4;
const MAX_PAYLOAD_BYTES: usize = HEADER_BYTES + MAX_WORDS * WORD_BYTES + CHECKSUM_BYTES;

const FLAG: u8 = 0x7e;
const ESCAPE: u8 = 0x7d;
const ESCAPED_BIT: u8 = 0x20;

/// A table would be indexed by secrets.
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// What a frame is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The host asks for words.
    Read = 0x01,
    /// The host sends words.
    Write = 0x02,
    /// The device sends the words that were asked for.
    ReadReply = 0x81,
    /// The device confirms a write.
    WriteReply = 0x82,
}

/// The start of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Chosen by the host, and repeated in the reply.
    pub sequence: u8,
    /// What the frame is for.
    pub kind: Kind,
    /// The byte address of the first word.
    pub address: u16,
    /// The number of words, from 1 to [`MAX_WORDS`].
    pub words: u8,
}

impl Header {
    /// The header of the reply to this request.
    pub fn reply(self) -> Self {
        let kind = match self.kind {
            Kind::Read | Kind::ReadReply => Kind::ReadReply,
            Kind::Write | Kind::WriteReply => Kind::WriteReply,
        };
        Self { kind, ..self }
    }

    /// Sends a frame, byte by byte. `data` holds the words of a write or of a read's reply.
    pub fn encode(self, data: &[u8], mut send: impl FnMut(u8)) {
        let [low, high] = self.address.to_le_bytes();
        let header = [self.sequence, self.kind as u8, low, high, self.words];
        let mut checksum = CHECKSUM.digest();
        checksum.update(&header);
        checksum.update(data);
        send(FLAG);
        for &byte in header.iter().chain(data).chain(&checksum.finalize().to_le_bytes()) {
            if byte == FLAG || byte == ESCAPE {
                send(ESCAPE);
                send(byte ^ ESCAPED_BIT);
            } else {
                send(byte);
            }
        }
        send(FLAG);
    }

    /// The header and the data of a payload that breaks no rule.
    fn parse(payload: &[u8]) -> Option<(Self, &[u8])> {
        let (checked, checksum) = payload.split_last_chunk::<CHECKSUM_BYTES>()?;
        let (&[sequence, kind, low, high, words], data) = checked.split_first_chunk()?;
        let kinds = [Kind::Read, Kind::Write, Kind::ReadReply, Kind::WriteReply];
        let kind = kinds.into_iter().find(|&known| known as u8 == kind)?;
        let address = u16::from_le_bytes([low, high]);
        let (start, length) = (usize::from(address), usize::from(words) * WORD_BYTES);
        let has_data = matches!(kind, Kind::Write | Kind::ReadReply);
        let is_valid = (1..=MAX_WORDS).contains(&words.into())
            && start.is_multiple_of(WORD_BYTES)
            && start + length <= WINDOW_BYTES
            && data.len() == if has_data { length } else { 0 }
            && CHECKSUM.checksum(checked) == u32::from_le_bytes(*checksum);
        is_valid.then_some((Self { sequence, kind, address, words }, data))
    }
}

/// Finds the valid frames in any stream of bytes. It wipes each frame when that ends.
pub struct Decoder {
    payload: Zeroizing<[u8; MAX_PAYLOAD_BYTES]>,
    /// Above the capacity when the frame is too long.
    length: usize,
    is_escaped: bool,
}

impl Default for Decoder {
    fn default() -> Self {
        Self { payload: Zeroizing::new([0; MAX_PAYLOAD_BYTES]), length: 0, is_escaped: false }
    }
}

impl Decoder {
    /// Takes the next byte. If that ends a valid frame, `accept` gets its header and its data.
    pub fn push<R>(&mut self, byte: u8, accept: impl FnOnce(Header, &[u8]) -> R) -> Option<R> {
        let was_escaped = core::mem::take(&mut self.is_escaped);
        if byte == FLAG {
            let length = core::mem::take(&mut self.length);
            let frame = self.payload.get(..length).filter(|_| !was_escaped).and_then(Header::parse);
            let result = frame.map(|(header, data)| accept(header, data));
            self.payload[..length.min(MAX_PAYLOAD_BYTES)].zeroize();
            return result;
        }
        if byte == ESCAPE && !was_escaped {
            self.is_escaped = true;
            return None;
        }
        if let Some(slot) = self.payload.get_mut(self.length) {
            *slot = if was_escaped { byte ^ ESCAPED_BIT } else { byte };
        }
        self.length = self.length.saturating_add(1);
        None
    }
}
