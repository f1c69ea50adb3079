//! Two versions of the core in one shared library, which a C program loads.

use crate::cross::Target;
use anyhow::{Context, Result, ensure};
use sike_process::{output, run};
use std::{fs, path::Path, process::Command};

/// With link-time optimisation, so that the assembly of both versions meets in one module.
const MANIFEST: &str = r#"
[workspace]

[package]
name = "both"
edition = "2024"

[lib]
path = "lib.rs"
crate-type = ["cdylib"]

[dependencies]
newer = { package = "sike-probe", path = "../../xtask/probe" }
older = { package = "sike-probe", path = "$OLDER/xtask/probe" }

[profile.release]
opt-level = 1
lto = true
"#;

const LIBRARY: &str = r#"
#[unsafe(no_mangle)]
extern "C" fn both_run() -> bool {
    [newer::run, older::run].iter().all(|run| {
        let mut runs = 0;
        run(&mut |_| runs += 1);
        runs > 0
    })
}
"#;

const PROGRAM: &str = "_Bool both_run(void);\nint main(void) { return !both_run(); }\n";

pub(super) fn check() -> Result<()> {
    // The older crates must lie outside this workspace, or they would inherit its version number.
    let older = tempfile::tempdir()?;
    write_older_version(older.path())?;
    let manifest = &*MANIFEST.replace("$OLDER", &older.path().to_string_lossy());
    let package = crate::workspace_root().join("target/linking");
    fs::create_dir_all(&package)?;
    fs::copy(crate::workspace_root().join("Cargo.lock"), package.join("Cargo.lock"))?;
    for (name, text) in [("Cargo.toml", manifest), ("lib.rs", LIBRARY), ("main.c", PROGRAM)] {
        fs::write(package.join(name), text)?;
    }
    [None, Some(Target::AARCH64), Some(Target::ARMV7)]
        .iter()
        .try_for_each(|target| load(&package, target.as_ref()))
}

/// The same sources, in a workspace with another version number.
fn write_older_version(folder: &Path) -> Result<()> {
    let root = crate::workspace_root();
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let shared = &manifest[manifest.find("[workspace.package]").context("no shared settings")?..];
    let version = format!("\"{}\"", env!("CARGO_PKG_VERSION"));
    fs::write(folder.join("Cargo.toml"), shared.replace(&version, "\"0.0.0\""))?;
    run(Command::new("ln").arg("-sf").args([root.join("crates"), root.join("xtask")]).arg(folder))
}

/// Builds the library, inspects it and runs a program with it: on `target`, or else on this machine.
fn load(package: &Path, target: Option<&Target>) -> Result<()> {
    let mut cargo =
        target.map_or_else(|| Command::new(env!("CARGO")), |target| target.cargo("build"));
    cargo.args(target.is_none().then_some("build")).args(["--quiet", "--release"]);
    run(cargo.current_dir(package).env("CARGO_TARGET_DIR", package.join("target")))?;
    let built = package.join("target").join(target.map_or("", |target| target.triple));
    let (library, program) = (built.join("release/libboth.so"), built.join("release/main"));

    let headers = output(Command::new("readelf").args(["-W", "-d", "-l"]).arg(&library))?;
    ensure!(!headers.contains("TEXTREL"), "{} has relocations in its code", library.display());
    let stack = headers.lines().find(|line| line.contains("GNU_STACK"));
    let is_executable = stack.is_none_or(|line| !line.contains(" RW  "));
    ensure!(!is_executable, "{} makes the stack executable", library.display());

    let mut compiler = Command::new(target.map_or("gcc".into(), Target::compiler));
    run(compiler.arg(package.join("main.c")).arg(&library).arg("-o").arg(&program))?;
    let runner = target.map(Target::runner).unwrap_or_default();
    run(Command::new("env").args(runner.split_whitespace()).arg(program))?;
    println!(
        "two versions load and run on {}",
        target.map_or("this machine", |target| target.name)
    );
    Ok(())
}
