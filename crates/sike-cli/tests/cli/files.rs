use crate::Folder;
use std::fs;

const DECAPS: &str = "decaps --secret-key sk --ciphertext ct";

#[test]
fn an_exchange_through_files_needs_no_set_to_decapsulate() {
    for (set, digits) in [("SIKEp434", 32), ("SIKEp503", 48), ("SIKEp503_round1", 32)] {
        let (folder, shared) = Folder::with_exchange(set);
        assert_eq!(hex::decode(shared.strip_suffix('\n').unwrap()).unwrap().len() * 2, digits);
        assert_eq!(folder.ok(DECAPS), shared);
    }
}

#[test]
fn the_versions_of_sike_are_not_confused() {
    let (folder, _) = Folder::with_exchange("SIKEp503_round1");
    folder.fails("encaps --public-key pk --ciphertext other", "SIKEp503 or SIKEp503_round1");
    folder.fails(&format!("{DECAPS} --set SIKEp503"), "other version of SIKE");
}

#[test]
fn hex_output_is_read_back() {
    let folder = Folder::new();
    folder.ok("keygen --set SIKEp434 --secret-key sk --public-key pk --hex");
    let shared = folder.ok("encaps --public-key pk --ciphertext ct --hex");
    assert_eq!(hex::decode(folder.read("ct").strip_suffix(b"\n").unwrap()).unwrap().len(), 346);
    assert_eq!(folder.ok(DECAPS), shared);
}

#[test]
fn a_wrong_file_is_explained() {
    let (folder, _) = Folder::with_exchange("SIKEp434");
    let (key, digits) = (folder.read("pk"), hex::encode(folder.read("pk")));
    let cases: [(Vec<u8>, &str); _] = [
        (
            folder.read("ct"),
            "has 330 bytes, but this has 346; it is probably a ciphertext of SIKEp434",
        ),
        (vec![0; 378], "probably a public key of SIKEp503 or SIKEp503_round1"),
        ([&key[..], b"\r\n"].concat(), "with a line end added"),
        (key[..300].into(), "cut short"),
        (digits[..330].into(), "this has 165"),
        (Vec::new(), "it is empty"),
        (digits[1..].into(), "odd number"),
        (format!("ct = {digits}").into(), "this is a ciphertext, not a public key"),
        (format!("pk = {digits}\npk = {digits}").into(), "line 2 starts a second"),
        (vec![0xff; 330], "not below the prime"),
        ([&key[110..220], &key[..110], &key[220..]].concat(), "swapped"),
        (vec![b'0'; (1 << 20) + 1], "larger than 1 MiB"),
    ];
    for (content, message) in cases {
        folder.write("bad", content);
        folder.fails("encaps --set SIKEp434 --public-key bad --ciphertext new", message);
    }
    folder.fails("encaps --public-key missing --ciphertext new", "missing: ");
    folder.fails("encaps --public-key . --ciphertext new", "folder");
    assert!(!folder.path("new").exists());
}

#[test]
fn no_file_is_lost() {
    let (folder, _) = Folder::with_exchange("SIKEp434");
    let contents = || ["sk", "pk", "ct"].map(|name| folder.read(name));
    let before = contents();
    let keygen = "keygen --set SIKEp434";
    for (line, message) in [
        (format!("{keygen} --secret-key sk --public-key new"), "--force"),
        (format!("{keygen} --secret-key new --public-key pk"), "--force"),
        (format!("{keygen} --secret-key new --public-key ./new"), "file of its own"),
        (format!("{keygen} --secret-key sk --public-key nowhere/pk --force"), "folder"),
        (format!("{keygen} --secret-key . --public-key pk --force"), "not a regular file"),
        ("encaps --public-key pk --ciphertext ct".into(), "--force"),
        ("encaps --public-key pk --ciphertext pk --force".into(), "file of its own"),
    ] {
        folder.fails(&line, message);
        assert_eq!(
            (contents(), fs::read_dir(&folder.0).unwrap().count()),
            (before.clone(), 3),
            "{line}"
        );
    }
    folder.ok(&format!("{keygen} --secret-key sk --public-key pk --force"));
    assert!(folder.read("sk") != before[0] && folder.read("sk").ends_with(&folder.read("pk")));
}

#[test]
#[cfg(unix)]
fn a_secret_key_is_private_even_where_it_replaces_a_public_file() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("sk", "");
    fs::set_permissions(folder.path("sk"), fs::Permissions::from_mode(0o644)).unwrap();
    folder.ok("keygen --set SIKEp434 --secret-key sk --public-key pk --force");
    assert_eq!(fs::metadata(folder.path("sk")).unwrap().permissions().mode() & 0o777, 0o600);
    folder.fails("encaps --public-key /dev/zero --ciphertext ct", "larger than 1 MiB");
}
