//! The decoder of device frames, and the registers behind it, on any stream of bytes.
//!
//! The input is a series of pieces, each after a byte with its length. The fuzzer cannot guess a
//! checksum, so a piece of odd length is sent as a frame with a right one, and the rest as noise.
#![no_main]

use sike_device::Server;
use sike_device::frame::{Decoder, Header, Kind, MAX_ENCODED_BYTES, MAX_WORDS};

fn encode(header: Header, data: &[u8]) -> Vec<u8> {
    let mut line = Vec::new();
    header.encode(data, |byte| line.push(byte));
    line
}

fn decode(decoder: &mut Decoder, line: &[u8]) -> Vec<(Header, Vec<u8>)> {
    let frame = |header, data: &[u8]| (header, data.to_vec());
    line.iter().filter_map(|&byte| decoder.push(byte, frame)).collect()
}

/// The header and data of a frame. It will get a right checksum, but may be invalid otherwise.
fn frame(piece: &[u8]) -> Option<(Header, &[u8])> {
    let (&[sequence, kind, low, high, words], data) = piece.split_first_chunk()?;
    let kind = [Kind::Read, Kind::Write, Kind::ReadReply, Kind::WriteReply][usize::from(kind % 4)];
    Some((Header { sequence, kind, address: u16::from_le_bytes([low, high]), words }, data))
}

fn serve(server: &mut Server, request: Header, data: &[u8]) {
    assert!((1..=MAX_WORDS).contains(&request.words.into()));
    let mut reply = Vec::new();
    server.answer(request, data, |byte| reply.push(byte));
    assert!(reply.len() <= MAX_ENCODED_BYTES);
    let replies = decode(&mut Decoder::default(), &reply).into_iter().map(|(header, _)| header);
    let is_request = matches!(request.kind, Kind::Read | Kind::Write);
    assert!(replies.eq(is_request.then(|| request.reply())));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut decoder, mut server, mut input) = (Decoder::default(), Server::default(), input);
    while let Some((&length, rest)) = input.split_first() {
        let piece;
        (piece, input) = rest.split_at(rest.len().min(length.into()));
        let sent = frame(piece).filter(|_| length % 2 == 1);
        let line = sent.map_or_else(|| piece.to_vec(), |(header, data)| encode(header, data));
        let received = decode(&mut decoder, &line);
        if let Some((header, data)) = sent {
            // A frame arrives whatever noise came before it, and it arrives unchanged.
            let alone = decode(&mut Decoder::default(), &line);
            assert!(received.ends_with(&alone));
            assert!(alone.iter().all(|frame| *frame == (header, data.to_vec())));
        }
        received.iter().for_each(|(header, data)| serve(&mut server, *header, data));
    }
});
