//! `cargo xtask cost ifma`: exact instruction counts, from Bochs.

use super::bochs::Cpu;
use super::program::{Backend, Machine, Program};
use anyhow::{Result, bail};
use sike_kem::ParameterSet;

/// Prints a row of the table in docs/performance.md for each set, or only for `set`.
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
        let Ok(&[keygen, encaps, decaps]) = counts.as_deref() else {
            bail!("expected three counts, not: {answer}");
        };
        println!("| {set} | {keygen} | {encaps} | {decaps} | {} |", keygen + encaps + decaps);
    }
    Ok(())
}
