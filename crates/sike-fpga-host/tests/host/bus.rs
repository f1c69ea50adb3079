//! Faults at the level of registers.

use crate::{Exchange, assert_fails, compute, counting};
use sike_device::{Server, registers::*};
use sike_fpga_host::{Device, Error, Timeouts, Transport};
use sike_kem::{Ciphertext, Kem, ParameterSet, Seed, SikeP434, SikeP503, for_each_set};
use std::{cell::RefCell, rc::Rc, time::Duration};

/// Runs before each access to a word, with that access's number and address. It may give what a
/// read returns instead, which also drops a write.
type Fault = Box<dyn FnMut(usize, u16, &mut Server) -> Option<u32>>;

#[derive(Default)]
struct State {
    server: Server,
    fault: Option<Fault>,
    accesses: usize,
    writes: Vec<(u16, u32)>,
}

#[derive(Clone, Default)]
struct Bus(Rc<RefCell<State>>);

impl Bus {
    fn inject(&self, fault: impl FnMut(usize, u16, &mut Server) -> Option<u32> + 'static) -> &Self {
        let mut state = self.0.borrow_mut();
        state.fault = Some(Box::new(fault));
        state.accesses = 0;
        self
    }

    fn pin(&self, pinned: u16, value: u32) -> &Self {
        self.inject(move |_, address, _| (address == pinned).then_some(value))
    }

    fn repair(&self) {
        self.inject(|_, _, _| None);
    }

    fn open(&self) -> Result<Device<Self>, Error> {
        Device::new(self.clone(), Timeouts::default())
    }

    fn is_wiped(&self) -> bool {
        let server = &self.0.borrow().server;
        server.read(STATUS) == IDLE && (0x400..0x1000).all(|address| server.read(address) == 0)
    }

    fn is_unwritten(&self) -> bool {
        self.0.borrow().writes.is_empty()
    }
}

impl State {
    fn fault(&mut self, address: u16) -> Option<u32> {
        self.accesses += 1;
        self.fault.as_mut()?(self.accesses - 1, address, &mut self.server)
    }
}

impl Transport for Bus {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        let mut state = self.0.borrow_mut();
        for (word, address) in words.iter_mut().zip((address..).step_by(4)) {
            *word = state.fault(address).unwrap_or(state.server.read(address));
        }
        // Computing after the read lets the host see the device busy once.
        compute(&mut state.server);
        Ok(())
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        let mut state = self.0.borrow_mut();
        for (&word, address) in words.iter().zip((address..).step_by(4)) {
            state.writes.push((address, word));
            if state.fault(address).is_none() {
                state.server.write(address, word);
            }
        }
        Ok(())
    }
}

#[test]
fn every_final_set_gives_the_bytes_of_software() {
    let bus = Bus::default();
    let device = &mut bus.open().unwrap();
    assert_eq!(device.cycles(), None);
    let mut served = Vec::new();
    for_each_set!(S => {
        if device.supports::<S>() {
            Exchange::<S>::new().all(device).unwrap();
            assert_eq!(device.cycles(), Some(1000));
            assert!(bus.is_wiped());
            served.push(S::NAME);
        }
    });
    assert_eq!(served, SET_NAMES);
}

#[test]
fn a_damaged_ciphertext_gives_the_rejection_secret_of_software() {
    let Exchange { key, ciphertext, shared, .. } = Exchange::<SikeP434>::new();
    let mut device = Bus::default().open().unwrap();
    for position in [0, 345] {
        let mut bytes = *ciphertext.as_bytes();
        bytes[position] ^= 1;
        let damaged = Ciphertext::new(bytes);
        let rejected = device.decapsulate(&key, &damaged).unwrap();
        assert!(rejected == key.decapsulate(&damaged) && rejected != shared);
    }
}

#[test]
fn other_devices_are_never_written() {
    let bus = Bus::default();
    assert_fails!(bus.pin(IDENTITY, 7).open(), Error::WrongIdentity { found: 7 });
    assert_eq!(bus.0.borrow().accesses, 1);
    assert_fails!(bus.pin(VERSION, 2).open(), Error::WrongVersion { found: 2 });
    assert_fails!(bus.inject(|_, _, _| Some(u32::MAX)).open(), Error::Unplugged);

    bus.repair();
    let device = &mut bus.open().unwrap();
    bus.pin(IDENTITY, 0);
    assert_fails!(Exchange::<SikeP434>::new().keygen(device), Error::WrongIdentity { found: 0 });
    assert!(bus.is_unwritten());
}

#[test]
fn a_missing_set_is_an_error_and_no_fall_back() {
    let bus = Bus::default();
    let device = &mut bus.pin(SETS, 0b1101).open().unwrap();
    assert!(device.supports::<SikeP434>() && !device.supports::<SikeP503>());
    assert_fails!(Exchange::<SikeP503>::new().decaps(device), Error::UnsupportedSet("SIKEp503"));
    bus.pin(SETS, 0xff);
    let mut refused = 0;
    for_each_set!(S => {
        if !SET_NAMES.contains(&S::NAME) {
            let result = Kem::<S>::key_from_seed(device, &Seed::new(counting()));
            assert!(matches!(result, Err(Error::UnsupportedSet(name)) if name == S::NAME));
            refused += 1;
        }
    });
    assert!(refused > 0);
    assert!(bus.is_unwritten());
}

#[test]
fn a_core_with_blank_roms_is_named() {
    let bus = Bus::default();
    let device = &mut bus.open().unwrap();
    assert!(bus.pin(SETS, 0).open().unwrap_err().to_string().contains("without the ROM files"));
    assert_fails!(Exchange::<SikeP434>::new().keygen(device), Error::NoSets);
    assert!(bus.is_unwritten());
}

#[test]
fn an_unknown_engine_serves() {
    let device = &mut Bus::default().pin(ENGINE, 9).open().unwrap();
    Exchange::<SikeP434>::new().keygen(device).unwrap();
    assert_eq!(device.engine(), "engine 9");
}

#[test]
fn a_wrong_answer_is_not_replaced_by_software() {
    let Exchange { key, message, ciphertext, shared } = Exchange::<SikeP434>::new();
    let bus = Bus::default();
    let mut device = bus.pin(SHARED_SECRET, 0x0403_0201).open().unwrap();
    let mut wrong = *shared.as_bytes();
    wrong[..4].copy_from_slice(&[1, 2, 3, 4]);
    assert_ne!(&wrong, shared.as_bytes());
    assert_eq!(device.decapsulate(&key, &ciphertext).unwrap().as_bytes(), &wrong);
    let (_, sent) = device.encapsulate_message(key.public_key(), &message).unwrap();
    assert_eq!(sent.as_bytes(), &wrong);

    bus.pin(PUBLIC_KEY, 1);
    assert_fails!(device.key_from_seed(key.seed()), Error::InvalidPublicKey(_));
    assert_eq!(device.cycles(), None);
}

/// Injects `fault(n)` for each access n of an encapsulation, and returns the errors.
fn sweep<F>(fault: impl Fn(usize) -> F) -> Vec<Error>
where
    F: FnMut(usize, u16, &mut Server) -> Option<u32> + 'static,
{
    let (bus, exchange) = (Bus::default(), Exchange::<SikeP434>::new());
    let device = &mut bus.open().unwrap();
    bus.repair();
    exchange.encaps(device).unwrap();
    let accesses = bus.0.borrow().accesses;
    let errors = (0..accesses).filter_map(|start| {
        bus.inject(fault(start));
        exchange.encaps(device).err()
    });
    let errors: Vec<Error> = errors.collect();
    bus.repair();
    exchange.all(device).unwrap();
    assert!(errors.len() > 80, "only {} of {accesses} faults were noticed", errors.len());
    errors
}

#[test]
fn a_reset_at_any_moment_gives_no_wrong_result() {
    let errors = sweep(|start| {
        move |now, _, server: &mut Server| {
            if now == start {
                *server = Server::default();
            }
            None
        }
    });
    assert!(errors.iter().all(|error| matches!(error, Error::Interrupted)), "{errors:?}");
}

#[test]
fn a_second_user_at_any_moment_gives_no_wrong_result() {
    let errors = sweep(|start| {
        move |now, _, server: &mut Server| {
            if now == start {
                server.write(TOKEN, 2);
                server.write(COMMAND, Operation::Clear.command(0));
                server.write(PUBLIC_KEY, 1);
            }
            None
        }
    });
    assert!(errors.iter().all(|error| matches!(error, Error::Interrupted)), "{errors:?}");
}

#[test]
fn unplugging_at_any_moment_gives_no_wrong_result() {
    let errors = sweep(|start| move |now, _, _: &mut Server| (now >= start).then_some(u32::MAX));
    assert!(errors.iter().all(|error| matches!(error, Error::Unplugged)), "{errors:?}");
}

#[test]
fn one_failed_read_of_an_output_gives_no_wrong_result() {
    let errors = sweep(|start| {
        move |now, address, server: &mut Server| {
            let is_output = address >= SHARED_SECRET && server.read(STATUS) == DONE;
            (now == start && is_output).then_some(u32::MAX)
        }
    });
    assert!(errors.iter().all(|error| matches!(error, Error::Inconsistent)), "{errors:?}");
}

#[test]
fn a_bad_end_is_an_error_and_the_device_is_wiped() {
    let (bus, exchange) = (Bus::default(), Exchange::<SikeP434>::new());
    let timeouts = Timeouts { command: Duration::from_millis(50), ..Timeouts::default() };
    let mut device = Device::new(bus.clone(), timeouts).unwrap();
    let mut end_with = |status| {
        bus.inject(move |_, address, server| {
            (address == STATUS && server.read(STATUS) != IDLE).then_some(status)
        });
        let result = exchange.decaps(&mut device);
        assert!(bus.is_wiped());
        result
    };
    assert_fails!(end_with(BUSY), Error::TimedOut);
    assert_fails!(end_with(REFUSED), Error::Refused);
    assert_fails!(end_with(IDLE), Error::Interrupted);
    assert_fails!(end_with(BUSY | DONE), Error::Inconsistent);
}

/// Does not reply to the first operation's command, nor to some requests after it.
struct Silent {
    bus: Bus,
    unanswered: usize,
}

impl Silent {
    fn reply(&mut self) -> Result<(), Error> {
        let has_started = self.bus.0.borrow().writes.contains(&(COMMAND, 1));
        if has_started && self.unanswered > 0 {
            self.unanswered -= 1;
            return Err(Error::NoReply);
        }
        Ok(())
    }
}

impl Transport for Silent {
    fn read(&mut self, address: u16, words: &mut [u32]) -> Result<(), Error> {
        self.bus.read(address, words).and_then(|()| self.reply())
    }

    fn write(&mut self, address: u16, words: &[u32]) -> Result<(), Error> {
        self.bus.write(address, words).and_then(|()| self.reply())
    }
}

#[test]
fn silence_is_waited_out_except_from_the_co_processor() {
    let keygen_on = |engine| {
        let silent = Silent { bus: Bus::default().pin(ENGINE, engine).clone(), unanswered: 3 };
        Exchange::<SikeP434>::new().keygen(&mut Device::new(silent, Timeouts::default())?)
    };
    keygen_on(ENGINE_FIRMWARE).unwrap();
    assert_fails!(keygen_on(ENGINE_RTL), Error::NoReply);
}

#[test]
fn the_leftovers_of_a_killed_host_are_cleared() {
    let bus = Bus::default();
    bus.0.borrow_mut().server.write(COMMAND, Operation::KeyGen.command(0));
    let device = &mut bus.open().unwrap();
    assert_eq!(bus.0.borrow().server.read(STATUS), DONE);
    Exchange::<SikeP434>::new().keygen(device).unwrap();
}
