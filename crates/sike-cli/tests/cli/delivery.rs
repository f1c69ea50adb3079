//! Outputs arrive together or not at all, also through standard input and output.

use crate::Folder;
use nix::sys::signal::{Signal, kill};
use std::fs::{self, File};
use std::io::{PipeReader, Write};
use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const KEYGEN: &str = "keygen --set SIKEp434 --force";

/// Every file's name and content.
fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names.into_iter().map(|name| (name.clone(), folder.read(&name))).collect()
}

#[test]
fn an_output_that_fails_undoes_the_others() {
    let (folder, _) = Folder::with_exchange("SIKEp434");
    let before = contents(&folder);
    let closed_pipe = || Stdio::from(std::io::pipe().unwrap().1);
    let full_disk = || Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    let read_only = || Stdio::from(File::open("/dev/null").unwrap());
    for line in [
        "encaps --public-key pk --ciphertext new",
        "encaps --public-key pk --ciphertext ct --force",
        "encaps --public-key pk --ciphertext - --shared-secret new",
        "decaps --secret-key sk --ciphertext ct",
        &format!("{KEYGEN} --secret-key - --public-key pk"),
        &format!("{KEYGEN} --secret-key sk --public-key -"),
    ] {
        for stdout in [closed_pipe(), full_disk(), read_only()] {
            let output = folder.command(line).stdout(stdout).output().unwrap();
            let stderr = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(1), "{line}");
            assert!(stderr.contains("to standard output") && contents(&folder) == before, "{line}");
        }
    }
    let long = "k".repeat(300);
    folder.fails(&format!("{KEYGEN} --secret-key {long} --public-key pk"), "too long");
    folder.fails(&format!("{KEYGEN} --secret-key sk --public-key {long}"), "too long");
    assert!(contents(&folder) == before);

    let appended = File::options().append(true).open(folder.path("ct")).unwrap();
    let mut onto_itself = folder.command("encaps --public-key pk --ciphertext ct --force");
    assert_eq!(onto_itself.stdout(appended).output().unwrap().status.code(), Some(1));
    assert!(contents(&folder) == before);
}

/// Starts a key generation that has replaced `sk`, and waits for room to print the public key.
fn stuck_halfway(folder: &Folder) -> (Child, PipeReader) {
    const LINUX_PIPE_BYTES: usize = 64 << 10;
    let (old, (reader, mut writer)) = (folder.read("sk"), std::io::pipe().unwrap());
    writer.write_all(&[0; LINUX_PIPE_BYTES]).unwrap();
    let mut command = folder.command(&format!("{KEYGEN} --secret-key sk --public-key -"));
    let child = command.stdout(writer).stderr(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while !fs::read(folder.path("sk")).is_ok_and(|key| key != old) {
        assert!(start.elapsed() < Duration::from_secs(120), "the key is never replaced");
        std::thread::sleep(Duration::from_millis(5));
    }
    (child, reader)
}

#[test]
fn an_interrupt_leaves_nothing_half_done() {
    let (folder, _) = Folder::with_exchange("SIKEp434");
    let before = contents(&folder);
    for signal in [Signal::SIGTERM, Signal::SIGALRM] {
        let (mut child, reader) = stuck_halfway(&folder);
        kill(nix::unistd::Pid::from_raw(child.id() as i32), signal).unwrap();
        drop(reader);
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert!(contents(&folder) == before);
    }
}

#[test]
fn a_killed_process_leaves_the_old_key_in_plain_sight() {
    let (folder, _) = Folder::with_exchange("SIKEp434");
    let old = folder.read("sk");
    let (mut child, _reader) = stuck_halfway(&folder);
    child.kill().unwrap();
    child.wait().unwrap();
    let (name, _) = contents(&folder).into_iter().find(|(_, content)| *content == old).unwrap();
    assert!(name.starts_with("sike-old-"));
    assert_eq!(fs::metadata(folder.path(&name)).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let (folder, shared) = Folder::with_exchange("SIKEp434");
    let piped = |line: &str, file: &str| {
        let output = folder.command(line).stdin(File::open(folder.path(file)).unwrap()).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{line}");
        output.stdout
    };
    assert_eq!(piped("decaps --secret-key - --ciphertext ct", "sk"), shared.as_bytes());
    assert_eq!(piped("decaps --secret-key sk --ciphertext -", "ct"), shared.as_bytes());
    assert_eq!(piped("public-key --secret-key - --public-key -", "sk"), folder.read("pk"));
    assert_eq!(piped("convert - -", "ct"), folder.read("ct"));
    assert!(piped("inspect -", "ct").starts_with(b"kind    ciphertext"));
    folder.write("a.rsp", folder.ok("kat --generate --set SIKEp434 --count 1"));
    assert!(piped("kat -", "a.rsp").starts_with(b"SIKEp434: 1 record matches"));

    folder.write("ct", piped("encaps --public-key - --ciphertext - --shared-secret ss", "pk"));
    assert_eq!(folder.ok("decaps --secret-key sk --ciphertext ct").as_bytes(), folder.read("ss"));
    assert_eq!(fs::metadata(folder.path("ss")).unwrap().permissions().mode() & 0o777, 0o600);

    folder
        .write("both", folder.ok(&format!("{KEYGEN} --secret-key - --public-key - --format pem")));
    let printed = folder.ok("encaps --public-key both --ciphertext - --hex");
    let (ciphertext, shared) = printed.split_once('\n').unwrap();
    folder.write("ct", ciphertext);
    assert_eq!(folder.ok("decaps --secret-key both --ciphertext ct"), shared);

    folder.fails("encaps --public-key pk --ciphertext -", "would run together");
    folder.fails("encaps --public-key - --ciphertext new", "standard input: ");
    folder.exits(2, "decaps --secret-key - --ciphertext -", "only one");
    assert!(!folder.path("-").exists());
}

#[test]
fn a_terminal_gets_no_raw_bytes() {
    use serialport::SerialPort;
    let (folder, (_master, slave)) = (Folder::new(), serialport::TTYPort::pair().unwrap());
    let terminal = File::options().write(true).open(slave.name().unwrap()).unwrap();
    let mut command = folder.command(&format!("{KEYGEN} --secret-key - --public-key pk"));
    let output = command.stdout(terminal).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("is a terminal; add --hex"));
    assert!(contents(&folder).is_empty());
}

#[test]
fn a_broken_symbolic_link_is_named() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("gone", folder.path("link")).unwrap();
    folder.fails("inspect link", "link: this is a link to gone");
    folder.fails(&format!("{KEYGEN} --secret-key link --public-key pk"), "a link to gone");
}
