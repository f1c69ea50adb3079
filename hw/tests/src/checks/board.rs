//! The Nexys Video's top module at each of its clocks, around a stand-in for the core.

use super::frames::{READ, REPLY, frame};
use crate::files::{self, output_directory};
use crate::verilator::{self, Model};
use crate::waveform::{self, CYCLES_PER_BIT};
use anyhow::{Context, Result, ensure};
use sike_device::registers::{TOKEN, WORD_BYTES};

/// Cycles of the 100 MHz oscillator, at 115,200 baud. No divisor may change that.
const BIT_CYCLES: usize = 868;
/// In the order of hw/sim/board_bench.sv.
const DIVISORS: [usize; 3] = [1, 2, 4];

pub(super) fn check() -> Result<()> {
    let sources = files::sources(&[
        "rtl/uart_link.f",
        "sim/stand_in/sike_core.sv",
        "rtl/top/sike_uart.sv",
        "boards/nexys_video/sike_nexys_video.sv",
        "sim/board_bench.sv",
    ])?;
    let arguments = sources.into_iter().map(Into::into).collect();
    let program = Model { top: "board_bench", directory: output_directory(), arguments }
        .build("sim/board_bench.cpp")?;

    let request = waveform::encode(&frame(7, READ, TOKEN, 1, &[]));
    let word_address = u32::from(TOKEN) / WORD_BYTES as u32;
    let reply = waveform::encode(&frame(7, READ | REPLY, TOKEN, 1, &[word_address]));
    let line = at_real_rate(&[waveform::silence(1), request, waveform::silence(20)].concat());
    let answers = verilator::simulate(&program, &DIVISORS.map(|d| format!("{d} {line}")))?;
    for (divisor, answer) in DIVISORS.into_iter().zip(answers) {
        let (core_cycles, levels) = answer.split_once(' ').context("the bench gave no levels")?;
        let core_cycles: usize = core_cycles.parse()?;
        ensure!(
            core_cycles.abs_diff(line.len() / divisor) <= 2,
            "with the divisor {divisor}, the core had {core_cycles} of {} cycles",
            line.len()
        );
        // The line is undefined until the first edge of the slowest clock.
        let mut rest = &levels[BIT_CYCLES..];
        for byte in reply.as_bytes().chunks(waveform::CYCLES_PER_BYTE) {
            let expected = at_real_rate(str::from_utf8(byte)?);
            let after = rest.trim_start_matches('1').strip_prefix(&expected);
            rest = after.with_context(|| format!("wrong bits with the divisor {divisor}"))?;
        }
        ensure!(!rest.contains('0'), "more than the reply came with the divisor {divisor}");
    }
    Ok(())
}

fn at_real_rate(levels: &str) -> String {
    levels.chars().step_by(CYCLES_PER_BIT).flat_map(|level| [level; BIT_CYCLES]).collect()
}
