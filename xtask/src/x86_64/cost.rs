//! `cargo xtask cost ifma`: exact instruction counts, from Bochs.

use super::bochs::Cpu;
use super::program::{Backend, Machine, Program};
use anyhow::{Result, bail};
use sike_kem::ParameterSet;

/// Prints the rows of the table in docs/performance.md for each set, or only for `set`. Those of a
/// batch are for each of its operations.
pub(crate) fn cost(backend: Backend, set: Option<&str>) -> Result<()> {
    let mut sets = Vec::new();
    sike_kem::for_each_kem_set!(S => { sets.push(S::NAME) });
    let sets = crate::cost::choose_sets(sets, set)?;
    let (kem, machine) = (Program::build("kem", backend)?, Machine::Bochs(Cpu::WITH_IFMA));
    println!("Instructions of `{}`, counted on {machine}. They are not cycles.\n", backend.name());
    println!("| set | KeyGen | Encaps | Decaps | all three |\n| --- | --- | --- | --- | --- |");
    for set in sets {
        let answer = kem.ask(machine, &format!("{set} count"))?;
        let counts: Result<Vec<u64>, _> = answer.split_whitespace().map(str::parse).collect();
        let Ok(([single, batch], [])) = counts.as_deref().map(<[u64]>::as_chunks::<3>) else {
            bail!("expected six counts, not: {answer}");
        };
        for (kind, [keygen, encaps, decaps]) in [("", single), (", in a batch", batch)] {
            let all = keygen + encaps + decaps;
            println!("| {set}{kind} | {keygen} | {encaps} | {decaps} | {all} |");
        }
    }
    Ok(())
}
