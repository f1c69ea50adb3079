//! Comments for scheduled code, in which the instructions of several phases are mixed.

use crate::layout::{COMMENT, comment};

/// The width of an instruction before its comment.
const WIDTH: usize = 36;

/// The lines of `code`, whose items are the index of a phase and the text of an instruction.
///
/// Phases are numbered in the order in which they were written. Each is described before its first
/// instruction, and an instruction that is not of the phase last described names its own.
pub(super) fn annotate(phases: &[String], code: &[(usize, String)]) -> Vec<String> {
    let mut present: Vec<usize> = code.iter().map(|&(phase, _)| phase).collect();
    present.sort_unstable();
    present.dedup();
    let (mut lines, mut described) = (Vec::new(), Vec::new());
    for (phase, text) in code {
        let number = present.partition_point(|other| other <= phase);
        if !described.contains(phase) {
            described.push(*phase);
            lines.push(comment(&format!("[{number}] {}", phases[*phase])));
        }
        lines.extend(text.lines().map(|line| {
            match described.last() == Some(phase) || line.ends_with(':') {
                true => line.to_owned(),
                false => format!("{line:WIDTH$}{COMMENT} [{number}]"),
            }
        }));
    }
    lines
}
