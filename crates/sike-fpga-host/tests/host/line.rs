//! Faults on the serial line.

use crate::{Exchange, assert_fails, compute};
use sike_device::{Server, frame::Decoder, registers::*};
use sike_fpga_host::{Device, Error, Timeouts, Transport, Uart};
use sike_kem::SikeP434;
use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

const SHORT: Timeouts =
    Timeouts { reply: Duration::from_millis(40), command: Duration::from_secs(60) };
/// Repeats a request after 30 ms.
const BRISK: Timeouts = Timeouts { reply: Duration::from_secs(1), ..SHORT };

/// A device behind a line on which `noise` replaces each byte, in both directions.
struct Line<F> {
    server: Server,
    decoder: Decoder,
    noise: F,
    requests: VecDeque<u8>,
    replies: VecDeque<u8>,
    /// How long each operation keeps the device from listening.
    computing_time: Duration,
    silent_until: Instant,
    /// How many of the next writes take nothing.
    stalled_writes: usize,
}

impl<F: FnMut(u8) -> Vec<u8>> Line<F> {
    fn new(noise: F) -> Self {
        Self {
            server: Server::default(),
            decoder: Decoder::default(),
            noise,
            requests: VecDeque::new(),
            replies: VecDeque::new(),
            computing_time: Duration::ZERO,
            silent_until: Instant::now(),
            stalled_writes: 0,
        }
    }

    fn open(self, timeouts: Timeouts) -> Result<Device<Uart<Self>>, Error> {
        Device::new(Uart::new(self, timeouts), timeouts)
    }
}

impl<F: FnMut(u8) -> Vec<u8>> Write for Line<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stalled_writes > 0 {
            self.stalled_writes -= 1;
            return Ok(0);
        }
        let taken = &bytes[..bytes.len().min(100)];
        self.requests.extend(taken.iter().copied().flat_map(&mut self.noise));
        Ok(taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<F: FnMut(u8) -> Vec<u8>> Read for Line<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while Instant::now() >= self.silent_until
            && let Some(byte) = self.requests.pop_front()
        {
            let send = |byte| self.replies.extend((self.noise)(byte));
            self.decoder.push(byte, |header, data| self.server.answer(header, data, send));
            if compute(&mut self.server) {
                self.silent_until = Instant::now() + self.computing_time;
            }
        }
        match self.replies.read(&mut buffer[..50])? {
            0 => Err(ErrorKind::WouldBlock.into()),
            length => Ok(length),
        }
    }
}

#[test]
fn damaged_lost_and_added_bytes_are_retried() {
    let damages: [fn(u8) -> Vec<u8>; 5] = [
        |byte| vec![byte ^ 0x10],
        |_| vec![],
        |byte| vec![byte, byte],
        |byte| vec![0x7e, byte],
        |_| vec![0x7d],
    ];
    let (exchange, count) = (Exchange::<SikeP434>::new(), Cell::new(0));
    for (damage, period) in damages.into_iter().zip([601, 631, 653, 677, 701]) {
        let line = Line::new(|byte| {
            count.set(count.get() + 1);
            if count.get() % period == 0 { damage(byte) } else { vec![byte] }
        });
        count.set(0);
        exchange.all(&mut line.open(BRISK).unwrap()).unwrap();
        assert!(count.get() > 4 * period);
    }
}

#[test]
fn a_lost_frame_of_any_kind_is_retried() {
    let (exchange, flags) = (Exchange::<SikeP434>::new(), Cell::new(0));
    // First each request is lost once, and then each reply.
    for (period, lost) in [(3, 0), (4, 1)] {
        flags.set(0);
        let line = Line::new(|byte| {
            let frame = flags.get() / 2;
            flags.set(flags.get() + usize::from(byte == 0x7e));
            if frame % period == lost { vec![] } else { vec![byte] }
        });
        exchange.decaps(&mut line.open(BRISK).unwrap()).unwrap();
        assert!(flags.get() > 30 * period);
    }
}

#[test]
fn a_device_may_fall_silent_while_it_computes() {
    let exchange = Exchange::<SikeP434>::new();
    let slow = |computing_time| Line { computing_time, ..Line::new(|byte| vec![byte]) };
    // Its late replies to the polls then come before those to later requests.
    exchange.encaps(&mut slow(BRISK.reply * 3 / 2).open(BRISK).unwrap()).unwrap();

    let impatient = Timeouts { command: Duration::from_millis(100), ..SHORT };
    let device = &mut slow(Duration::from_secs(3600)).open(impatient).unwrap();
    assert_fails!(exchange.keygen(device), Error::TimedOut);
}

/// That is how a serial port reports a time-out on Windows.
#[test]
fn a_write_of_no_bytes_is_tried_again() {
    let line = Line { stalled_writes: 3, ..Line::new(|byte| vec![byte]) };
    Exchange::<SikeP434>::new().keygen(&mut line.open(Timeouts::default()).unwrap()).unwrap();
}

#[test]
fn a_stale_reply_is_not_taken_for_a_new_one() {
    let mut line = Line::new(|byte| vec![byte]);
    let mut stale = Server::default();
    stale.write(TOKEN, 5);
    let kind = sike_device::frame::Kind::Read;
    let request = sike_device::frame::Header { sequence: 0, kind, address: TOKEN, words: 1 };
    stale.answer(request, &[], |byte| line.replies.push_back(byte));
    line.server.write(TOKEN, 6);
    let mut token = [0];
    Uart::new(line, BRISK).read(TOKEN, &mut token).unwrap();
    assert_eq!(token, [6]);
}

#[test]
fn a_cut_line_is_an_error() {
    let is_cut = Cell::new(false);
    let line = || Line::new(|byte| if is_cut.get() { vec![] } else { vec![byte] });
    let mut device = line().open(BRISK).unwrap();
    is_cut.set(true);
    assert_fails!(line().open(SHORT), Error::NoReply);
    let exchange = Exchange::<SikeP434>::new();
    assert_fails!(exchange.keygen(&mut device), Error::NoReply);
    is_cut.set(false);
    exchange.keygen(&mut device).unwrap();
}

/// A stream whose reads and writes always end the same way.
struct Broken(fn(usize) -> io::Result<usize>, fn(usize) -> io::Result<usize>);

impl Read for Broken {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill(b'x');
        self.0(buffer.len())
    }
}

impl Write for Broken {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn no_stream_makes_the_host_hang() {
    let open = |stream| Device::new(Uart::new(stream, SHORT), SHORT);
    assert_fails!(open(Broken(Ok, Ok)), Error::NoReply);
    assert_fails!(open(Broken(Ok, |_| Err(ErrorKind::TimedOut.into()))), Error::NoReply);
    assert_fails!(open(Broken(|_| Err(ErrorKind::Interrupted.into()), Ok)), Error::NoReply);
    assert_fails!(open(Broken(Ok, |_| Ok(0))), Error::NoReply);
    assert_fails!(open(Broken(|_| Ok(0), Ok)), Error::Unplugged);
    assert_fails!(open(Broken(Ok, |_| Err(ErrorKind::BrokenPipe.into()))), Error::Unplugged);
    assert_fails!(open(Broken(|_| Err(ErrorKind::Other.into()), Ok)), Error::Io(_));
}

#[test]
fn accesses_outside_the_map_are_refused() {
    let mut uart = Uart::new(Line::new(|byte| vec![byte]), BRISK);
    assert_fails!(uart.read(2, &mut [0]), Error::Io(_));
    assert_fails!(uart.write(0xffc, &[0; 2]), Error::Io(_));
    let mut window = [1; 1024];
    uart.read(0, &mut window).unwrap();
    assert_eq!((window[0], window[1023]), (SIKE, 0));
}
