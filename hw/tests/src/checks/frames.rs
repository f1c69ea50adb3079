//! The UART front end, with frames that are built here so that they can break any rule.

use super::raw::{self, read_word};
use crate::simulator::Simulator;
use crate::waveform::{self, CYCLES_PER_BIT, CYCLES_PER_BYTE};
use anyhow::{Result, ensure};
use crc::{CRC_32_ISO_HDLC, Crc};
use sike_device::registers::{CIPHERTEXT, PUBLIC_KEY, TOKEN};

pub(super) const READ: u8 = 1;
pub(super) const WRITE: u8 = 2;
pub(super) const REPLY: u8 = 0x80;
const FLAG: u8 = 0x7E;
const ESCAPE: u8 = 0x7D;

/// A frame on the line, with a right checksum and no other check.
pub(super) fn frame(sequence: u8, operation: u8, address: u16, count: u8, data: &[u32]) -> Vec<u8> {
    let mut payload = [&[sequence, operation][..], &address.to_le_bytes(), &[count]].concat();
    payload.extend(data.iter().flat_map(|word| word.to_le_bytes()));
    enclose(payload)
}

fn enclose(mut payload: Vec<u8>) -> Vec<u8> {
    payload.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&payload).to_le_bytes());
    let stuffed = payload.into_iter().flat_map(|byte| match byte {
        FLAG | ESCAPE => vec![ESCAPE, byte ^ 0x20],
        _ => vec![byte],
    });
    [FLAG].into_iter().chain(stuffed).chain([FLAG]).collect()
}

/// Reads or writes a burst, and checks every byte of the reply. A read expects `words`.
pub(super) fn transfer(
    simulator: &mut Simulator,
    sequence: u8,
    operation: u8,
    address: u16,
    words: &[u32],
) -> Result<()> {
    let count = u8::try_from(words.len())?;
    let (sent, returned) = if operation == WRITE { (words, &[][..]) } else { (&[][..], words) };
    let reply = simulator.exchange(&frame(sequence, operation, address, count, sent))?;
    let expected = frame(sequence, operation | REPLY, address, count, returned);
    ensure!(reply == expected, "wrong reply to operation {operation} at {address:#x}");
    Ok(())
}

pub(super) fn check(simulator: &mut Simulator) -> Result<()> {
    bursts(simulator)?;
    malformed_requests(simulator)?;
    noisy_line(simulator)?;
    burst_buffer(simulator)?;
    raw::clear(simulator)
}

fn bursts(simulator: &mut Simulator) -> Result<()> {
    let stuffed = vec![0x7E7D_7D7E; 64];
    for words in [raw::pattern(1, 1), raw::pattern(2, 63), stuffed, raw::pattern(3, 64)] {
        transfer(simulator, FLAG, WRITE, PUBLIC_KEY + 0x10, &words)?;
        let around = simulator.read(PUBLIC_KEY + 0xC, words.len() + 2)?;
        ensure!(around == [&[0], &words[..], &[0]].concat(), "a burst went astray");
        transfer(simulator, ESCAPE, READ, PUBLIC_KEY + 0x10, &words)?;
    }
    let last_words = simulator.read(0xF00, 64)?;
    transfer(simulator, 0, READ, 0xF00, &last_words)?;
    // Among these are checksums that need stuffing, in requests and in replies.
    (0..=u8::MAX).try_for_each(|sequence| transfer(simulator, sequence, WRITE, TOKEN, &[0]))
}

fn malformed_requests(simulator: &mut Simulator) -> Result<()> {
    let good = frame(1, WRITE, TOKEN, 1, &[1]);
    let end = good.len() - 1;
    let mut requests = vec![
        vec![FLAG; 4],
        enclose(Vec::new()),
        enclose(vec![1, READ, 0, 0]),
        enclose(vec![1, READ, 0, 0, 1, 0]),
        enclose(vec![1, WRITE, TOKEN as u8, 0, 1, 1, 1, 1]),
        [&good[..end], &[ESCAPE, FLAG]].concat(),
        [&good[..end], &good[1..]].concat(),
        frame(1, READ, TOKEN, 1, &[1]),
        frame(1, READ, TOKEN, 0, &[]),
        frame(1, READ, TOKEN, 65, &[]),
        frame(1, READ, TOKEN, 129, &[]),
        frame(1, READ, 0xFFC, 2, &[]),
        frame(1, WRITE, TOKEN, 0, &[]),
        frame(1, WRITE, TOKEN, 1, &[]),
        frame(1, WRITE, TOKEN, 2, &[1]),
        frame(1, WRITE, TOKEN, 1, &[1; 2]),
        frame(1, WRITE, TOKEN, 1, &[1; 65]),
        frame(1, WRITE, TOKEN, 65, &[1; 65]),
        frame(1, WRITE, 0xFFC, 9, &[1; 9]),
    ];
    let operations = [0, 3, 6, WRITE | REPLY];
    requests.extend(operations.map(|operation| frame(1, operation, TOKEN, 1, &[1])));
    let offsets = [1, 2, 0x1000, 0x8000];
    requests.extend(offsets.map(|offset| frame(1, WRITE, TOKEN + offset, 1, &[1])));
    for index in 1..end {
        let (before, byte, after) = (&good[..index], good[index], &good[index + 1..]);
        requests.push([before, after].concat());
        requests.push([before, &[byte, byte], after].concat());
        requests.extend((0..8).map(|bit| [before, &[byte ^ 1 << bit], after].concat()));
    }

    simulator.write(TOKEN, &[0])?;
    for request in requests {
        ensure!(simulator.exchange(&request)?.is_empty(), "{request:02x?} got a reply");
        ensure!(read_word(simulator, TOKEN)? == 0, "{request:02x?} had an effect");
    }
    // The flag that ends rubbish may open a request, which arrives during the buffer's wipe.
    let words = raw::pattern(4, 2);
    let reply =
        simulator.exchange(&[&[1, 2, 3], &frame(1, WRITE, CIPHERTEXT, 2, &words)[..]].concat())?;
    ensure!(reply == frame(1, WRITE | REPLY, CIPHERTEXT, 2, &[]), "rubbish spoilt the next frame");
    ensure!(simulator.read(CIPHERTEXT, 2)? == words, "rubbish spoilt the next frame's data");
    Ok(())
}

fn noisy_line(simulator: &mut Simulator) -> Result<()> {
    let clean = waveform::encode(&frame(1, WRITE, TOKEN, 1, &[0x55AA_00FF]));
    let at_speed = |percent: usize| -> String {
        let cycles = 0..clean.len() * 100 / percent;
        cycles.map(|cycle| char::from(clean.as_bytes()[cycle * percent / 100])).collect()
    };
    let (head, tail) = clean.split_at(3 * CYCLES_PER_BYTE);
    let (pause, low) = (waveform::silence(2), "0".repeat(CYCLES_PER_BIT));
    let without_stop_bit = format!("{}{low}", &head[..head.len() - CYCLES_PER_BIT]);
    for (title, levels, is_served) in [
        ("a sender that is 3% slow", at_speed(97), true),
        ("a sender that is 3% fast", at_speed(103), true),
        ("a glitch between bytes", format!("{head}0{pause}{tail}"), true),
        ("a break between bytes", format!("{head}{}{pause}{tail}", low.repeat(25)), true),
        ("a missing stop bit", format!("{without_stop_bit}{pause}{tail}"), false),
        ("a request during a reply", format!("{clean}{head}"), true),
    ] {
        simulator.write(TOKEN, &[0])?;
        let outcome = (simulator.exchange_levels(&levels)?, read_word(simulator, TOKEN)?);
        let served = (frame(1, WRITE | REPLY, TOKEN, 1, &[]), 0x55AA_00FF);
        ensure!(outcome == if is_served { served } else { (Vec::new(), 0) }, "{title} went wrong");
    }
    Ok(())
}

/// The core ignores the address, so only the front end can hold the words.
fn burst_buffer(simulator: &mut Simulator) -> Result<()> {
    const UNUSED_ADDRESS: u16 = 0x100;
    let words = raw::pattern(5, 64);
    let words_held = |simulator: &mut Simulator| -> Result<usize> {
        let state = raw::words(&simulator.state()?);
        Ok(words.iter().filter(|word| state.contains(word)).count())
    };
    let request = frame(1, WRITE, UNUSED_ADDRESS, 64, &words);
    let unfinished = &request[..request.len() - 1];
    for (title, ending) in
        [("a write", Some(&[FLAG][..])), ("a bad frame", Some(&[0, FLAG])), ("a reset", None)]
    {
        simulator.exchange(unfinished)?;
        ensure!(words_held(simulator)? == words.len(), "the search misses the burst buffer");
        match ending {
            Some(bytes) => drop(simulator.exchange(bytes)?),
            None => simulator.reset()?,
        }
        simulator.finish()?;
        ensure!(words_held(simulator)? == 0, "the burst buffer keeps words after {title}");
    }
    Ok(())
}
