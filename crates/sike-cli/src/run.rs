//! From the command line to the exit code.

use crate::args::{Args, Command};
use crate::engine::{DeviceError, Engine};
use crate::{bench, commands};
use std::io::{self, Write};
use std::process::ExitCode;

fn run(args: Args, out: &mut impl Write) -> anyhow::Result<()> {
    let engine = &mut match args.device {
        Some(address) => Engine::open_device(address, args.timeout)?,
        None => Engine::Software(args.backend.unwrap_or_else(sike_kem::Backend::fastest)),
    };
    match args.command {
        Command::Demo { set } => commands::demo(set, engine, out),
        Command::Keygen(args) => commands::keygen(&args, engine),
        Command::Encaps(args) => commands::encaps(&args, engine),
        Command::Decaps(args) => commands::decaps(&args, engine),
        Command::Inspect(args) => commands::inspect(&args, engine, out),
        Command::Convert(args) => commands::convert(&args, engine),
        Command::PublicKey(args) => commands::public_key(&args, engine),
        Command::Kat(args) => commands::kat(&args, engine, out),
        Command::Bench(args) => bench::run(&args, engine, out),
        Command::Info => commands::info(engine, out),
        Command::Completions { shell } => commands::completions(shell, out),
        Command::Man => commands::man(out),
    }?;
    Ok(out.flush()?)
}

/// Runs the command that the arguments of this process name, and reports its error.
pub fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Args::from_command_line(), &mut io::stdout().lock()) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            // A device's fault is not that of the file which was being worked on.
            let error = error.downcast::<DeviceError>().map_or_else(|other| other, Into::into);
            // If stderr is closed too, only the exit code can report the error.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
