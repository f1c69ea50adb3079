//! A scheduled kernel: its price in cycles, and its text.

use super::block::{Action, Block, Instruction, Slot};
use super::kernels::{Program, RETURN_SLOT};
use super::schedule::assign_places;
use super::shape::Shape;
use crate::{Code, Routine, Subroutine, layout::comment};

/// The core registers, cheapest first. The first three receive the pointers.
pub(super) const REGISTERS: [&str; 14] =
    ["r0", "r1", "r2", "r3", "r12", "lr", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11"];
/// The first this many need no saving.
pub(super) const FREE_REGISTERS: usize = 6;
/// The first this many are declared as clobbers. The kernel saves the others itself, as Rust reserves some.
const DECLARED_REGISTERS: usize = 8;
/// The FPU registers below this are cleared after use, and the others saved and restored.
const SCRATCH_FPU_REGISTERS: usize = 16;
/// A constant must lie within 4 KiB of its load, with room for the constants before it.
const MAX_LINES_TO_POOL: usize = 960;
const CALL: &str = "bl {subroutine}";
/// `bl`, and the store and load of the return address.
const CALL_CYCLES: usize = 8;

pub(super) struct Listing {
    blocks: Vec<Block>,
    subroutine: Option<(&'static str, Block)>,
    /// In words.
    frame: usize,
    registers: usize,
    fpu_registers: usize,
}

impl Listing {
    /// Schedules a program, unless it needs more registers than the shape allows.
    pub(super) fn new(program: Program, shape: &Shape) -> Option<Self> {
        let schedule = |block: Block| block.schedule(shape, program.frame);
        let blocks: Vec<Block> = program.blocks.into_iter().map(schedule).collect::<Option<_>>()?;
        let subroutine = match program.subroutine {
            Some((name, block)) => Some((name, schedule(block)?)),
            None => None,
        };
        let (mut frame, mut registers, mut fpu_registers) = (0, 0, 0);
        for block in blocks.iter().chain(subroutine.iter().map(|(_, block)| block)) {
            registers = block.registers().max(registers);
            for instruction in &block.instructions {
                match instruction.action {
                    Action::Store(Slot::Frame(i)) => frame = frame.max(i + 1),
                    Action::Store(Slot::Fpu(i)) => fpu_registers = fpu_registers.max(i + 1),
                    _ => {}
                }
            }
        }
        Some(Self { blocks, subroutine, frame, registers, fpu_registers })
    }

    /// The cycles at zero wait states, by the timings in the Cortex-M4's reference manual.
    pub(super) fn cycles(&self) -> usize {
        let save_and_restore = |count: usize| if count == 0 { 0 } else { 2 * (1 + count) };
        let cleared = self.fpu_registers.min(SCRATCH_FPU_REGISTERS);
        let calls = self.blocks.len() - 1;
        self.blocks.iter().map(block_cycles).sum::<usize>()
            + self
                .subroutine
                .as_ref()
                .map_or(0, |(_, block)| calls * (block_cycles(block) + CALL_CYCLES))
            + 2 * (self.registers.clamp(FREE_REGISTERS, DECLARED_REGISTERS) - FREE_REGISTERS)
            + save_and_restore(self.registers.saturating_sub(DECLARED_REGISTERS))
            + save_and_restore(self.fpu_registers - cleared)
            + cleared
            + if self.frame == 0 { 0 } else { 2 }
    }

    pub(super) fn code(&self) -> Code {
        let mut routine = self.routine();
        let Some((name, block)) = &self.subroutine else { return Code::Own(routine) };
        for line in routine.lines.iter_mut().filter(|line| *line != CALL) {
            *line = line.replace('{', "{{").replace('}', "}}");
        }
        Code::Calling(routine, self.subroutine(name, block))
    }

    fn routine(&self) -> Routine {
        let (declared, saved) =
            REGISTERS[..self.registers].split_at(self.registers.min(DECLARED_REGISTERS));
        let cleared = self.fpu_registers.min(SCRATCH_FPU_REGISTERS).next_multiple_of(2);

        // Each step of the entry, with the step of the exit that undoes it.
        let mut steps = Vec::new();
        if !saved.is_empty() {
            let list = saved.join(", ");
            steps.push([format!("push.w {{{list}}}"), format!("pop.w {{{list}}}")]);
        }
        if self.fpu_registers > cleared {
            let list: Vec<String> =
                (cleared..self.fpu_registers).map(|i| format!("s{i}")).collect();
            let list = list.join(", ");
            steps.push([format!("vpush {{{list}}}"), format!("vpop {{{list}}}")]);
        }
        if self.frame > 0 {
            let bytes = 4 * self.frame;
            steps.push([format!("subw sp, sp, #{bytes}"), format!("addw sp, sp, #{bytes}")]);
        }

        let mut text = Text::default();
        text.lines.push(".p2align 2".to_owned());
        text.lines.extend(steps.iter().map(|[entry, _]| entry.clone()));
        self.body(&mut text);
        text.lines.extend((!steps.is_empty()).then(|| comment("Leave the frame.")));
        text.lines.extend(steps.iter().rev().map(|[_, exit]| exit.clone()));
        if cleared > 0 {
            text.lines.push(comment("Clear the FPU registers that held secrets."));
            text.lines.push("mov.w r0, #0".to_owned());
            text.lines.extend((0..cleared / 2).map(|pair| format!("vmov d{pair}, r0, r0")));
        }
        let clobbers = declared.iter().skip(3).map(|&register| register.to_owned());
        Routine {
            lines: text.lines,
            pointers: [REGISTERS[0], REGISTERS[1], REGISTERS[2]],
            clobbers: clobbers.chain((0..cleared).map(|i| format!("s{i}"))).collect(),
            constants: None,
        }
    }

    fn body(&self, text: &mut Text) {
        for (i, block) in self.blocks.iter().enumerate() {
            if i > 0 {
                text.lines.push(CALL.to_owned());
            }
            text.block(block);
        }
        text.pool();
    }

    fn subroutine(&self, name: &'static str, block: &Block) -> Subroutine {
        let mut text = Text::default();
        // With link-time optimisation, a naked function is assembled without the target's FPU.
        if self.fpu_registers > 0 {
            text.lines.push(".fpu fpv4-sp-d16".to_owned());
        }
        text.lines.push(format!("str.w lr, [sp, #{}]", 4 * RETURN_SLOT));
        text.block(block);
        text.lines.extend([format!("ldr.w pc, [sp, #{}]", 4 * RETURN_SLOT), ".ltorg".to_owned()]);
        Subroutine { name, lines: text.lines }
    }
}

fn block_cycles(block: &Block) -> usize {
    let code =
        block.instructions.iter().filter(|instruction| instruction.action != Action::Receive);
    let batches = block.instructions.chunk_by(|a, b| a.reads_memory() == b.reads_memory());
    code.count() + batches.filter(|batch| batch[0].reads_memory()).count()
}

/// Assembly text. Every instruction is 32 bits wide, so that each is fetched in one aligned word.
#[derive(Default)]
struct Text {
    lines: Vec<String>,
    /// The comments that blocks have put among the lines.
    comments: usize,
    /// The position of the first line that loads a constant which no pool holds yet.
    waiting_since: Option<usize>,
}

impl Text {
    /// The number of lines so far, without those comments.
    fn position(&self) -> usize {
        self.lines.len() - self.comments
    }

    fn block(&mut self, block: &Block) {
        let places = assign_places(&block.value_lives());
        let mut announced = 0;
        for (instruction, begun) in block.instructions.iter().zip(phases_begun(block)) {
            self.lines.extend(block.phases[announced..begun].iter().map(|text| comment(text)));
            self.comments += begun - std::mem::replace(&mut announced, begun);
            if self.waiting_since.is_some_and(|line| self.position() - line > MAX_LINES_TO_POOL) {
                self.pool();
            }
            if let Action::Load(constant @ Slot::Constant(_)) = instruction.action
                && constant.is_memory()
            {
                self.waiting_since = self.waiting_since.or(Some(self.position()));
            }
            self.lines.extend(line(instruction, &places));
        }
    }

    /// Has the assembler lay down the waiting constants.
    fn pool(&mut self) {
        if self.waiting_since.take().is_some() {
            self.lines.extend(["b.w 2f", ".ltorg", "2:"].map(str::to_owned));
        }
    }
}

/// For each instruction, how many phases have begun. A load that moved up stays in the phase that
/// it moved into.
fn phases_begun(block: &Block) -> Vec<usize> {
    let mut begun: Vec<usize> = block.instructions.iter().map(|i| i.phases_begun).collect();
    for i in (1..begun.len()).rev() {
        begun[i - 1] = begun[i - 1].min(begun[i]);
    }
    begun
}

fn line(instruction: &Instruction, places: &[usize]) -> Option<String> {
    let operands: Vec<&str> = instruction.operands.iter().map(|v| REGISTERS[places[v.0]]).collect();
    let (first, all) = (operands[0], operands.join(", "));
    Some(match instruction.action {
        Action::Receive => return None,
        Action::Load(Slot::Constant(small @ ..=0xffff)) => format!("movw {first}, #{small}"),
        Action::Load(Slot::Constant(large @ 0xffff_ff00..)) => format!("mvn {first}, #{}", !large),
        Action::Load(Slot::Constant(constant)) => format!("ldr.w {first}, ={constant:#x}"),
        Action::Load(Slot::Frame(i)) => format!("ldr.w {first}, [sp, #{}]", 4 * i),
        Action::Store(Slot::Frame(i)) => format!("str.w {first}, [sp, #{}]", 4 * i),
        Action::Load(Slot::Fpu(i)) => format!("vmov {first}, s{i}"),
        Action::Store(Slot::Fpu(i)) => format!("vmov s{i}, {first}"),
        Action::Load(slot) | Action::Store(slot) => {
            unreachable!("no instruction can reach {slot:?}")
        }
        Action::LoadBehind(i) => format!("ldr.w {first}, [{}, #{}]", operands[1], 4 * i),
        Action::StoreBehind(i) => format!("str.w {first}, [{}, #{}]", operands[1], 4 * i),
        Action::MultiplyAdd => format!("umaal {all}"),
        Action::Compute(mnemonic, None) => format!("{mnemonic} {all}"),
        Action::Compute(mnemonic, Some(immediate)) => format!("{mnemonic} {all}, #{immediate}"),
    })
}
