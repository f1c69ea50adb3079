//! Instruction counts and cycle estimates for ARM Linux, from `xtask/arm-cost`.

use crate::cross::Target;
use anyhow::{Context, Result, ensure};
use sike_kem::ParameterSet;
use sike_process::run;
use std::process::{Command, Stdio};

/// Prints a row for each set, or only for `set`, on each back end.
pub(crate) fn report(target: &str, set: Option<&str>) -> Result<()> {
    let target = Target::named(target)?;
    let mut sets = Vec::new();
    sike_kem::for_each_set!(S => { sets.push(S::NAME) });
    let known = sets.join(" ");
    sets.retain(|name| set.is_none_or(|set| name.eq_ignore_ascii_case(set)));
    ensure!(!sets.is_empty(), "no set has this name; there are: {known}");

    let directory = crate::workspace_root().join("target");
    let example = ["--release", "--package", "sike-kem", "--example", "cost", "--target-dir"];
    run(target.cargo("build").args(example).arg(&directory))?;
    let program = directory.join(target.triple).join("release/examples/cost");

    println!("Millions, as KeyGen + Encaps + Decaps. Cycles are estimates.");
    for (set, backend) in sets.iter().flat_map(|set| target.backends.iter().map(move |b| (set, b)))
    {
        let mut estimator = estimator()?;
        estimator.arg(target.name).arg(&program).args([set, backend]).stderr(Stdio::inherit());
        let output = estimator.output().context("cannot start the estimator")?;
        ensure!(
            output.status.success(),
            "the estimator failed; docs/arm.md lists the tools needed"
        );
        println!("\n{set} on {backend}");
        for (measure, parts) in measures(&String::from_utf8(output.stdout)?)? {
            let terms: Vec<String> = parts.iter().map(|part| format!("{part:6.1}")).collect();
            println!("  {measure:16}{} = {:7.1}", terms.join(" + "), parts.iter().sum::<f64>());
        }
    }
    Ok(())
}

/// The estimator's command, on an interpreter under `target/` that has capstone.
pub(crate) fn estimator() -> Result<Command> {
    let environment = crate::workspace_root().join("target/arm-cost-venv");
    let python = environment.join("bin/python");
    let import = Command::new(&python).args(["-c", "import capstone"]).output();
    if !import.is_ok_and(|output| output.status.success()) {
        run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        let install = ["-m", "pip", "install", "--quiet", "-r", "xtask/arm-cost/requirements.txt"];
        run(Command::new(&python).current_dir(crate::workspace_root()).args(install))?;
    }
    let mut estimator = Command::new(python);
    estimator.arg(crate::workspace_root().join("xtask/arm-cost/arm_cost.py"));
    Ok(estimator)
}

/// Each measure with its three figures, from rows like `part 1: 2.5M instructions, cpu 3.1M cycles`.
fn measures(rows: &str) -> Result<Vec<(String, Vec<f64>)>> {
    let mut measures: Vec<(String, Vec<f64>)> = Vec::new();
    for row in rows.lines() {
        let (_, cells) = row.split_once(": ").context("the estimator printed no figures")?;
        for (column, cell) in cells.split(", ").enumerate() {
            let (name, figure) = match cell.split(' ').collect::<Vec<_>>()[..] {
                [figure, name] | [name, figure, _] => (name, figure),
                _ => (cell, cell),
            };
            if column == measures.len() {
                measures.push((name.to_owned(), Vec::new()));
            }
            let figure = figure.trim_end_matches('M').parse();
            measures[column].1.push(figure.with_context(|| format!("`{cell}` is no figure"))?);
        }
    }
    let is_complete = measures.len() > 1 && measures.iter().all(|(_, parts)| parts.len() == 3);
    ensure!(is_complete, "the estimator did not report all three operations:\n{rows}");
    Ok(measures)
}
