//! Gives a program's values their registers, and spells its instructions.
//!
//! When registers run out, the value that is needed last goes. A value in memory is loaded only if
//! it is about to be used several times; otherwise it becomes a memory operand.

use super::program::{ARGUMENTS, Address, Instruction, Operands, Program, Step, Value, Vectors};
use crate::layout::comment;

/// How many steps ahead a use counts as soon: a few rows of a strip.
const SOON: usize = 80;

/// The lines of `program`. Spills enlarge its frame.
pub(super) fn allocate(program: &mut Program) -> Vec<String> {
    let steps = std::mem::take(&mut program.steps);
    let mut uses = vec![Vec::new(); program.nodes.len()];
    for (time, step) in steps.iter().enumerate().rev() {
        match step {
            Step::Compute(_, Instruction { inputs, .. }) => {
                inputs.iter().for_each(|input| uses[input.node].push(time));
            }
            Step::Store(value, ..) => uses[value.node].push(time),
            Step::Comment(_) | Step::Call(..) => {}
        }
    }
    let registers = vec![None; if program.vectors == Vectors::Avx2 { 16 } else { 32 }];
    let (free_slots, lines, pinned) = (Vec::new(), Vec::new(), Vec::new());
    let slots = vec![None; program.nodes.len()];
    let mut state = State {
        program,
        uses,
        registers,
        slots,
        free_slots,
        ending_slots: Vec::new(),
        pinned,
        lines,
        time: 0,
        has_called: false,
    };
    for step in &steps {
        state.run(step);
        state.free_slots.append(&mut state.ending_slots);
        state.time += 1;
    }
    state.lines
}

struct State<'a> {
    program: &'a mut Program,
    /// The times at which each node is still to be read, the next one last.
    uses: Vec<Vec<usize>>,
    registers: Vec<Option<usize>>,
    /// Where each node has been spilled.
    slots: Vec<Option<Address>>,
    free_slots: Vec<Address>,
    /// Slots that the present step still reads, and so cannot spill to.
    ending_slots: Vec<Address>,
    /// The nodes that the present step reads.
    pinned: Vec<usize>,
    lines: Vec<String>,
    time: usize,
    has_called: bool,
}

fn name(register: usize, bytes: usize) -> String {
    format!("{}mm{register}", ['x', 'y', 'z'][bytes / 32])
}

impl State<'_> {
    fn run(&mut self, step: &Step) {
        match step {
            Step::Comment(text) => self.lines.push(comment(text)),
            Step::Compute(node, instruction) => self.compute(*node, instruction),
            Step::Store(value, address, element) => {
                self.begin(&[*value]);
                let register = self.load(value.node);
                self.lines.push(match element {
                    None => format!("vmovapd {address}, {}", name(register, value.bytes)),
                    Some(0) => format!("vmovapd {address}, {}", name(register, 16)),
                    Some(index) => {
                        let extract = self.program.extract_mnemonic(16);
                        format!("{extract} {address}, {}, {index}", name(register, value.bytes))
                    }
                });
                self.release();
            }
            Step::Call(subroutine, addresses) => {
                (0..self.registers.len()).for_each(|register| self.evict(register));
                for (register, address) in ARGUMENTS.iter().zip(addresses) {
                    self.lines.push(format!("lea {register}, {address}"));
                }
                self.lines.push(format!("call {{{subroutine}}}"));
                self.has_called = true;
            }
        }
    }

    fn compute(&mut self, node: usize, instruction: &Instruction) {
        let (bytes, mut inputs) = (self.program.nodes[node].bytes, instruction.inputs.clone());
        let mut mnemonic = instruction.mnemonic.to_owned();
        self.begin(&inputs);
        let mut target = None;
        let mut commutes = instruction.operands == Operands::Commuting;
        if let Operands::Fused | Operands::Accumulating = instruction.operands {
            let is_fused = instruction.operands == Operands::Fused;
            let overwritten = if is_fused { self.cheapest_to_overwrite(&inputs) } else { 2 };
            target = Some(self.take_over(inputs.remove(overwritten).node, &inputs, bytes));
            commutes = overwritten == 2;
            if is_fused && overwritten == 2 {
                mnemonic += "231pd";
            } else if is_fused {
                // These two forms differ in whether the factor or the addend may be in memory.
                let factor_is_loaded = self.register_of(inputs[0].node).is_some();
                mnemonic += if factor_is_loaded { "213pd" } else { "132pd" };
                inputs.rotate_left(usize::from(!factor_is_loaded));
            }
        }
        if commutes
            && self.claim_on_register(inputs[0].node) < self.claim_on_register(inputs[1].node)
        {
            inputs.swap(0, 1);
        }
        let texts = self.operands(instruction.operands, &inputs, bytes);
        self.release();
        let target = target.unwrap_or_else(|| self.vacate());
        self.registers[target] = Some(node);
        let immediate = instruction.immediate.map(|value| format!(", {value}")).unwrap_or_default();
        self.lines.push(format!("{mnemonic} {}, {texts}{immediate}", name(target, bytes)));
    }

    fn operands(&mut self, operands: Operands, inputs: &[Value], bytes: usize) -> String {
        let mut texts = Vec::new();
        for (index, input) in inputs.iter().enumerate() {
            let is_last = index + 1 == inputs.len();
            let keeps_width = is_last && matches!(operands, Operands::Insert | Operands::Extract);
            let bytes = if keeps_width { input.bytes } else { bytes };
            let may_be_memory =
                is_last && !matches!(operands, Operands::Registers | Operands::Extract);
            let is_loaded = self.register_of(input.node).is_some();
            texts.push(if may_be_memory && !is_loaded && !self.is_worth_loading(input.node) {
                self.memory_operand(input.node, bytes)
            } else {
                name(self.load(input.node), bytes)
            });
        }
        texts.join(", ")
    }

    /// The index of the input of a fused multiply-add that is least missed.
    fn cheapest_to_overwrite(&self, inputs: &[Value]) -> usize {
        let loss = |index: usize| {
            let node = inputs[index].node;
            match (self.uses[node].is_empty(), self.register_of(node), self.uses_soon(node)) {
                (true, Some(_), _) => 0,
                // Its one further use can read it from memory.
                (false, Some(_), 0 | 1) if self.address(node).is_some() => 1,
                (_, None, 0 | 1) => 2,
                _ => 3,
            }
        };
        [2, 1, 0].into_iter().min_by_key(|&index| loss(index)).expect("there are three")
    }

    /// A register with the value of `node`, which the instruction may overwrite.
    fn take_over(&mut self, node: usize, others: &[Value], bytes: usize) -> usize {
        let is_shared = others.iter().any(|other| other.node == node);
        let is_spare =
            self.uses[node].is_empty() || self.address(node).is_some() && self.uses_soon(node) <= 1;
        let target = match self.register_of(node) {
            Some(register) if is_spare && !is_shared => register,
            Some(register) => {
                let copy = self.vacate();
                self.lines.push(format!(
                    "vmovapd {}, {}",
                    name(copy, bytes),
                    name(register, bytes)
                ));
                copy
            }
            None => {
                let register = self.vacate();
                self.emit_load(node, register);
                register
            }
        };
        self.registers[target] = Some(RESERVED);
        target
    }

    fn begin(&mut self, inputs: &[Value]) {
        self.pinned = inputs.iter().map(|input| input.node).collect();
        for input in inputs {
            self.uses[input.node].pop();
        }
    }

    /// Frees what the present step has read for the last time.
    fn release(&mut self) {
        for node in std::mem::take(&mut self.pinned) {
            if self.uses[node].is_empty() {
                self.ending_slots.extend(self.slots[node].take());
                if let Some(register) = self.register_of(node) {
                    self.registers[register] = None;
                }
            }
        }
    }

    fn register_of(&self, node: usize) -> Option<usize> {
        self.registers.iter().position(|&held| held == Some(node))
    }

    fn address(&self, node: usize) -> Option<Address> {
        let address = self.program.nodes[node].home.or(self.slots[node])?;
        let is_lost = self.has_called && ARGUMENTS.contains(&address.base);
        assert!(!is_lost, "a call has overwritten the pointer to an operand");
        Some(address)
    }

    fn uses_soon(&self, node: usize) -> usize {
        self.uses[node].iter().rev().take_while(|&&time| time < self.time + SOON).count()
    }

    /// Of two operands, the one with the lower claim is left in memory.
    fn claim_on_register(&self, node: usize) -> usize {
        if self.register_of(node).is_some() { usize::MAX } else { self.uses_soon(node) }
    }

    /// Whether it is about to be reused, and two registers are to be had without a spill.
    fn is_worth_loading(&self, node: usize) -> bool {
        let is_cheap = |held: &&Option<usize>| {
            held.is_none_or(|held| {
                self.may_go(held) && self.address(held).is_some() && self.uses_soon(held) == 0
            })
        };
        self.uses_soon(node) > 1 && self.registers.iter().filter(is_cheap).count() > 1
    }

    fn may_go(&self, node: usize) -> bool {
        node != RESERVED && !self.pinned.contains(&node)
    }

    /// An empty register.
    fn vacate(&mut self) -> usize {
        let distance = |held: Option<usize>| match held {
            None => usize::MAX,
            Some(node) if !self.may_go(node) => 0,
            Some(node) => {
                // What is in memory already needs no store.
                let weight = if self.address(node).is_some() { 4 } else { 1 };
                weight * (self.uses[node].last().expect("it is live") - self.time)
            }
        };
        let registers = (0..self.registers.len()).rev();
        let register = registers.max_by_key(|&register| distance(self.registers[register]));
        let register = register.expect("there are registers");
        self.evict(register);
        register
    }

    fn evict(&mut self, register: usize) {
        let Some(node) = self.registers[register].take() else { return };
        if self.program.nodes[node].home.or(self.slots[node]).is_none() {
            let slot = self.free_slots.pop().unwrap_or_else(|| self.program.reserve(1));
            let bytes = self.program.nodes[node].bytes;
            self.lines.push(format!("vmovapd {slot}, {}", name(register, bytes)));
            self.slots[node] = Some(slot);
        }
    }

    fn load(&mut self, node: usize) -> usize {
        self.register_of(node).unwrap_or_else(|| {
            let register = self.vacate();
            self.emit_load(node, register);
            self.registers[register] = Some(node);
            register
        })
    }

    fn emit_load(&mut self, node: usize, register: usize) {
        let address = self.address(node).expect("a live value is in a register or in memory");
        let (mnemonic, bytes) = match (self.program.nodes[node].bytes, self.program.vectors) {
            (0, Vectors::Avx512) => ("vpbroadcastq", 64),
            (0, Vectors::Avx2) => ("vmovapd", 32),
            (bytes, _) => ("vmovapd", bytes),
        };
        let size = if mnemonic == "vpbroadcastq" { "qword ptr " } else { "" };
        self.lines.push(format!("{mnemonic} {}, {size}{address}", name(register, bytes)));
    }

    fn memory_operand(&self, node: usize, bytes: usize) -> String {
        let address = self.address(node).expect("a live value is in a register or in memory");
        match (self.program.nodes[node].bytes, self.program.vectors) {
            (0, Vectors::Avx512) => format!("qword ptr {address}{{1to{}}}", bytes / 8),
            _ => address.to_string(),
        }
    }
}

/// Stands in a register that the present instruction is about to write.
const RESERVED: usize = usize::MAX;
