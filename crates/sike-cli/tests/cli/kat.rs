use crate::Folder;
use sha2::{Digest, Sha256};

fn with_answers(set: &str, count: usize) -> (Folder, String) {
    let folder = Folder::new();
    let text = folder.ok(&format!("kat --generate --set {set} --count {count}"));
    folder.write("a.rsp", &text);
    (folder, text)
}

/// A file of the repository's `kat` folder.
fn repository_file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../kat/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn generated_files_are_the_official_ones_and_reveal_their_version() {
    for (set, header) in [("SIKEp503", "# SIKEp503\n\n"), ("SIKEp503_round1", "# SIKEp503\n\n")] {
        let (folder, text) = with_answers(set, 10);
        let digest = hex::encode(Sha256::digest(text.strip_prefix(header).unwrap()));
        assert!(repository_file("digests.txt").contains(&format!("{set} 10 {digest}")));
        assert!(folder.ok("kat a.rsp").starts_with(&format!("{set}: 10 records match")));
        let (fewer, more) = (folder.ok("kat a.rsp --count 3"), folder.ok("kat a.rsp --count 11"));
        assert!(fewer.contains("3 records match") && !fewer.contains("--count"));
        assert!(more.contains("the file has only 10 of the 11 that --count asks for"));
        folder.fails("kat a.rsp --set SIKEp434", "pk at line 5");
    }
}

#[test]
fn the_first_mismatch_is_named() {
    let (folder, text) = with_answers("SIKEp434", 3);
    for (line, field) in [(11, "pk"), (12, "pk"), (13, "sk"), (14, "ct"), (15, "ss")] {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        for line in [line, 22] {
            let last = lines[line - 1].pop();
            lines[line - 1].push(if last == Some('0') { '1' } else { '0' });
        }
        folder.write("a.rsp", lines.join("\n"));
        folder.fails("kat a.rsp", &format!("record count = 1: {field} at line {}", line.max(12)));
    }
}

#[test]
fn decapsulation_records_are_checked() {
    let (folder, cases) = (Folder::new(), repository_file("cases/SIKEp503_round1.decaps.rsp"));
    folder.write("a.rsp", &cases);
    assert!(folder.ok("kat a.rsp").starts_with("SIKEp503_round1: 18 records match"));
    let last = cases.rfind("ss = ").unwrap();
    folder.write("a.rsp", format!("{}ss = {}", &cases[..last], "00".repeat(16)));
    folder.fails("kat a.rsp", "record count = 17: ss");
}

#[test]
fn compressed_sets_are_known_by_their_lengths() {
    let (folder, shared) = Folder::with_exchange("SIKEp503_compressed");
    assert_eq!(folder.ok("decaps --secret-key sk --ciphertext ct"), shared);
    folder.write("a.rsp", repository_file("cases/SIKEp434_compressed.rare-basis.rsp"));
    assert!(folder.ok("kat a.rsp").starts_with("SIKEp434_compressed: 1 record matches"));
}

#[test]
fn other_encodings_and_layouts_are_read() {
    let (folder, text) = with_answers("SIKEp434", 2);
    let powershell = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for form in [
        powershell.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.to_lowercase().replace("\n\n", "\n").replace(" = ", "=").into_bytes(),
        text.replace("pk = ", "pk =\n    ").into_bytes(),
        format!("Ответы для SIKE, p = 434\n-----\n{text}").into_bytes(),
        text.replace("count", "[SIKEp434]\n[L = 16]\ncount").into_bytes(),
    ] {
        folder.write("a.rsp", form);
        assert!(folder.ok("kat a.rsp").contains("2 records match"));
    }
}

#[test]
fn a_damaged_file_never_passes() {
    let (folder, text) = with_answers("SIKEp434", 2);
    for (content, message) in [
        (String::new(), "no records"),
        ("# SIKEp434\n".into(), "no records"),
        ("hello\n".into(), "no records"),
        (text.replace("count = 0\nseed", " sed"), "line 3, column 2 is not count, seed"),
        (text[..text.rfind("ss = ").unwrap()].into(), "record count = 1 has no ss"),
        (text[..text.len() - 6].into(), "ss at line 15"),
        (text.replace("seed = ", "seed = 00"), "a seed has 48 bytes"),
        (text.replace("count = 1", "count = one"), "line 10, column 9"),
        ("\0\u{1}\u{2}\u{3}".repeat(50), "binary data"),
    ] {
        folder.write("a.rsp", content);
        folder.fails("kat a.rsp", message);
    }
    std::fs::File::create(folder.path("a.rsp")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.fails("kat a.rsp", "larger than 256 MiB");
    folder.fails("kat --generate", "--set");
    folder.exits(2, "kat a.rsp --count 0", "--count");
}
