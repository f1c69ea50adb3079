//! Tests an installed `libsike` from C, on Linux.

use super::install::SONAME;
use anyhow::{Result, ensure};
use sike_kem::{ByteArray, Kem, ParameterSet, Portable, Seed, Software};
use sike_process::output;
use std::{collections::BTreeSet, fs, path::Path, process::Command};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Linking {
    Dynamic,
    Static,
    /// With the path of the shared library in place of `-lsike`.
    ByPath,
}

pub(crate) fn test(profile: &str) -> Result<()> {
    let prefix = &crate::workspace_root().join("target/c-tests");
    super::install(prefix, profile)?;
    check_shared_object(prefix)?;
    let mut exchanges = String::new();
    sike_kem::for_each_kem_set!(S => { exchanges += &exchange::<S>() });
    for (linking, manner) in [(Linking::Dynamic, "dynamically"), (Linking::Static, "statically")] {
        for (program, expected) in [("exchanges", ""), ("own_randombytes", &exchanges)] {
            let printed = output(&mut compile(prefix, program, linking)?)?;
            ensure!(printed == expected, "{program} printed:\n{printed}instead of:\n{expected}");
            println!("{program}.c passes, linked {manner}");
        }
    }
    let answers = crate::workspace_root().join("kat/peers/microsoft-compressed-sidh.txt");
    print!("{}", output(compile(prefix, "peer_answers", Linking::Dynamic)?.arg(answers))?);
    print!("{}", output(&mut compile(prefix, "rounding", Linking::Dynamic)?)?);

    let mut small_stack = compile(prefix, "small_stack", Linking::ByPath)?;
    let needed = output(Command::new("readelf").arg("--dynamic").arg(small_stack.get_program()))?;
    ensure!(needed.contains(&format!("[{SONAME}]")), "a program keeps the library's path");
    print!("{}", output(&mut small_stack)?);
    Ok(())
}

fn check_shared_object(prefix: &Path) -> Result<()> {
    let inspect = |tool: &str, flags: &[&str]| {
        output(Command::new(tool).args(flags).arg(prefix.join("lib/libsike.so")))
    };
    let symbols = inspect("nm", &["--dynamic", "--defined-only", "--format=just-symbols"])?;
    let header = fs::read_to_string(prefix.join("include/sike.h"))?;
    let declared: BTreeSet<&str> =
        header.lines().filter_map(|line| line.strip_prefix("int ")?.split('(').next()).collect();
    let exported = symbols.lines().collect();
    let odd: Vec<&&str> = declared.symmetric_difference(&exported).collect();
    ensure!(odd.is_empty(), "either not declared or not exported: {odd:?}");

    let headers = inspect("readelf", &["--dynamic", "--program-headers", "--wide"])?;
    ensure!(!headers.contains("TEXTREL"), "the code needs relocations");
    let is_plain_stack = |line: &str| line.contains("GNU_STACK") && line.contains(" RW ");
    ensure!(headers.lines().any(is_plain_stack), "the stack is executable");
    println!("libsike.so exports the header's {} functions", declared.len());
    Ok(())
}

/// Builds a program, and returns the command that runs it.
fn compile(prefix: &Path, program: &str, linking: Linking) -> Result<Command> {
    let is_static = linking == Linking::Static;
    let mut pkg_config = Command::new("pkg-config");
    pkg_config.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    let flags = output(
        pkg_config.args(["--cflags", "--libs", "sike"]).args(is_static.then_some("--static")),
    )?;
    let library = match linking {
        Linking::Dynamic => "-lsike".into(),
        Linking::Static => "-l:libsike.a".into(),
        Linking::ByPath => prefix.join("lib/libsike.so").into_os_string(),
    };
    let executable = prefix.join(program);
    let mut rows = String::from("-DROWS=");
    sike_kem::for_each_kem_set!(S => {
        let row = if S::COMPRESSED { "COMPRESSED" } else { "SET" };
        let name = S::NAME.trim_start_matches("SIKE").trim_end_matches("_compressed");
        rows += &format!("{row}({name}),");
    });
    output(
        Command::new("cc")
            .arg(rows)
            .args([
                "-std=c99",
                "-Wall",
                "-Wextra",
                "-Wpedantic",
                "-Werror",
                "-O2",
                "-pthread",
                "-o",
            ])
            .arg(&executable)
            .arg(crate::workspace_root().join(format!("crates/sike-ffi/c-tests/{program}.c")))
            .args(
                flags
                    .split_whitespace()
                    .map(|flag| if flag == "-lsike" { &*library } else { flag.as_ref() }),
            )
            // For `fesetround`. The other programs show that pkg-config's flags are enough.
            .args((program == "rounding").then_some("-lm")),
    )?;
    let library_path = (!is_static).then(|| ("LD_LIBRARY_PATH", prefix.join("lib")));
    let mut command = Command::new(executable);
    command.env_remove("LD_LIBRARY_PATH").envs(library_path);
    Ok(command)
}

/// The line that `own_randombytes.c` must print for a set.
fn exchange<S: ParameterSet>() -> String {
    let (mut seed, mut message) = (S::SeedBytes::ZERO, S::MessageBytes::ZERO);
    seed.as_mut().fill(0xa2);
    seed.as_mut()[..S::MessageBytes::LEN].fill(0xa1);
    message.as_mut().fill(0xa3);
    let Ok(key) = Software(Portable).key_from_seed(&Seed::<S>::new(seed));
    let Ok((ciphertext, shared)) =
        Software(Portable).encapsulate_message(key.public_key(), &message);
    let fields =
        [(*key.to_bytes()).as_ref(), ciphertext.as_ref(), shared.as_ref()].map(hex::encode);
    format!("{} {}\n", S::NAME, fields.join(" "))
}
