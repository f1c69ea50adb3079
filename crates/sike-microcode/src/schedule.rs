//! List scheduling of a block against the pipelines, and its scratch registers.

use crate::encoding::{Microinstruction, Register};
use crate::formats::isa::{Operation, SCRATCH_REGISTERS};
use crate::formula::FIRST_TEMPORARY;
use crate::graph::{Graph, Node, Value, ZERO};
use crate::machine::Machine;
use std::cmp::Reverse;

/// The sequencer takes this long to start a block, so a block ends this long before its last result.
const RESTART_CYCLES: usize = 3;
/// Schedules to choose from, each with slightly different priorities.
const ATTEMPTS: u64 = 24;

#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) code: Vec<Microinstruction>,
    pub(crate) cycles: usize,
}

impl Block {
    pub(crate) fn products(&self) -> usize {
        self.code.iter().filter(|word| word.operation == Operation::Multiply).count()
    }
}

struct Job {
    value: Value,
    operation: Operation,
    operands: [Value; 2],
    latency: usize,
    /// The jobs that wait for this one, and how long after its start they may start.
    followers: Vec<(usize, usize)>,
}

/// The shortest of several schedules whose values fit in the scratch registers.
pub(crate) fn schedule(graph: &Graph, machine: Machine) -> Block {
    let jobs = jobs(graph, machine);
    let mut tails = vec![0; jobs.len()];
    for index in 0..jobs.len() {
        tail(&jobs, index, &mut tails);
    }
    let blocks = (0..ATTEMPTS).filter_map(|attempt| {
        // Attempts come in pairs, off and on the beat, and each pair disturbs the priorities more.
        let (pair, on_beat) = (attempt / 2, attempt % 2 == 1);
        let spread = machine.product_latency as u64 * pair / 8 + 1;
        let priorities: Vec<_> = (0..)
            .zip(&tails)
            .map(|(index, tail)| tail + (scramble(attempt << 32 | index) % spread) as usize)
            .collect();
        assign_registers(graph, &jobs, &start_times(&jobs, &priorities, machine, on_beat))
    });
    blocks.min_by_key(|block| block.cycles).expect("a block needs too many scratch registers")
}

/// A fixed hash, so that every run gives the same microcode.
fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}

fn jobs(graph: &Graph, machine: Machine) -> Vec<Job> {
    let mut job_of = vec![None; graph.nodes.len()];
    let mut jobs: Vec<Job> = Vec::new();
    let mut input_reads = Vec::new();
    for (index, (value, operation, operands)) in graph.needed().into_iter().enumerate() {
        for operand in operands {
            match (graph.nodes[operand], job_of[operand]) {
                (Node::Input(register), _) => input_reads.push((index, register)),
                (_, source) => {
                    let source: &mut Job = &mut jobs[source.expect("operands come first")];
                    source.followers.push((index, source.latency));
                }
            }
        }
        let is_product = operation == Operation::Multiply;
        let latency = if is_product { machine.product_latency } else { machine.sum_latency };
        job_of[value] = Some(index);
        jobs.push(Job { value, operation, operands, latency, followers: Vec::new() });
    }

    let job = |value: Value| -> usize { job_of[value].expect("stores and effects are needed") };
    for pair in graph.effects.windows(2) {
        jobs[job(pair[0])].followers.push((job(pair[1]), 1));
    }
    for (&value, &written) in &graph.stores {
        for &(reader, read) in &input_reads {
            if reader != job(value) && graph.overwrites(written, read) {
                jobs[reader].followers.push((job(value), 1));
            }
        }
    }
    jobs
}

/// The longest path from a job's start to the block's end.
fn tail(jobs: &[Job], index: usize, tails: &mut [usize]) -> usize {
    assert!(tails[index] != usize::MAX, "a store overwrites an input that comes after it");
    if tails[index] == 0 {
        tails[index] = usize::MAX;
        let paths = jobs[index].followers.iter().map(|&(next, gap)| gap + tail(jobs, next, tails));
        tails[index] = paths.fold(jobs[index].latency, usize::max);
    }
    tails[index]
}

/// The jobs in order, with their cycles.
///
/// A product blocks two cycles for sums: the one in which it starts, and the one whose sum would
/// end together with it. With `on_beat`, products start only at multiples of their interval. Then
/// one product's second cycle is another's first, which helps full blocks.
fn start_times(
    jobs: &[Job],
    priorities: &[usize],
    machine: Machine,
    on_beat: bool,
) -> Vec<(usize, usize)> {
    let mut unstarted_inputs = vec![0; jobs.len()];
    jobs.iter().flat_map(|job| &job.followers).for_each(|&(next, _)| unstarted_inputs[next] += 1);
    let mut candidates: Vec<_> = (0..jobs.len()).filter(|&i| unstarted_inputs[i] == 0).collect();
    let mut earliest = vec![0; jobs.len()];
    let mut write_port = vec![false; (jobs.len() + 1) * (machine.product_latency + 4)];
    // The multipliers of each phase take turns.
    let mut free_from = vec![vec![0; machine.multipliers]; machine.phases];
    let beat = if on_beat && machine.phases == 1 { machine.product_interval } else { 1 };
    let mut order = Vec::new();

    for cycle in 0.. {
        if candidates.is_empty() {
            break;
        }
        let multipliers = &mut free_from[cycle % machine.phases];
        let may_multiply = multipliers[0] <= cycle && cycle % beat == 0;
        let is_product = |index: usize| jobs[index].operation == Operation::Multiply;
        let best = (0..candidates.len())
            .filter(|&position| {
                let index = candidates[position];
                earliest[index] <= cycle
                    && !write_port[cycle + jobs[index].latency]
                    && (may_multiply || !is_product(index))
            })
            .max_by_key(|&position| {
                let index = candidates[position];
                (is_product(index), priorities[index], Reverse(index))
            });
        let Some(index) = best.map(|position| candidates.swap_remove(position)) else { continue };

        order.push((index, cycle));
        write_port[cycle + jobs[index].latency] = true;
        if is_product(index) {
            multipliers[0] = cycle + machine.product_interval;
            multipliers.rotate_left(1);
        }
        for &(next, gap) in &jobs[index].followers {
            earliest[next] = earliest[next].max(cycle + gap);
            unstarted_inputs[next] -= 1;
            if unstarted_inputs[next] == 0 {
                candidates.push(next);
            }
        }
    }
    order
}

fn assign_registers(graph: &Graph, jobs: &[Job], order: &[(usize, usize)]) -> Option<Block> {
    let mut reads_left = vec![0; graph.nodes.len()];
    jobs.iter().flat_map(|job| job.operands).for_each(|operand| reads_left[operand] += 1);
    let mut registers: Vec<_> = (graph.nodes.iter())
        .map(|node| if let Node::Input(register) = node { *register } else { ZERO })
        .collect();
    let mut free: Vec<_> = (FIRST_TEMPORARY..SCRATCH_REGISTERS).rev().collect();
    let cycles = order.iter().map(|&(index, cycle)| cycle + jobs[index].latency).max()?;

    let mut code = Vec::new();
    for (position, &(index, cycle)) in order.iter().enumerate() {
        let Job { value, operation, operands, .. } = jobs[index];
        for operand in operands {
            reads_left[operand] -= 1;
            if let (Register::Scratch(number @ FIRST_TEMPORARY..), 0) =
                (registers[operand], reads_left[operand])
            {
                free.push(number);
            }
        }
        if let Some(&register) = graph.stores.get(&value) {
            registers[value] = register;
        } else if !matches!(operation, Operation::RequireZero | Operation::RequireNonzero) {
            registers[value] = Register::Scratch(free.pop()?);
        }
        let resumes = order.get(position + 1).map_or(cycles - RESTART_CYCLES, |next| next.1 - 1);
        code.push(Microinstruction {
            operation,
            result: registers[value],
            operands: operands.map(|operand| registers[operand]),
            pause: (resumes - cycle).try_into().ok()?,
        });
    }
    Some(Block { code, cycles })
}
