//! The keys of other libraries, and `inspect`, `convert` and `public-key`.

use crate::Folder;
use sike_kem::any::Set;

const DECAPS: &str = "decaps --secret-key sk --ciphertext ct";

/// A folder with the files of `kat/peers` and `kat/refused`.
fn with_samples() -> Folder {
    let folder = Folder::new();
    for name in ["peers", "refused"] {
        let samples = format!("{}/../../kat/{name}", env!("CARGO_MANIFEST_DIR"));
        for entry in std::fs::read_dir(samples).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
    }
    folder
}

#[test]
fn each_sample_opens_and_is_written_again_byte_for_byte() {
    let folder = with_samples();
    for (stem, ending, format, set) in [
        ("circl-SIKEp434", "", "seed", "SIKEp434"),
        ("sike-java-SIKEp434", "", "padded", "SIKEp434"),
        ("bouncy-castle-SIKEp434", ".der", "der", "SIKEp434"),
        ("bouncy-castle-SIKEp434", ".pem", "pem", "SIKEp434"),
        ("bouncy-castle-SIKEp434_compressed", ".der", "der", "SIKEp434_compressed"),
        ("bouncy-castle-SIKEp434_compressed", ".pem", "pem", "SIKEp434_compressed"),
    ] {
        let (sk, pk) = (format!("{stem}.sk{ending}"), format!("{stem}.pk{ending}"));
        let shared = folder.ok(&format!("decaps --secret-key {sk} --ciphertext {stem}.ct"));
        assert_eq!(shared.as_bytes(), folder.read(&format!("{stem}.ss")));
        let sent = folder.ok(&format!("encaps --public-key {pk} --ciphertext ct --force"));
        assert_eq!(folder.ok(&format!("decaps --secret-key {sk} --ciphertext ct")), sent);

        for file in [&sk, &pk] {
            folder.ok(&format!("convert {file} official --force"));
            folder.ok(&format!("convert official again --format {format} --force"));
            assert_eq!(folder.read("again"), folder.read(file), "{file}");
        }
        folder
            .ok(&format!("public-key --secret-key {sk} --public-key pk --format {format} --force"));
        assert_eq!(folder.read("pk"), folder.read(&pk));
        let report = folder.ok(&format!("inspect {sk}"));
        let start = format!("kind    secret key\nset     {set}\nformat  {format}, as ");
        assert!(report.starts_with(&start) && report.contains("\nvalid   yes"), "{report}");
    }
}

#[test]
fn every_set_has_its_formats() {
    // The bytes of a seed and of a padded one, and the last number of the identifier.
    let expected = |set: Set| match &set.name()[4..] {
        "p434" => (44, Some(71), Some(1)),
        "p503" => (56, Some(87), Some(2)),
        "p610" => (62, Some(101), Some(3)),
        "p751" => (80, Some(126), Some(4)),
        "p503_round1" => (56, None, None),
        "p751_round1" => (80, None, None),
        "p964_round1" => (100, None, None),
        "p434_compressed" => (43, None, Some(5)),
        "p503_compressed" => (56, None, Some(6)),
        "p610_compressed" => (63, None, Some(7)),
        "p751_compressed" => (79, None, Some(8)),
        other => panic!("{other} has no row"),
    };
    for set in Set::all() {
        let (folder, (seed, padded, arc)) = (Folder::new(), expected(set));
        let reopens = |file: &str, option: &str| {
            folder.ok(&format!("convert {file} again --force {option}"));
            assert_eq!(folder.read("again"), folder.read("sk"), "{set} {file}");
        };
        folder.ok(&format!("keygen --set {set} --secret-key seed --public-key pk --format seed"));
        assert_eq!(folder.read("seed").len(), seed);
        if [56, 80].contains(&seed) {
            folder
                .fails("convert seed sk", "more than one set: choose the parameter set with --set");
            folder.ok(&format!("convert seed sk --set {set}"));
        } else {
            folder.ok("convert seed sk");
        }
        assert!(folder.read("sk").starts_with(&[folder.read("seed"), folder.read("pk")].concat()));

        if let Some(length) = padded {
            folder.ok("convert sk padded --format padded");
            assert_eq!(folder.read("padded").len(), length);
            reopens("padded", "");
        } else {
            folder.fails("convert sk padded --format padded", "only sike-java pads");
        }
        if let Some(arc) = arc {
            folder.ok("convert sk der --format der");
            assert_eq!(
                hex::encode(&folder.read("der")[11..22]),
                format!("2b0601040181b01a05040{arc}")
            );
            reopens("der", "");
            folder.ok(&format!("convert pk pem --format pem --set {set}"));
            assert!(
                folder
                    .ok("inspect pem")
                    .starts_with(&format!("kind    public key\nset     {set}\n"))
            );
        } else {
            folder.fails("convert sk der --format der", "has no identifier");
        }
    }
}

#[test]
fn a_set_is_asked_for_only_where_it_matters() {
    let (folder, shared) = Folder::with_exchange("SIKEp503");
    folder.ok("convert pk pk.hex --hex");
    folder.fails("convert pk pk.der --format der", "--set: SIKEp503 or SIKEp503_round1");
    assert!(folder.ok("inspect pk").contains("SIKEp503 or SIKEp503_round1\n"));
    assert!(folder.ok("inspect sk").contains("set     SIKEp503\n"));
    folder.ok("convert sk seed --format seed");
    let decaps = "decaps --secret-key seed --ciphertext ct";
    folder.fails(decaps, "--set: SIKEp503 or SIKEp503_round1\n");
    assert_eq!(folder.ok(&format!("{decaps} --set SIKEp503")), shared);

    let (folder, shared) = Folder::with_exchange("SIKEp503_compressed");
    folder.ok("convert sk seed --format seed");
    assert_eq!(folder.ok(decaps), shared);
}

#[test]
fn refused_keys_are_named() {
    let folder = with_samples();
    let round_2 = "of SIKEp434_compressed in the format of round 2";
    let too_long = "its scalar has more than the 217 bits that the specification allows";
    for (file, message) in [("round2-compressed.rsp", round_2), ("scalar-218-bits.rsp", too_long)] {
        for line in [
            format!("kat {file}"),
            format!("decaps --secret-key {file} --ciphertext {file}"),
            format!("public-key --secret-key {file} --public-key new"),
            format!("inspect {file}"),
        ] {
            let (code, stdout, stderr) = folder.run(&line);
            let said = stdout + &stderr;
            assert!(code == Some(1) && said.contains(message), "{line}: {said}");
            assert!(["cut short", "parity", "odd"].iter().all(|word| !said.contains(word)));
        }
    }
    for (length, prime) in [(239, 434), (280, 503), (336, 610), (413, 751)] {
        folder.write("sk", vec![0x80; length]);
        folder.fails(
            DECAPS,
            &format!("secret key of SIKEp{prime}_compressed in the format of round 2"),
        );
        assert!(folder.run("inspect sk").1.contains("round 2"));
    }
    folder.write("sk", [0x81; 43]);
    folder.fails("convert sk new", "its scalar is odd");
    folder.write("sk", [0x80; 71]);
    folder.fails("convert sk new", "sike-java, but does not end in zeros");
}

#[test]
fn a_wrong_container_is_explained() {
    let folder = with_samples();
    let der = folder.read("bouncy-castle-SIKEp434.sk.der");
    let pem = String::from_utf8(folder.read("bouncy-castle-SIKEp434.sk.pem")).unwrap();
    let with_byte = |index: usize, byte: u8| [&der[..index], &[byte], &der[index + 1..]].concat();
    // As long as a seed of SIKEp434.
    let ed25519 = hex::decode(format!("302a300506032b6570032100{}", "01".repeat(32))).unwrap();
    let cases: [(Vec<u8>, &str); _] = [
        (der[..374].into(), "the DER is damaged"),
        ([&der[..], b"\n"].concat(), "bytes added"),
        (with_byte(21, 9), "algorithm 1.3.6.1.4.1.22554.5.4.9, which is no set"),
        (with_byte(21, 2), "a SIKEp503 secret key has 434 bytes"),
        (with_byte(26, 3), "Bouncy Castle's form"),
        (with_byte(50, !der[50]), "does not give the public key"),
        (ed25519, "algorithm 1.3.101.112"),
        (folder.read("bouncy-castle-SIKEp434.pk.der"), "a public key, not a secret key"),
        (folder.read("bouncy-castle-SIKEp434.pk.pem"), "a public key, not a secret key"),
        (pem.replace("PRIVATE", "ENCRYPTED PRIVATE").into(), "an encrypted key"),
        (pem.replace("PRIVATE KEY", "CERTIFICATE").into(), "neither a PRIVATE KEY"),
        (pem.replace("END PRIVATE", "END PUBLIC").into(), "ends damaged PEM"),
        (pem[..300].into(), "line 1, column 6 starts PEM that has no END"),
        (pem.replacen("MIIB", "MI*B", 1).into(), "line 2, column 3 is not Base64"),
        (pem.repeat(2).into(), "line 12 starts a second secret key"),
    ];
    for (content, message) in cases {
        folder.write("sk", content);
        folder.fails("public-key --secret-key sk --public-key new", message);
    }
    folder.fails("convert sk new", "line 12 starts a second value");
    folder.write("sk", der);
    folder.fails(&format!("{DECAPS} --set SIKEp503"), "key of SIKEp434, not of SIKEp503");
    folder.fails("convert sk sk --force", "file of its own");
    folder.fails("convert circl-SIKEp434.ct new --format pem", "hold only keys");
    folder.exits(2, "convert sk new --format pem --hex", "--hex");
}

#[test]
fn inspect_judges_each_value_and_shows_none() {
    let folder = with_samples();
    let (code, report, _) = folder.run("inspect scalar-218-bits.rsp");
    let verdicts = report.lines().filter_map(|line| line.strip_prefix("valid   "));
    assert_eq!(verdicts.map(|verdict| &verdict[..2]).collect::<Vec<_>>(), ["ye", "no", "ye", "ye"]);
    assert!(code == Some(1) && report.contains("line    5\nkind    secret key\n"), "{report}");
    assert!(report.split_whitespace().all(|word| word.len() < 24));

    folder.write("pk", [0xff; 330]);
    assert!(folder.run("inspect pk").1.ends_with("a coordinate is not below the prime\n"));
    folder.fails("convert pk new", "not below the prime");
    let (code, report, _) = folder.run("inspect circl-SIKEp434.ct --set SIKEp610");
    assert!(code == Some(1) && report.contains("probably a ciphertext of SIKEp434"));
}
