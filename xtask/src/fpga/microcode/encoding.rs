//! The bits of both instruction sets, as hw/rtl/core/isa_pkg.sv reads them.

pub(super) const CONSTANT_BYTES: usize = 4096;
pub(super) const SCRATCH_REGISTERS: u8 = 128;
pub(super) const SLOTS: u8 = 64;
pub(super) const WINDOWS: usize = 13;

/// Four registers, for a point or a curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot(pub(super) u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Multiply,
    Add,
    Subtract,
    Select,
    ReadByte,
    WriteByte,
    RequireZero,
    RequireNonzero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Register {
    Scratch(u8),
    /// A register of the slot that the call puts in this window.
    Window {
        window: u8,
        offset: u8,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Microinstruction {
    pub(super) operation: Operation,
    pub(super) result: Register,
    pub(super) operands: [Register; 2],
    /// Idle cycles before the next one.
    pub(super) pause: u8,
}

/// An instruction of the controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Stop,
    Jump(usize),
    LowerWindows([Slot; 5]),
    UpperWindows([Slot; 5]),
    /// Repeats the next call. Its choice is each bit at the pointer in turn, if `by_bits`.
    Repeat {
        count: usize,
        by_bits: bool,
    },
    /// Without `by_bits`, the choice says whether the ciphertext is rejected.
    Call {
        block: usize,
        windows: [Slot; 3],
    },
    /// Waits for the last call, then sets the pointer, which moves a byte for each repetition.
    Point {
        address: usize,
        stride: usize,
        descending: bool,
    },
    Bytes {
        operation: ByteOperation,
        target: usize,
        length: usize,
    },
    StartHash,
    Pad,
}

/// What happens to each byte x from the pointer, and y from the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ByteOperation {
    /// Hashes x.
    Absorb = 7,
    /// y = x ⊕ the next byte of the hash.
    Squeeze,
    /// Rejects the ciphertext unless x = y.
    Compare,
    /// y = x if the ciphertext is rejected.
    Substitute,
}

/// Joins (value, width) pairs, the first highest.
fn pack(fields: &[(usize, u32)]) -> u64 {
    fields.iter().fold(0, |word, &(value, width)| {
        assert!((value as u64) >> width == 0, "{value} does not fit in {width} bits");
        word << width | value as u64
    })
}

impl Microinstruction {
    pub(super) fn encode(self, last: bool) -> u64 {
        let [result, a, b] =
            [self.result, self.operands[0], self.operands[1]].map(|register| match register {
                Register::Scratch(number) => (usize::from(number), 8),
                Register::Window { window, offset } => (usize::from(128 | window << 2 | offset), 8),
            });
        pack(&[
            (last.into(), 1),
            (self.pause.into(), 8),
            (self.operation as usize, 3),
            result,
            a,
            b,
        ])
    }
}

impl Command {
    pub(super) fn encode(self) -> u64 {
        let slots = |slots: &[Slot]| {
            pack(&slots.iter().rev().map(|slot| (slot.0.into(), 6)).collect::<Vec<_>>())
        };
        let (code, argument) = match self {
            Self::Stop => (0, 0),
            Self::Jump(address) => (1, pack(&[(address, 15)])),
            Self::LowerWindows(windows) => (2, slots(&windows)),
            Self::UpperWindows(windows) => (3, slots(&windows)),
            Self::Repeat { count, by_bits } => (4, pack(&[(by_bits.into(), 1), (count - 1, 10)])),
            Self::Call { block, windows } => (5, pack(&[(block, 14)]) << 18 | slots(&windows)),
            Self::Point { address, stride, descending } => {
                (6, pack(&[(descending.into(), 1), (stride, 7), (address, 13)]))
            }
            Self::Bytes { operation, target, length } => {
                (operation as u64, pack(&[(length - 1, 10), (target, 13)]))
            }
            Self::StartHash => (11, 0),
            Self::Pad => (12, 0),
        };
        code << 32 | argument
    }
}
