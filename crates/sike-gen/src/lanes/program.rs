//! Straight-line vector code on values that have no registers yet, each with its range.
//!
//! An instruction is placed when a store or [`Program::place`] first needs its result. So whole
//! numbers can be written one after the other, and still be computed digit by digit.

use super::range::Range;
use std::fmt;

/// The pointer to the results.
pub(super) const RESULTS: &str = "rdi";
/// The pointers to the operands.
pub(super) const OPERANDS: [&str; 8] = ["rsi", "rcx", "r8", "r9", "r10", "r11", "r12", "r13"];
/// The pointers that a subroutine takes. A kernel has read those operands before its first call.
pub(super) const ARGUMENTS: [&str; 4] = ["r10", "r11", "r12", "r13"];
/// The pointer to the constants.
pub(super) const CONSTANTS: &str = "rdx";
/// The pointer into the scratch memory. Kernels use what lies above it, and subroutines the rest.
pub(super) const FRAME: &str = "rax";

/// A set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vectors {
    Avx2,
    Avx512,
}

impl Vectors {
    pub(super) fn bytes(self) -> usize {
        if self == Self::Avx2 { 32 } else { 64 }
    }

    /// The size of a constant in memory. Only AVX-512 can broadcast an operand.
    pub(super) fn constant_bytes(self) -> usize {
        if self == Self::Avx2 { 32 } else { 8 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) base: &'static str,
    pub(super) offset: isize,
}

impl Address {
    pub(super) fn of(base: &'static str) -> Self {
        Self { base, offset: 0 }
    }

    pub(super) fn after(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes as isize, ..self }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => write!(f, "[{}]", self.base),
            offset => write!(f, "[{}{offset:+}]", self.base),
        }
    }
}

/// A vector, with the range of the integer that each of its lanes stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) node: usize,
    /// How much of the vector counts. A constant has 0, and suits any width.
    pub(super) bytes: usize,
    pub(super) range: Range,
}

/// Which operands of an instruction may be in memory, and which one it overwrites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operands {
    /// The last may be in memory.
    Ordered,
    /// Either may be.
    Commuting,
    /// Neither may be.
    Registers,
    /// As `Ordered`, and the last keeps its own width.
    Insert,
    /// One register, which is wider than the result.
    Extract,
    /// Two factors and an addend, any one of which it overwrites.
    Fused,
    /// Two factors, and an addend that it overwrites.
    Accumulating,
}

#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub(super) mnemonic: &'static str,
    pub(super) operands: Operands,
    pub(super) inputs: Vec<Value>,
    pub(super) immediate: Option<usize>,
}

/// Where a value comes from.
#[derive(Debug)]
pub(super) struct Node {
    pub(super) bytes: usize,
    /// Memory that holds it from now on.
    pub(super) home: Option<Address>,
    /// The instruction, until that is placed.
    pending: Option<Instruction>,
}

#[derive(Debug)]
pub(super) enum Step {
    Comment(String),
    Compute(usize, Instruction),
    /// Stores the value, or only the 16 bytes with this index.
    Store(Value, Address, Option<usize>),
    /// Calls a subroutine with these pointers. It may change every vector register.
    Call(&'static str, Vec<Address>),
}

#[derive(Debug)]
pub(super) struct Program {
    pub(super) vectors: Vectors,
    pub(super) nodes: Vec<Node>,
    pub(super) steps: Vec<Step>,
    /// The table that all kernels of a prime share.
    pub(super) constants: Vec<u64>,
    /// The index in that table, and the node, of each constant that this program has used.
    used_constants: Vec<(usize, usize)>,
    pub(super) is_subroutine: bool,
    pub(super) frame_bytes: usize,
    /// The first reason why the code could give a wrong result.
    pub(super) fault: Option<&'static str>,
}

impl Program {
    pub(super) fn new(vectors: Vectors, constants: Vec<u64>, is_subroutine: bool) -> Self {
        let (nodes, steps, used_constants) = (Vec::new(), Vec::new(), Vec::new());
        let (frame_bytes, fault) = (0, None);
        Self { vectors, nodes, steps, constants, used_constants, is_subroutine, frame_bytes, fault }
    }

    /// Records a fault unless `range` is within `allowed`. What it returns cannot grow for ever.
    pub(super) fn require(&mut self, range: Range, allowed: Range, fault: &'static str) -> Range {
        if allowed.contains(&range) {
            return range;
        }
        self.fault.get_or_insert(fault);
        Range::exactly(0)
    }

    fn node(&mut self, node: Node, range: Range) -> Value {
        let value = Value { node: self.nodes.len(), bytes: node.bytes, range };
        self.nodes.push(node);
        value
    }

    /// What is at `address`, which nothing overwrites afterwards.
    pub(super) fn load(&mut self, address: Address, bytes: usize, range: Range) -> Value {
        self.node(Node { bytes, home: Some(address), pending: None }, range)
    }

    /// `word` in every lane, where it stands for `integer`.
    pub(super) fn constant(&mut self, word: u64, integer: i128) -> Value {
        let index = self.constants.iter().position(|&known| known == word).unwrap_or_else(|| {
            self.constants.push(word);
            self.constants.len() - 1
        });
        let range = Range::exactly(integer);
        if let Some(&(_, node)) = self.used_constants.iter().find(|(used, _)| *used == index) {
            return Value { node, bytes: 0, range };
        }
        self.used_constants.push((index, self.nodes.len()));
        self.load(Address::of(CONSTANTS).after(index * self.vectors.constant_bytes()), 0, range)
    }

    /// An instruction that is as wide as its widest input.
    pub(super) fn compute(
        &mut self,
        (mnemonic, operands): (&'static str, Operands),
        inputs: &[Value],
        immediate: Option<usize>,
        range: Range,
    ) -> Value {
        let bytes = inputs.iter().map(|input| input.bytes).max().filter(|&bytes| bytes > 0);
        let instruction = Instruction { mnemonic, operands, inputs: inputs.to_vec(), immediate };
        self.pending(bytes.unwrap_or(self.vectors.bytes()), instruction, range)
    }

    fn pending(&mut self, bytes: usize, instruction: Instruction, range: Range) -> Value {
        self.node(Node { bytes, home: None, pending: Some(instruction) }, range)
    }

    /// In each 16 bytes, lane `i` of `a` and then lane `j` of `b`.
    pub(super) fn mix(&mut self, (a, i): (Value, usize), (b, j): (Value, usize)) -> Value {
        let lanes = a.bytes.max(b.bytes) / 8;
        let choices = (i | j << 1) * 0x55 % (1 << lanes);
        self.compute(("vshufpd", Operands::Ordered), &[a, b], Some(choices), a.range.hull(&b.range))
    }

    /// Vectors of one width, side by side.
    pub(super) fn join(&mut self, parts: &[Value]) -> Value {
        let bytes = parts.len() * parts[0].bytes;
        let mnemonic = match (self.vectors, parts[0].bytes) {
            (Vectors::Avx2, _) => "vinsertf128",
            (Vectors::Avx512, 16) => "vinserti32x4",
            (Vectors::Avx512, _) => "vinserti64x4",
        };
        (1..parts.len()).fold(parts[0], |joined, index| {
            let (inputs, immediate) = (vec![joined, parts[index]], Some(index));
            let insert = Instruction { mnemonic, operands: Operands::Insert, inputs, immediate };
            self.pending(bytes, insert, joined.range.hull(&parts[index].range))
        })
    }

    /// The lower and the upper half.
    pub(super) fn halves(&mut self, value: Value) -> [Value; 2] {
        let bytes = value.bytes / 2;
        let extract = Instruction {
            mnemonic: self.extract_mnemonic(bytes),
            operands: Operands::Extract,
            inputs: vec![value],
            immediate: Some(1),
        };
        [Value { bytes, ..value }, self.pending(bytes, extract, value.range)]
    }

    pub(super) fn extract_mnemonic(&self, bytes: usize) -> &'static str {
        match (self.vectors, bytes) {
            (Vectors::Avx2, _) => "vextractf128",
            (Vectors::Avx512, 16) => "vextracti32x4",
            (Vectors::Avx512, _) => "vextracti64x4",
        }
    }

    /// Computes `value` here, unless that has happened.
    pub(super) fn place(&mut self, value: Value) -> Value {
        if let Some(instruction) = self.nodes[value.node].pending.take() {
            for &input in &instruction.inputs {
                self.place(input);
            }
            self.steps.push(Step::Compute(value.node, instruction));
        }
        value
    }

    /// Stores all of `value`, and returns it as it is there.
    pub(super) fn store(&mut self, value: Value, address: Address) -> Value {
        let bytes = if value.bytes == 0 { self.vectors.bytes() } else { value.bytes };
        self.place(value);
        self.steps.push(Step::Store(Value { bytes, ..value }, address, None));
        self.load(address, bytes, value.range)
    }

    /// Stores the 16 bytes of `value` that have this index.
    pub(super) fn store_element(&mut self, value: Value, index: usize, address: Address) {
        self.place(value);
        self.steps.push(Step::Store(value, address, Some(index)));
    }

    /// Room in the frame for this many whole vectors.
    pub(super) fn reserve(&mut self, vectors: usize) -> Address {
        let start = self.frame_bytes as isize;
        self.frame_bytes += vectors * self.vectors.bytes();
        let offset = if self.is_subroutine { -(self.frame_bytes as isize) } else { start };
        Address { base: FRAME, offset }
    }

    pub(super) fn comment(&mut self, text: impl Into<String>) {
        self.steps.push(Step::Comment(text.into()));
    }
}
