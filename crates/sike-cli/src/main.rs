//! The `sike` command. SIKE is broken: a laptop recovers the secret key.

mod answer_file;
mod args;
mod bench;
mod commands;
mod input;
mod output;
mod scheme;
mod sets;
mod text;

use args::{Args, Command};
use sike_kem::Backend;
use std::io::{self, Write};
use std::process::ExitCode;

fn run(args: Args, out: &mut impl Write) -> anyhow::Result<()> {
    let backend = args.backend.unwrap_or_else(Backend::fastest);
    match args.command {
        Command::Demo { set } => commands::demo(set, backend, out),
        Command::Keygen(args) => commands::keygen(&args, backend),
        Command::Encaps(args) => commands::encaps(&args, backend, out),
        Command::Decaps(args) => commands::decaps(&args, backend, out),
        Command::Kat(args) => commands::kat(&args, backend, out),
        Command::Bench(args) => bench::run(&args, backend, out),
        Command::Info => commands::info(backend, out),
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
