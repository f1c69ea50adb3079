//! Registers, the stack frame and memory operands.

use crate::{Modulus, Routine};
use std::collections::BTreeSet;

pub(super) type Register = &'static str;

/// Scratch registers for the halves of a product. `mulx` takes its multiplier from rdx.
pub(super) const LOW: Register = "rax";
pub(super) const HIGH: Register = "r8";

const POINTERS: [Register; 3] = ["rdi", "rsi", "rcx"];
/// The rest, with those that cost a save last.
const POOL: [Register; 9] = ["r9", "r10", "r11", "r12", "r13", "r14", "r15", "rbx", "rbp"];
/// `asm!` cannot list these, so the block saves them itself.
const RESERVED: [Register; 2] = ["rbx", "rbp"];

/// A kernel's argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pointer {
    Result,
    A,
    B,
}

/// A 64-bit word in memory, by its index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Argument(Pointer, usize),
    Stack(usize),
}

/// Emits one instruction, with `format!` syntax.
macro_rules! emit {
    ($asm:expr, $($text:tt)*) => {{
        let instruction = format!($($text)*);
        $asm.instructions.push(instruction);
    }};
}
pub(super) use emit;

/// One kernel under construction.
pub(super) struct Assembler<'a> {
    pub(super) modulus: &'a Modulus,
    pub(super) instructions: Vec<String>,
    /// The non-zero words of p + 1, once `begin_products` has stored them.
    pub(super) successor: Vec<Word>,
    /// An operand that holds zero, likewise.
    pub(super) zero: String,
    free: Vec<Register>,
    touched: BTreeSet<Register>,
    frame_words: usize,
    /// Where the pointers are, when their registers hold limbs.
    parked: Option<Vec<Word>>,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(modulus: &'a Modulus) -> Self {
        Self {
            modulus,
            instructions: Vec::new(),
            successor: Vec::new(),
            zero: String::new(),
            free: POOL.into_iter().rev().collect(),
            touched: BTreeSet::from([LOW, HIGH, "rdx"]),
            frame_words: 0,
            parked: None,
        }
    }

    pub(super) fn take(&mut self) -> Register {
        let register = self.free.pop().expect("rows are cut to fit the registers");
        self.touched.insert(register);
        register
    }

    pub(super) fn try_take(&mut self) -> Option<Register> {
        (!self.free.is_empty()).then(|| self.take())
    }

    pub(super) fn release(&mut self, register: Register) {
        self.free.push(register);
    }

    pub(super) fn allocate(&mut self, words: usize) -> Vec<Word> {
        self.frame_words += words;
        (self.frame_words - words..self.frame_words).map(Word::Stack).collect()
    }

    pub(super) fn words(&self, pointer: Pointer, parts: usize) -> Vec<Word> {
        (0..parts * self.modulus.limbs()).map(|i| Word::Argument(pointer, i)).collect()
    }

    pub(super) fn halves(&self, pointer: Pointer) -> [Vec<Word>; 2] {
        let mut real = self.words(pointer, 2);
        let imaginary = real.split_off(self.modulus.limbs());
        [real, imaginary]
    }

    /// The operand for `word`. A parked pointer is first reloaded into `scratch`.
    pub(super) fn address(&mut self, word: Word, scratch: Register) -> String {
        match (word, &self.parked) {
            (Word::Argument(pointer, index), Some(slots)) => {
                emit!(self, "mov {scratch}, {}", self.at(slots[pointer as usize]));
                format!("[{scratch}+{}]", 8 * index)
            }
            _ => self.at(word),
        }
    }

    /// The operand for a word that needs no reload.
    pub(super) fn at(&self, word: Word) -> String {
        match word {
            Word::Stack(index) => format!("[rsp+{}]", 8 * index),
            Word::Argument(pointer, index) => {
                assert!(self.parked.is_none(), "the pointer is parked");
                format!("[{}+{}]", POINTERS[pointer as usize], 8 * index)
            }
        }
    }

    pub(super) fn load(&mut self, register: Register, word: Word) {
        let source = self.address(word, register);
        emit!(self, "mov {register}, {source}");
    }

    /// Stores `register`, which must not be [`LOW`] while the pointers are parked.
    pub(super) fn store(&mut self, word: Word, register: Register) {
        let target = self.address(word, LOW);
        emit!(self, "mov {target}, {register}");
    }

    fn needs_pointer_registers(&self) -> bool {
        self.modulus.limbs() + 1 > POOL.len()
    }

    /// `words` where `mulx` can address them: copied to the stack if the pointers will be parked.
    pub(super) fn columns(&mut self, words: &[Word]) -> Vec<Word> {
        if !self.needs_pointer_registers() {
            return words.to_vec();
        }
        let copy = self.allocate(words.len());
        for (&to, &from) in copy.iter().zip(words) {
            self.load(LOW, from);
            self.store(to, LOW);
        }
        copy
    }

    /// Sets up what rows need. Constants go on the stack, so that kernels have no relocations.
    pub(super) fn begin_products(&mut self) {
        let successor = self.modulus.constant(1, 1).split_off(self.modulus.zero_bits() / 64);
        self.successor = self.allocate(successor.len());
        for (word, value) in self.successor.clone().into_iter().zip(successor) {
            emit!(self, "mov {LOW}, {value:#x}");
            self.store(word, LOW);
        }
        if self.needs_pointer_registers() {
            let slots = self.allocate(POINTERS.len());
            for (&slot, register) in slots.iter().zip(POINTERS) {
                self.store(slot, register);
                self.release(register);
            }
            self.parked = Some(slots);
        }
        self.zero = if self.free.len() > self.modulus.limbs() + 1 {
            self.take().to_owned()
        } else {
            let slot = self.allocate(1)[0];
            format!("qword ptr {}", self.at(slot))
        };
        emit!(self, "mov {}, 0", self.zero);
    }

    pub(super) fn finish(self) -> Routine {
        let (saved, listed): (Vec<Register>, Vec<Register>) = self
            .touched
            .iter()
            .filter(|register| !POINTERS.contains(register))
            .partition(|register| RESERVED.contains(register));
        let frame = (self.frame_words > 0).then_some(8 * self.frame_words);
        assert!(frame < Some(4096), "a larger frame could skip a guard page");
        let instructions = (saved.iter().map(|register| format!("push {register}")))
            .chain(frame.map(|bytes| format!("sub rsp, {bytes}")))
            .chain(self.instructions)
            .chain(frame.map(|bytes| format!("add rsp, {bytes}")))
            .chain(saved.iter().rev().map(|register| format!("pop {register}")))
            .collect();
        let clobbers = listed.into_iter().map(str::to_owned).collect();
        Routine { instructions, pointers: POINTERS, clobbers }
    }
}
