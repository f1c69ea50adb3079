//! The `sike` command. SIKE is broken: a laptop recovers the secret key.

fn main() -> std::process::ExitCode {
    sike_cli::main()
}
