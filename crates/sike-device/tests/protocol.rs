//! The frames and the register map, against the specification in `docs/device.md`.

use sike_device::Server;
use sike_device::frame::{Decoder, Header, Kind};
use sike_device::registers::*;
use sike_kem::{Fastest, SecretKey, Seed, SikeP434, Software};

fn encode(header: Header, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    header.encode(data, |byte| bytes.push(byte));
    bytes
}

fn decode(bytes: &[u8]) -> Vec<(Header, Vec<u8>)> {
    let mut decoder = Decoder::default();
    let frame = |&byte| decoder.push(byte, |header, data| (header, data.to_vec()));
    bytes.iter().filter_map(frame).collect()
}

fn read(address: u16, words: u8) -> Header {
    Header { sequence: 1, kind: Kind::Read, address, words }
}

fn write(address: u16, words: u8) -> Header {
    Header { kind: Kind::Write, ..read(address, words) }
}

fn compute(server: &mut Server) -> bool {
    let mut times = [10, 17].into_iter();
    server.compute(&mut Software(Fastest), || times.next().unwrap())
}

fn fill(server: &mut Server, address: u16, bytes: &[u8]) {
    for (chunk, address) in bytes.chunks(4).zip((address..).step_by(4)) {
        server.write(address, chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
    }
}

fn dump(server: &Server, address: u16, length: usize) -> Vec<u8> {
    let words = (address..).step_by(4).map(|address| server.read(address));
    words.flat_map(u32::to_le_bytes).take(length).collect()
}

/// The checksums are from zlib.
#[test]
fn the_documented_frames_have_these_bytes() {
    assert_eq!(encode(read(IDENTITY, 1), &[]), b"\x7e\x01\x01\x00\x00\x01\x5e\x89\xf9\x34\x7e");
    let mut reply = Vec::new();
    Server::default().answer(read(IDENTITY, 1), &[], |byte| reply.push(byte));
    assert_eq!(reply, b"\x7e\x01\x81\x00\x00\x01\x53\x49\x4b\x45\xcb\x99\x4b\xe0\x7e");
    assert_eq!(
        encode(write(TOKEN, 1), &[0x7e, 0x7d, 0, 0]),
        b"\x7e\x01\x02\x1c\x00\x01\x7d\x5e\x7d\x5d\x00\x00\x36\xf4\x80\xf9\x7e"
    );
}

#[test]
fn no_flipped_bit_or_lost_byte_passes_or_harms_the_next_frame() {
    let data: Vec<u8> = (0..=255).collect();
    let (frame, next) = (encode(write(PUBLIC_KEY, 64), &data), encode(read(0xffc, 1), &[]));
    assert_eq!(decode(&frame), [(write(PUBLIC_KEY, 64), data)]);
    for position in 1..frame.len() - 1 {
        let flips = (0..8).map(|bit| vec![frame[position] ^ 1 << bit]);
        for damage in flips.chain([vec![]]) {
            let bytes = [&frame[..position], &damage, &frame[position + 1..], &next].concat();
            assert_eq!(decode(&bytes), [(read(0xffc, 1), vec![])], "{position}: {damage:?}");
        }
    }
}

#[test]
fn frames_that_break_a_rule_are_dropped() {
    let mut ends_in_escape = encode(read(0, 1), &[]);
    ends_in_escape.insert(ends_in_escape.len() - 1, 0x7d);
    for frame in [
        encode(read(0, 0), &[]),
        encode(read(0, 65), &[]),
        encode(read(2, 1), &[]),
        encode(read(0xffc, 2), &[]),
        encode(read(0xfffc, 2), &[]),
        encode(read(0, 1), &[0; 4]),
        encode(write(0, 2), &[0; 4]),
        encode(write(0, 1), &[0; 5]),
        encode(write(0, 65), &[0; 260]),
        b"\x7e\x01\x03\x00\x00\x01\xd5\x41\xf0\x9e\x7e".to_vec(),
        ends_in_escape,
        vec![0x7e; 3],
        vec![0; 100_000],
    ] {
        let bytes = [frame, encode(read(4, 1), &[])].concat();
        assert_eq!(decode(&bytes), [(read(4, 1), vec![])]);
    }
}

#[test]
fn an_echo_of_a_reply_gets_no_reply() {
    let mut server = Server::default();
    server.answer(read(TOKEN, 1).reply(), &[1; 4], |_| panic!("a reply"));
    assert_eq!(server.read(TOKEN), 0);
}

#[test]
fn buffers_are_open_only_in_their_states() {
    let key = SecretKey::<SikeP434>::from_seed(&Seed::new([1; 44]));
    let (ciphertext, shared) = key.public_key().encapsulate_message(&[2; 16]);
    let server = &mut Server::default();
    server.write(TOKEN, 9);
    fill(server, 0x400, &[2; 0x400]);
    fill(server, PUBLIC_KEY, key.public_key().as_ref());
    assert_eq!(dump(server, 0x400, 0x400), [0; 0x400]);
    assert_eq!(dump(server, PUBLIC_KEY, 330), key.public_key().as_ref());

    server.write(COMMAND, Operation::Encaps.command(0));
    server.write(COMMAND, Operation::KeyGen.command(0));
    server.write(MESSAGE, 0);
    assert_eq!((server.read(STATUS), server.read(PUBLIC_KEY)), (BUSY, 0));
    assert!(compute(server));
    server.write(COMMAND, Operation::KeyGen.command(0));
    server.write(CIPHERTEXT, 0);
    assert!(!compute(server));
    assert_eq!(dump(server, SHARED_SECRET, 16), shared.as_ref());
    assert_eq!(dump(server, CIPHERTEXT, 346), ciphertext.as_ref());
    assert_eq!((server.read(STATUS), dump(server, 0x400, 0x3c0)), (DONE, vec![0; 0x3c0]));

    server.write(COMMAND, Operation::Clear.command(0));
    assert_eq!([STATUS, CYCLES, TOKEN].map(|address| server.read(address)), [IDLE, 7, 9]);
    assert_eq!(dump(server, 0x400, 0xc00), [0; 0xc00]);
}

#[test]
fn bad_commands_are_refused_until_a_clear() {
    // The last is Encaps to a public key of zeros.
    for command in [0x00, 0x05, 0x41, 0x101, u32::MAX, 0x02] {
        let server = &mut Server::default();
        server.write(COMMAND, command);
        compute(server);
        server.write(COMMAND, Operation::KeyGen.command(0));
        assert_eq!(server.read(STATUS), REFUSED, "{command:#x}");
        server.write(COMMAND, Operation::Clear.command(0));
        assert_eq!(server.read(STATUS), IDLE);
    }
}
