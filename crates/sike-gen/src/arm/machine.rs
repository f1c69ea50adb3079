//! The two instruction sets: their registers, their spelling and their stack frames.

use super::allocate::{Register, allocate};
use super::program::{Address, Base, Class, Instruction, Op, Program};
use super::schedule::schedule;
use crate::{Code, Routine};
use std::collections::BTreeSet;

/// A frame this small cannot step over a guard page.
const PAGE: usize = 4096;

/// No platform reserves these, unlike x18, x19 and x29. Those that cost a save come last.
const AARCH64_WORDS: [u8; 24] =
    [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 20, 21, 22, 23, 24, 25, 26, 27, 28, 30];
const AARCH64_SCRATCH_WORDS: usize = 14;
/// No platform reserves these, unlike r6, r7, r9 and r11.
const ARMV7_WORDS: [u8; 6] = [4, 5, 8, 10, 12, 14];
/// VLDR reaches 1020 bytes, so vector code keeps these registers at these heights in its frame.
const ARMV7_FRAME_POINTERS: [(u8, usize); 2] = [(12, 2032), (14, 3072)];
const VLDR_REACH: usize = 1020;

/// An instruction set, and the registers that one kernel may use.
pub(super) struct Machine {
    pub(super) word_bytes: usize,
    pub(super) registers: Vec<(Class, u8)>,
    /// For how many instructions a register should lie unused before it gets another value.
    pub(super) rest: usize,
}

fn file(class: Class, numbers: impl IntoIterator<Item = u8>) -> Vec<(Class, u8)> {
    numbers.into_iter().map(|number| (class, number)).collect()
}

impl Machine {
    /// AArch64 with `words` general registers, or at least those that cost no save.
    pub(super) fn aarch64(words: usize) -> Self {
        let narrow = 18;
        let words =
            file(Class::Word, AARCH64_WORDS.into_iter().take(words.max(AARCH64_SCRATCH_WORDS)));
        let registers = [words, file(Class::Narrow, 0..narrow), file(Class::Wide, narrow..32)];
        Self { word_bytes: 8, registers: registers.concat(), rest: 6 }
    }

    /// ARMv7-A, in instructions that ARM and Thumb share.
    pub(super) fn armv7(uses_vectors: bool) -> Self {
        let narrow = 14;
        let is_free = |r: &u8| !uses_vectors || ARMV7_FRAME_POINTERS.iter().all(|(p, _)| p != r);
        let words = file(Class::Word, ARMV7_WORDS.into_iter().filter(is_free));
        // Wide register n is the narrow registers 2n and 2n + 1.
        let registers = [words, file(Class::Narrow, 0..narrow), file(Class::Wide, narrow / 2..16)];
        Self { word_bytes: 4, registers: registers.concat(), rest: 1 }
    }

    pub(super) fn is_aarch64(&self) -> bool {
        self.word_bytes == 8
    }

    pub(super) fn bytes(&self, class: Class) -> usize {
        match class {
            Class::Word => self.word_bytes,
            Class::Narrow => 8,
            Class::Wide => 16,
        }
    }

    /// Allocates, schedules and spells `program`.
    pub(super) fn assemble(&self, mut program: Program) -> Code {
        program.prune();
        let code = schedule(self, &allocate(self, &mut program));
        let frame = program.frame.next_multiple_of(16);
        assert!(frame < PAGE, "a frame of {frame} bytes needs a stack probe");

        let written = || code.iter().flat_map(|line| &line.outputs).flatten();
        let mut clobbers: BTreeSet<String> = written().flat_map(|&r| self.names(r)).collect();
        let mut instructions = Vec::new();
        instructions.extend((frame > 0).then(|| format!("sub sp, sp, #{frame}")));
        if !self.is_aarch64() && written().any(|&(class, _)| class != Class::Word) {
            instructions.insert(0, ".fpu neon".to_owned());
            for (register, height) in ARMV7_FRAME_POINTERS {
                instructions.push(format!("add r{register}, sp, #{height}"));
                clobbers.insert(format!("r{register}"));
            }
        }
        let spell = if self.is_aarch64() { spell_aarch64 } else { spell_armv7 };
        instructions.extend(code.iter().map(spell));
        instructions.extend((frame > 0).then(|| format!("add sp, sp, #{frame}")));

        let (pointers, register) =
            if self.is_aarch64() { (["x0", "x1", "x2"], "x3") } else { (["r0", "r1", "r2"], "r3") };
        let constants = (!program.table.is_empty()).then_some((register, program.table));
        Code::Own(Routine { instructions, pointers, clobbers: Vec::from_iter(clobbers), constants })
    }

    /// What `asm!` calls a register.
    fn names(&self, (class, number): (Class, u8)) -> Vec<String> {
        match (self.is_aarch64(), class) {
            (true, Class::Word) => vec![format!("x{number}")],
            (true, _) => vec![format!("v{number}")],
            (false, Class::Word) => vec![format!("r{number}")],
            (false, Class::Narrow) => vec![format!("d{number}")],
            (false, Class::Wide) => [0, 1].map(|half| format!("d{}", 2 * number + half)).into(),
        }
    }
}

/// The first three distinct operands: an input that is overwritten is named once.
fn operands(instruction: &Instruction<Register>) -> [Register; 3] {
    let inputs = &instruction.inputs[usize::from(instruction.op.overwrites_input())..];
    let mut registers = instruction.outputs.iter().chain(inputs);
    [(); 3].map(|()| registers.next().copied().flatten())
}

fn memory(prefix: char, Address { base, offset }: Address) -> String {
    match base {
        Base::Stack => format!("[sp, #{offset}]"),
        pointer => format!("[{prefix}{}, #{offset}]", pointer as usize),
    }
}

fn lane_suffix(lane: Option<usize>) -> String {
    lane.map(|lane| format!("[{lane}]")).unwrap_or_default()
}

fn spell_aarch64(instruction: &Instruction<Register>) -> String {
    let [a, b, c] =
        operands(instruction).map(|r| r.map_or("zr".to_owned(), |(_, n)| n.to_string()));
    let size = |class: Class| ["x", "d", "q"][class as usize];
    let at = |address: Address| memory('x', address);
    let words = |name: &str| format!("{name} x{a}, x{b}, x{c}");
    let lanes =
        |name: &str, shape: &str| format!("{name} v{a}.{shape}, v{b}.{shape}, v{c}.{shape}");
    let shift = |name: &str, bits: usize| format!("{name} v{a}.2d, v{b}.2d, #{bits}");
    match instruction.op {
        Op::Load(class, from) => format!("ldr {}{a}, {}", size(class), at(from)),
        Op::Store(class, to) => format!("str {}{a}, {}", size(class), at(to)),
        Op::LoadPair(from) => format!("ldp x{a}, x{b}, {}", at(from)),
        Op::StorePair(to) => format!("stp x{a}, x{b}, {}", at(to)),
        Op::StoreLane(0, to) => format!("str d{a}, {}", at(to)),
        Op::Add { chained } => words(if chained { "adcs" } else { "adds" }),
        Op::Subtract { chained } => words(if chained { "sbcs" } else { "subs" }),
        Op::BorrowMask => format!("csetm x{a}, lo"),
        Op::BorrowFromMask => format!("cmp xzr, x{a}"),
        Op::SelectOnBorrow => words("csel") + ", lo",
        Op::Xor => words("eor"),
        Op::MulLow => words("mul"),
        Op::MulHigh => words("umulh"),
        Op::AddShifted(bits) => format!("{}, lsl #{bits}", words("add")),
        Op::Extract(bits) => format!("extr x{a}, x{c}, x{b}, #{bits}"),
        Op::Zip => lanes("zip1", "2d"),
        Op::HighLane => format!("dup v{a}.2d, v{b}.d[1]"),
        Op::MulLanes { accumulate, lane } => {
            let name = if accumulate { "umlal" } else { "umull" };
            let shape = if lane.is_some() { "s" } else { "2s" };
            format!("{name} v{a}.2d, v{b}.2s, v{c}.{shape}{}", lane_suffix(lane))
        }
        Op::AddLanes(class) => lanes("add", if class == Class::Wide { "2d" } else { "2s" }),
        Op::SubtractLanes => lanes("sub", "2d"),
        Op::And(class) => lanes("and", if class == Class::Wide { "16b" } else { "8b" }),
        Op::ShiftRight(bits) => shift("ushr", bits),
        Op::AddShiftedRight(bits) => shift("usra", bits),
        Op::Insert(bits) => shift("sli", bits),
        Op::Narrow(0) => format!("xtn v{a}.2s, v{b}.2d"),
        Op::Narrow(bits) => format!("shrn v{a}.2s, v{b}.2d, #{bits}"),
        op @ (Op::LoadLanes(_) | Op::StoreLane(..)) => unreachable!("AArch64 has no {op:?}"),
    }
}

fn spell_armv7(instruction: &Instruction<Register>) -> String {
    let registers = operands(instruction);
    let [a, b, c] = registers.map(|register| {
        register
            .map_or("#0".to_owned(), |(class, n)| format!("{}{n}", ["r", "d", "q"][class as usize]))
    });
    let half = |lane: usize| format!("d{}", registers[0].map_or(0, |(_, n)| 2 * n as usize) + lane);
    let three = |name: &str| format!("{name} {a}, {b}, {c}");
    let shift = |name: &str, bits: usize| format!("{name} {a}, {b}, #{bits}");
    let transfer = |name: &str, register: &str, at: Address| {
        if at.offset <= VLDR_REACH {
            return format!("{name} {register}, {}", memory('r', at));
        }
        let mut pointers = ARMV7_FRAME_POINTERS.into_iter().filter(|_| at.base == Base::Stack);
        let near = pointers.find(|(_, height)| height.abs_diff(at.offset) <= VLDR_REACH);
        let (pointer, height) = near.expect("only the stack is this long");
        format!("{name} {register}, [r{pointer}, #{}]", at.offset as isize - height as isize)
    };
    let halves = |name: &str, at: [Address; 2]| {
        [0, 1].map(|lane| transfer(name, &half(lane), at[lane])).join("\n")
    };
    match instruction.op {
        Op::Load(Class::Word, from) => format!("ldr {a}, {}", memory('r', from)),
        Op::Store(Class::Word, to) => format!("str {a}, {}", memory('r', to)),
        Op::Load(Class::Narrow, from) => transfer("vldr", &a, from),
        Op::Store(Class::Narrow, to) => transfer("vstr", &a, to),
        Op::Load(Class::Wide, from) => halves("vldr", [from, from.plus(8)]),
        Op::Store(Class::Wide, to) => halves("vstr", [to, to.plus(8)]),
        Op::LoadLanes(from) => halves("vldr", from),
        Op::StoreLane(lane, to) => transfer("vstr", &half(lane), to),
        Op::Add { chained } => three(if chained { "adcs" } else { "adds" }),
        Op::Subtract { chained } => three(if chained { "sbcs" } else { "subs" }),
        Op::BorrowMask => format!("sbc {a}, r0, r0"),
        Op::Xor => three("eor"),
        Op::And(Class::Word) => three("and"),
        Op::MulLanes { accumulate, lane } => {
            three(if accumulate { "vmlal.u32" } else { "vmull.u32" }) + &lane_suffix(lane)
        }
        Op::AddLanes(class) => three(if class == Class::Wide { "vadd.i64" } else { "vadd.i32" }),
        Op::SubtractLanes => three("vsub.i64"),
        Op::And(_) => three("vand"),
        Op::ShiftRight(bits) => shift("vshr.u64", bits),
        Op::AddShiftedRight(bits) => shift("vsra.u64", bits),
        Op::Insert(bits) => shift("vsli.64", bits),
        Op::Narrow(0) => format!("vmovn.i64 {a}, {b}"),
        Op::Narrow(bits) => shift("vshrn.i64", bits),
        op => unreachable!("no ARMv7 kernel uses {op:?}"),
    }
}
