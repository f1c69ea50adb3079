//! List scheduling of a block against the pipelines, and its scratch registers.

use super::encoding::{Microinstruction, Operation, Register, SCRATCH_REGISTERS};
use super::formula::FIRST_TEMPORARY;
use super::graph::{Graph, Node, Value, ZERO};
use super::machine::Machine;
use std::cmp::Reverse;

/// The sequencer needs this long between blocks, which their last results hide.
const RESTART_CYCLES: usize = 3;
/// Schedules to choose from, each with slightly different priorities.
const ATTEMPTS: u64 = 24;

#[derive(Debug)]
pub(super) struct Block {
    pub(super) code: Vec<Microinstruction>,
    pub(super) cycles: usize,
}

impl Block {
    pub(super) fn products(&self) -> usize {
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
pub(super) fn schedule(graph: &Graph, machine: Machine) -> Block {
    let jobs = jobs(graph, machine);
    let mut tails = vec![0; jobs.len()];
    for index in 0..jobs.len() {
        tail(&jobs, index, &mut tails);
    }
    let blocks = (0..ATTEMPTS).filter_map(|attempt| {
        let spread = machine.product_latency as u64 * (attempt / 2) / 8 + 1;
        let priorities: Vec<_> = (0..)
            .zip(&tails)
            .map(|(index, tail)| tail + (scramble(attempt << 32 | index) % spread) as usize)
            .collect();
        assign_registers(graph, &jobs, &start_times(&jobs, &priorities, machine, attempt % 2 == 1))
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

/// The jobs in order, with their cycles. Products that keep to a beat take the write port only in
/// cycles that other products keep from sums anyway, so `on_beat` helps full blocks.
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
