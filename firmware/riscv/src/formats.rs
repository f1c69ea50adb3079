//! The formats of the custom instructions, from `sike-microcode`.

// The compiler has already packed the descriptors of windows.
#![expect(dead_code)]

/// Some bits of a word.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    position: u32,
    width: u32,
}

impl Field {
    pub(crate) const fn largest(self) -> u32 {
        (1 << self.width) - 1
    }

    /// A word with this value, which must fit, in the field.
    pub(crate) const fn with(self, value: u32) -> u32 {
        value << self.position
    }

    /// A word with as many of the value's lowest bits as fit in the field.
    pub(crate) const fn with_lowest(self, value: u32) -> u32 {
        self.with(value & self.largest())
    }

    pub(crate) const fn of(self, word: u32) -> u32 {
        word >> self.position & self.largest()
    }
}

include!(concat!(env!("OUT_DIR"), "/formats.rs"));
