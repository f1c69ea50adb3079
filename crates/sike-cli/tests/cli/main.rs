//! The `sike` binary, as a user runs it.

mod bench;
#[cfg(target_os = "linux")]
mod delivery;
#[cfg(target_os = "linux")]
mod device;
mod files;
mod general;
mod kat;
mod peers;
mod text;

// The library has already compiled the KEM that the test device runs. Linking it lets this crate
// reuse that code, which rustc does below opt-level 2.
use sike_cli as _;
use std::process::{Command, Output};
use std::{fs, path::PathBuf};

/// An empty folder to run the command in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the key pair `sk` and `pk`, the ciphertext `ct`, and the printed shared secret.
    fn with_exchange(set: &str) -> (Self, String) {
        let folder = Self::new();
        assert_eq!(folder.ok(&format!("keygen --set {set} --secret-key sk --public-key pk")), "");
        let shared = folder.ok(&format!("encaps --set {set} --public-key pk --ciphertext ct"));
        (folder, shared)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sike"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    /// The output of a command that succeeds quietly.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (code, stdout, stderr) = self.run(line);
        assert_eq!((code, stderr.as_str()), (Some(0), ""), "{line}");
        stdout
    }

    #[track_caller]
    fn exits(&self, expected_code: i32, line: &str, message: &str) {
        let (code, stdout, stderr) = self.run(line);
        assert_eq!((code, stdout.as_str()), (Some(expected_code), ""), "{line}: {stderr}");
        assert!(stderr.contains(message), "{line}: {stderr}");
    }

    #[track_caller]
    fn fails(&self, line: &str, message: &str) {
        self.exits(1, line, message);
    }
}
