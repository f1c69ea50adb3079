//! Serial ports, on pseudo-terminals.

use crate::{Exchange, assert_fails, compute};
use serialport::{SerialPort, TTYPort};
use sike_device::{Server, frame::Decoder};
use sike_fpga_host::{Address, Device, Error, Timeouts};
use sike_kem::SikeP434;
use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{thread, time::Duration};

fn open(path: &str, timeouts: Timeouts) -> Result<Device, Error> {
    format!("uart:{path}").parse::<Address>().unwrap().open(timeouts)
}

fn serve(mut port: TTYPort, is_unplugged: &AtomicBool) {
    let (mut server, mut decoder, mut byte) = (Server::default(), Decoder::default(), [0]);
    while !is_unplugged.load(Ordering::Relaxed) {
        if port.read_exact(&mut byte).is_ok() {
            let mut reply = Vec::new();
            decoder.push(byte[0], |header, data| server.answer(header, data, |b| reply.push(b)));
            port.write_all(&reply).unwrap();
            compute(&mut server);
        }
    }
}

#[test]
fn a_port_serves_one_user_until_it_is_unplugged() {
    static IS_UNPLUGGED: AtomicBool = AtomicBool::new(false);
    let (master, slave) = TTYPort::pair().unwrap();
    let server = thread::spawn(|| serve(master, &IS_UNPLUGGED));
    let (path, exchange) = (slave.name().unwrap(), Exchange::<SikeP434>::new());

    let mut first = open(&path, Timeouts::default()).unwrap();
    assert_fails!(open(&path, Timeouts::default()), Error::InUse);
    exchange.all(&mut first).unwrap();
    drop(first);
    let mut second = open(&path, Timeouts::default()).unwrap();
    exchange.keygen(&mut second).unwrap();

    IS_UNPLUGGED.store(true, Ordering::Relaxed);
    server.join().unwrap();
    assert_fails!(exchange.keygen(&mut second), Error::Unplugged);
}

#[test]
fn a_peer_that_never_reads_is_an_error() {
    let (_master, slave) = TTYPort::pair().unwrap();
    let timeouts = Timeouts { reply: Duration::from_millis(50), ..Timeouts::default() };
    assert_fails!(open(&slave.name().unwrap(), timeouts), Error::NoReply);
}

#[test]
fn a_file_is_no_port() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_fails!(open(file.path().to_str().unwrap(), Timeouts::default()), Error::Io(_));
    assert_eq!(file.as_file().metadata().unwrap().len(), 0);
}
