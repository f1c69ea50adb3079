//! Straight-line code on as many values as it likes, with every load and store spelled out.

/// A 32-bit value that will get a core register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value(pub(super) usize);

/// A place that one instruction reaches without a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Constant(u32),
    /// This many words above the stack pointer.
    Frame(usize),
    Fpu(usize),
    /// Written once and read in the same block. Scheduling chooses its place.
    Temporary(usize),
}

impl Slot {
    /// Whether reading it takes a load, which is slower than a move.
    pub(super) fn is_memory(self) -> bool {
        match self {
            Self::Constant(constant) => constant > 0xffff && !constant > 0xff,
            Self::Frame(_) | Self::Temporary(_) => true,
            Self::Fpu(_) => false,
        }
    }
}

/// A word of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    In(Slot),
    /// This many words after the address in the slot.
    Behind(Slot, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// Names the next of the pointers that the kernel receives in r0, r1 and r2.
    Receive,
    Load(Slot),
    Store(Slot),
    /// The second operand is the pointer.
    LoadBehind(usize),
    StoreBehind(usize),
    /// `umaal`, the only instruction that overwrites values: its first two operands.
    MultiplyAdd,
    /// A mnemonic, and an immediate to follow the operands.
    Compute(&'static str, Option<usize>),
}

#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub(super) action: Action,
    pub(super) operands: Vec<Value>,
    /// How many of the block's phases had begun when it was written.
    pub(super) phases_begun: usize,
}

impl Instruction {
    pub(super) fn reads_memory(&self) -> bool {
        match self.action {
            Action::Load(slot) => slot.is_memory(),
            action => matches!(action, Action::LoadBehind(_)),
        }
    }
}

/// A sum or difference in progress, whose carry is in the flags. No other instruction sets them.
pub(super) struct Chain {
    next: &'static str,
    later: &'static str,
}

impl Chain {
    pub(super) const ADD: Self = Self { next: "adds.w", later: "adcs.w" };
    pub(super) const SUBTRACT: Self = Self { next: "subs.w", later: "sbcs.w" };
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub(super) instructions: Vec<Instruction>,
    pub(super) values: usize,
    pub(super) temporaries: usize,
    /// The comment of each phase.
    pub(super) phases: Vec<String>,
}

impl Block {
    fn push(&mut self, action: Action, operands: &[Value]) {
        let (operands, phases_begun) = (operands.to_vec(), self.phases.len());
        self.instructions.push(Instruction { action, operands, phases_begun });
    }

    /// Opens a phase with a comment.
    pub(super) fn phase(&mut self, text: impl Into<String>) {
        self.phases.push(text.into());
    }

    fn value(&mut self) -> Value {
        self.values += 1;
        Value(self.values - 1)
    }

    /// Appends an instruction whose first operand is a new value.
    pub(super) fn define(&mut self, action: Action, inputs: &[Value]) -> Value {
        let value = self.value();
        self.push(action, &[&[value], inputs].concat());
        value
    }

    pub(super) fn temporary(&mut self) -> Slot {
        self.temporaries += 1;
        Slot::Temporary(self.temporaries - 1)
    }

    pub(super) fn constant(&mut self, constant: u32) -> Value {
        self.load(Word::In(Slot::Constant(constant)))
    }

    /// `count` zeros. After the first, `umull` makes two in a cycle.
    pub(super) fn zeros(&mut self, count: usize) -> Vec<Value> {
        let mut zeros = Vec::new();
        while zeros.len() < count {
            if let Some(&zero) = zeros.first().filter(|_| zeros.len() + 2 <= count) {
                let pair = [self.value(), self.value()];
                self.push(Action::Compute("umull", None), &[pair[0], pair[1], zero, zero]);
                zeros.extend(pair);
            } else {
                zeros.push(self.constant(0));
            }
        }
        zeros
    }

    pub(super) fn load(&mut self, word: Word) -> Value {
        match word {
            Word::In(slot) => self.define(Action::Load(slot), &[]),
            Word::Behind(slot, index) => {
                let pointer = self.load(Word::In(slot));
                self.define(Action::LoadBehind(index), &[pointer])
            }
        }
    }

    pub(super) fn store(&mut self, word: Word, value: Value) {
        match word {
            Word::In(slot) => self.push(Action::Store(slot), &[value]),
            Word::Behind(slot, index) => {
                let pointer = self.load(Word::In(slot));
                self.push(Action::StoreBehind(index), &[value, pointer]);
            }
        }
    }

    /// Stores the address of `word` in `slot`.
    pub(super) fn point(&mut self, slot: Slot, word: Word) {
        let address = match word {
            Word::In(other) => unreachable!(
                "only a word behind a pointer has an address, and {other:?} is not one"
            ),
            Word::Behind(base, 0) => self.load(Word::In(base)),
            Word::Behind(base, index) => {
                let base = self.load(Word::In(base));
                self.define(Action::Compute("addw", Some(4 * index)), &[base])
            }
        };
        self.store(Word::In(slot), address);
    }

    /// high:low = a·b + low + high, which cannot overflow.
    pub(super) fn multiply_add(&mut self, low: Value, high: Value, a: Value, b: Value) {
        self.push(Action::MultiplyAdd, &[low, high, a, b]);
    }

    /// The next word of a chain.
    pub(super) fn step(&mut self, chain: &mut Chain, a: Value, b: Value) -> Value {
        let mnemonic = std::mem::replace(&mut chain.next, chain.later);
        self.define(Action::Compute(mnemonic, None), &[a, b])
    }
}
