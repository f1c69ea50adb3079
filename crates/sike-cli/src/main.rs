//! The `sike` command. SIKE is broken: a laptop recovers the secret key.

mod answer_file;
mod args;
mod bench;
mod commands;
mod engine;
mod input;
mod key_file;
mod kind;
mod output;
mod scheme;
mod sets;
mod text;

use args::{Args, Command};
use engine::Engine;
use std::io::{self, Write};
use std::process::ExitCode;

fn run(args: Args, out: &mut impl Write) -> anyhow::Result<()> {
    let engine = &mut Engine::open(&args)?;
    match args.command {
        Command::Demo { set } => commands::demo(set, engine, out),
        Command::Keygen(args) => commands::keygen(&args, engine),
        Command::Encaps(args) => commands::encaps(&args, engine, out),
        Command::Decaps(args) => commands::decaps(&args, engine, out),
        Command::Kat(args) => commands::kat(&args, engine, out),
        Command::Bench(args) => bench::run(&args, engine, out),
        Command::Info => commands::info(engine, out),
        Command::Completions { shell } => commands::completions(shell, out),
        Command::Man => commands::man(out),
    }?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Args::from_command_line(), &mut io::stdout().lock()) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            // With stderr closed too, the exit code is all that is left.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
