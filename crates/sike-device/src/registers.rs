//! The register map: byte addresses of little-endian 32-bit words, and the values in them.

use sike_kem::ParameterSet;

/// The size of a register, in bytes.
pub const WORD_BYTES: usize = 4;
/// The size of the whole map, in bytes.
pub const WINDOW_BYTES: usize = 0x1000;

/// Reads as [`SIKE`].
pub const IDENTITY: u16 = 0x000;
/// The version of the map; this one is [`MAP_VERSION`].
pub const VERSION: u16 = 0x004;
/// Bit n tells whether the device has the set with [`set_number`] n.
pub const SETS: u16 = 0x008;
/// What computes: [`ENGINE_RTL`], one of its neighbours here, or something newer.
pub const ENGINE: u16 = 0x00c;
/// [`IDLE`], [`BUSY`], [`DONE`] or [`REFUSED`].
pub const STATUS: u16 = 0x010;
/// Takes the word of [`Operation::command`].
pub const COMMAND: u16 = 0x014;
/// The cycles of the last KeyGen, Encaps or Decaps.
pub const CYCLES: u16 = 0x018;
/// Keeps what the host writes, until a reset.
pub const TOKEN: u16 = 0x01c;

/// The buffer for s; write-only.
pub const REJECTION_SECRET: u16 = 0x400;
/// The buffer for k; write-only.
pub const SCALAR: u16 = 0x440;
/// The buffer for m; write-only.
pub const MESSAGE: u16 = 0x480;
/// The buffer for the shared secret; readable while [`DONE`].
pub const SHARED_SECRET: u16 = 0x7c0;
/// The buffer for the public key.
pub const PUBLIC_KEY: u16 = 0x800;
/// The buffer for the ciphertext.
pub const CIPHERTEXT: u16 = 0xc00;

/// The value of [`IDENTITY`].
pub const SIKE: u32 = u32::from_le_bytes(*b"SIKE");
/// The value of [`VERSION`].
pub const MAP_VERSION: u32 = 1;

/// The co-processor with the unconventional-radix multiplier.
pub const ENGINE_RTL: u32 = 1;
/// Firmware on a microcontroller.
pub const ENGINE_FIRMWARE: u32 = 2;
/// The co-processor with the systolic multipliers, for one set.
pub const ENGINE_SYSTOLIC: u32 = 3;
/// The unconventional-radix arithmetic under firmware on a RISC-V core.
pub const ENGINE_RISCV: u32 = 4;

/// The device takes inputs and an operation.
pub const IDLE: u32 = 0;
/// The device computes or wipes.
pub const BUSY: u32 = 1;
/// The outputs can be read, until [`Operation::Clear`].
pub const DONE: u32 = 2;
/// The device did not take the command, and waits for [`Operation::Clear`].
pub const REFUSED: u32 = 4;

/// What a command asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// From k to the public key.
    KeyGen = 1,
    /// From m and the public key to the ciphertext and the shared secret.
    Encaps = 2,
    /// From s, k, the public key and the ciphertext to the shared secret.
    Decaps = 3,
    /// Aborts, and wipes every buffer.
    Clear = 4,
}

const SET_SHIFT: u32 = 4;

impl Operation {
    /// The word that starts this operation on the set with this [`set_number`].
    pub const fn command(self, set_number: u32) -> u32 {
        set_number << SET_SHIFT | self as u32
    }

    /// The operation and the set number of a command.
    pub(crate) fn from_command(command: u32) -> Option<(Self, u32)> {
        let set_number = command >> SET_SHIFT;
        [Self::KeyGen, Self::Encaps, Self::Decaps, Self::Clear]
            .into_iter()
            .find(|operation| operation.command(set_number) == command)
            .map(|operation| (operation, set_number))
    }
}

/// Runs a block once for each set that devices have, with an alias of the set.
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_device_set {
    ($alias:ident => $body:block) => {
        ::sike_kem::with_sets!($crate::for_each_device_set! { @rows $alias $body })
    };
    (@rows $alias:ident $body:block
        $($set:ident $name:ident $scheme:ident $device:tt $columns:tt;)+
    ) => {{$(
        $crate::for_each_device_set!(@row $alias $body $set $device);
    )+}};
    (@row $alias:ident $body:block $set:ident []) => {};
    (@row $alias:ident $body:block $set:ident [$number:literal]) => {{
        type $alias = ::sike_kem::$set;
        $body;
    }};
}

macro_rules! names_by_number {
    ($($set:ident $name:ident $scheme:ident [$($number:literal)?] $columns:tt;)+) => {{
        let mut names = [""; [$($($number,)?)+].len()];
        $($(
            assert!(names[$number].is_empty(), "two sets have the same number");
            names[$number] = sike_kem::$set::NAME;
        )?)+
        names
    }};
}

/// The names of the sets, by number.
pub const SET_NAMES: &[&str] = &sike_kem::with_sets!(names_by_number! {});

/// The number of a set in [`SETS`] and in commands. The sets of round 1 have none.
pub fn set_number<S: ParameterSet>() -> Option<u32> {
    (0..).zip(SET_NAMES).find_map(|(number, &name)| (name == S::NAME).then_some(number))
}
