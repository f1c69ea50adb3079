use crate::Folder;
use sike_kem::Backend;

#[test]
fn the_warning_comes_first() {
    for line in ["--help", "-h", "keygen --help", "demo", "info"] {
        assert!(Folder::new().ok(line).starts_with("SIKE is broken"), "{line}");
    }
}

#[test]
fn the_demo_runs_on_the_chosen_set_and_back_end() {
    let folder = Folder::new();
    assert!(
        folder.ok("demo").contains(&format!("SIKEp434 on the {} back end", Backend::fastest()))
    );
    let output = folder.ok("demo --set sikeP503_ROUND1 --backend Portable");
    assert!(output.contains("SIKEp503_round1 on the portable back end"));
    assert!(output.ends_with("The shared secrets match (16 bytes).\n"));
}

#[test]
fn info_lists_sizes_and_the_back_end_in_use() {
    let output = Folder::new().ok("--backend portable info");
    let rows: Vec<Vec<&str>> =
        output.lines().map(|line| line.split_whitespace().collect()).collect();
    assert!(rows.contains(&vec!["SIKEp964_round1", "726", "826", "766", "32"]));
    assert!(rows.contains(&vec!["portable", "in", "use"]));
}

#[test]
fn wrong_names_list_the_right_ones() {
    let folder = Folder::new();
    folder.exits(2, "demo --set SIKEp435", "SIKEp434, SIKEp503");
    folder.exits(2, "demo --backend avx", "this CPU has: portable");
    for name in Backend::NAMES.iter().filter(|name| name.parse::<Backend>().is_err()) {
        folder.exits(2, &format!("demo --backend {name}"), "cannot run that back end");
    }
    folder.fails("keygen --secret-key sk --public-key pk", "--set: SIKEp434, SIKEp503");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in
        ["kat --generate --set SIKEp434", "info", "demo", "--help", "man", "completions zsh"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Folder::new().command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
fn completions_know_the_commands_and_the_sets() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = folder.ok(&format!("completions {shell}"));
        assert!(
            ["decaps", "secret-key", "SIKEp964_round1"].iter().all(|word| script.contains(word))
        );
    }
    folder.exits(2, "completions csh", "bash");
}

#[test]
fn the_manual_page_warns_first_and_has_every_option() {
    let page = Folder::new().ok("man");
    let parts =
        [".TH sike 1", "SIKE is broken", ".SH SYNOPSIS", "sike keygen", r"\-\-force", "sike bench"];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
}
