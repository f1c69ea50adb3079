//! The mapping behind the PCIe routes, on a temporary file.

use crate::{Exchange, assert_fails};
use sike_device::registers::*;
use sike_fpga_host::{Address, Device, Error, Timeouts};
use sike_kem::SikeP434;
use std::{fs, path::Path};
use tempfile::NamedTempFile;

fn window(first_words: &[u32], length: usize) -> NamedTempFile {
    let mut bytes: Vec<u8> = first_words.iter().flat_map(|word| word.to_le_bytes()).collect();
    bytes.resize(length, 0);
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn open(path: impl AsRef<Path>) -> Result<Device, Error> {
    let address: Address = format!("xdma:{}", path.as_ref().display()).parse().unwrap();
    address.open(Timeouts::default())
}

#[test]
fn reads_and_writes_reach_their_addresses() {
    let (file, exchange) = (window(&[SIKE, 1, 1, 1], 4096), Exchange::<SikeP434>::new());
    // A file never leaves the idle state.
    assert_fails!(exchange.encaps(&mut open(&file).unwrap()), Error::Interrupted);
    let bytes = fs::read(&file).unwrap();
    assert_eq!(&bytes[0x800..][..330], exchange.key.public_key().as_ref());
    assert_eq!(bytes[0x480..][..16], exchange.message);
    assert_eq!(bytes[0x14..0x18], [4, 0, 0, 0]);
}

#[test]
fn a_second_handle_waits_its_turn() {
    let file = window(&[SIKE, 1, 1, 1], 4096);
    let first = open(&file).unwrap();
    assert_fails!(open(&file), Error::InUse);
    drop(first);
    open(&file).unwrap();
}

#[test]
fn other_files_are_refused_and_unchanged() {
    let other = window(&[0x1234], 4096);
    let before = fs::read(&other).unwrap();
    assert_fails!(open(&other), Error::WrongIdentity { found: 0x1234 });
    assert_eq!(fs::read(&other).unwrap(), before);
    assert_fails!(open(window(&[u32::MAX; 1024], 4096)), Error::Unplugged);
    assert!(open(window(&[], 0)).unwrap_err().to_string().contains("too small"));
    assert!(open(other.path().join("absent")).unwrap_err().to_string().contains("absent"));
}
