//! Runs a static Linux program under Bochs, on the ROM of xtask/bochs/rom.s.

use anyhow::{Context, Result, bail};
use sike_process::{run, spawn};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const MEMORY_MIB: usize = 256;
const FILES_ADDRESS: usize = 32 << 20;
/// Wrong arithmetic can make a search endless.
const TIME_LIMIT: &str = "30m";

/// One of Bochs's CPU models, under a system that saves the registers which `xcr0` names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cpu {
    pub(super) model: &'static str,
    /// An extension to remove from the model, by Bochs's name for it.
    pub(super) without: Option<&'static str>,
    /// Zero stands for a system that has not enabled XSAVE.
    pub(super) xcr0: usize,
}

impl Cpu {
    pub(super) const WITH_IFMA: Self = Self::new("tigerlake", 0xe7);

    pub(super) const fn new(model: &'static str, xcr0: usize) -> Self {
        Self { model, without: None, xcr0 }
    }

    pub(super) const fn without(self, extension: &'static str) -> Self {
        Self { without: Some(extension), ..self }
    }
}

/// What the program prints, on both its standard output and its standard error. It must succeed.
pub(super) fn output(cpu: Cpu, program: &Path, input: &str) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let elf = fs::read(program)?;
    fs::write(folder.join("files"), [&elf, input.as_bytes()].concat())?;
    assemble_rom(folder, cpu, elf.len(), input.len())?;
    fs::write(folder.join("bochsrc"), configuration(cpu))?;

    let console = File::create(folder.join("console"))?;
    let mut bochs = emulator()?;
    bochs.args(["-q", "-f", "bochsrc"]);
    bochs.current_dir(folder).stdin(Stdio::null()).stdout(console.try_clone()?).stderr(console);
    // Bochs reports a failure even after a requested shutdown, so only the program's status counts.
    let ending = spawn(&mut bochs)?.wait()?;

    // Bochs creates a port's file when the first byte arrives.
    let read = |name: &str| fs::read(folder.join(name)).unwrap_or_default();
    let text = String::from_utf8(read("output")).context("the program printed no text")?;
    match read("status")[..] {
        [0] => Ok(text),
        [status] => bail!("{text}{} ended with status {status} under Bochs", program.display()),
        _ => bail!(
            "{}{text}Bochs ended ({ending}) before {} did; its limit is {TIME_LIMIT}",
            String::from_utf8_lossy(&read("console")),
            program.display()
        ),
    }
}

/// The Bochs that xtask/bochs/fetch.sh unpacks, on its own C library and with a time limit.
fn emulator() -> Result<Command> {
    run(&mut Command::new(crate::workspace_root().join("xtask/bochs/fetch.sh")))?;
    let usr = crate::workspace_root().join("target/bochs/emulator/usr");
    let libraries = usr.join("lib/x86_64-linux-gnu");
    let mut bochs = Command::new("timeout");
    bochs
        // Bochs ignores SIGTERM, so `timeout` must follow that with SIGKILL.
        .args(["--foreground", "--kill-after=1", TIME_LIMIT])
        .arg(libraries.join("ld-linux-x86-64.so.2"))
        .arg("--library-path")
        .args([&libraries, &usr.join("bin/bochs-bin")])
        .env("LTDL_LIBRARY_PATH", libraries.join("bochs/plugins"))
        .env("BXSHARE", usr.join("share/bochs"))
        .env("TERM", "dumb");
    Ok(bochs)
}

fn assemble_rom(folder: &Path, cpu: Cpu, program_bytes: usize, input_bytes: usize) -> Result<()> {
    let symbols = [
        ("FILES", FILES_ADDRESS),
        ("PROGRAM_BYTES", program_bytes),
        ("INPUT_BYTES", input_bytes),
        ("MEMORY_BYTES", MEMORY_MIB << 20),
        ("XCR0", cpu.xcr0),
    ];
    run(Command::new("as")
        .current_dir(folder)
        .args(symbols.map(|(name, value)| format!("--defsym={name}={value}")))
        .args(["--fatal-warnings", "-o", "rom.o"])
        .arg(crate::workspace_root().join("xtask/bochs/rom.s")))?;
    let link = ["-Ttext=0xf0000", "--entry=0", "--oformat=binary", "-o", "rom", "rom.o"];
    run(Command::new("ld").current_dir(folder).args(link))
}

/// `ips` only sets the pace of the emulated timers, which cost less time when it is high.
fn configuration(Cpu { model, without, .. }: Cpu) -> String {
    let without = without.map(|name| format!(", exclude_features={name}")).unwrap_or_default();
    format!(
        "romimage: file=rom
        vgaromimage: file=$BXSHARE/VGABIOS-lgpl-latest
        optramimage1: file=files, address={FILES_ADDRESS:#x}
        memory: guest={MEMORY_MIB}, host={MEMORY_MIB}
        cpu: model={model}, reset_on_triple_fault=0, ips=1000000000{without}
        parport1: enabled=1, file=output
        parport2: enabled=1, file=status
        display_library: term
        sound: driver=dummy
        speaker: enabled=0
        info: action=ignore
        panic: action=fatal
        "
    )
}
