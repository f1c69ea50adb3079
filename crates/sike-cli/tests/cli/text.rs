//! Keys as text, the way people save it.

use crate::Folder;
use base64ct::{Base64, Encoding};

const DECAPS: &str = "decaps --secret-key sk --ciphertext ct";

fn wrap(text: &str, width: usize, line_end: &str) -> String {
    let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join(line_end)
}

fn join(bytes: &[u8], spell: fn(&u8) -> String, separator: &str) -> String {
    bytes.iter().map(spell).collect::<Vec<_>>().join(separator)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[track_caller]
fn all_open(folder: &Folder, shared: &str, forms: &[Vec<u8>]) {
    for (index, form) in forms.iter().enumerate() {
        folder.write("sk", form);
        assert_eq!(folder.run(DECAPS), (Some(0), shared.into(), String::new()), "form {index}");
    }
}

#[test]
fn hexadecimal_is_read() {
    let (folder, shared) = Folder::with_exchange("SIKEp434");
    let (key, ciphertext) = (folder.read("sk"), hex::encode(folder.read("ct")));
    let digits = hex::encode(&key);
    let pairs = |separator: &str| join(&key, |byte| format!("{byte:02X}"), separator);
    let wrapped = wrap(&digits, 75, "\r\n");
    let comment = "# Секретный ключ, μυστικό κλειδί. ".repeat(9);
    let forms = [
        pairs("").into(),
        pairs(" ").into(),
        pairs(":").into(),
        pairs("-").into(),
        pairs(";").into(),
        format!("0x{}", pairs(", 0x")).into(),
        format!("  0X{digits}\n\n").into(),
        format!("\u{feff}{wrapped}\r\n\u{1a}").into(),
        wrapped.replace('\n', "").into(),
        format!("sk = {wrapped}\n").into(),
        format!("sk: {digits}\n").into(),
        format!("private_key = \"{digits}\"\n").into(),
        format!("# clé\ncount = 3\nSK={digits}\nct = {ciphertext}\nnote = x\n").into(),
        format!("Bob's key of 2021\n=====\n\n[SIKEp434]\n{wrapped}").into(),
        format!("{comment}\n{digits}").into(),
        // Windows-1251.
        [b"# \xca\xeb\xfe\xf7\n", digits.as_bytes()].concat(),
        utf16(&format!("\u{feff}{comment}上\r\n{wrapped}\r\n"), u16::to_le_bytes),
        utf16(&format!("\u{feff}sk = {digits}"), u16::to_be_bytes),
        utf16(&digits, u16::to_le_bytes),
        utf16(&format!("{comment}\r\nsk = 0x{digits}\r\n"), u16::to_be_bytes),
    ];
    all_open(&folder, &shared, &forms);
}

#[test]
fn base64_pem_and_arrays_are_read() {
    let (folder, shared) = Folder::with_exchange("SIKEp434");
    let pem = folder.ok("convert sk - --format pem");
    let public_pem = folder.ok("convert pk - --format pem");
    let key = folder.read("sk");
    let (base64, in_c) =
        (Base64::encode_string(&key), join(&key, |byte| format!("{byte:#04x}"), ", "));
    let body: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
    let public_array = format!("{:?}", folder.read("pk"));
    let forms = [
        base64.clone().into(),
        wrap(&base64, 76, "\r\n").into(),
        wrap(base64.trim_end_matches('='), 64, "\n").into(),
        format!("My secret key\n{base64}\n").into(),
        format!("sk = \"{base64}\"").into(),
        body.clone().into(),
        format!("Bob's keys\n{public_pem}\n{pem}\nRegards").into(),
        pem.replace('\n', " \r\n\r\n    ").into(),
        pem.replace('\n', " ").into(),
        format!(
            "-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----",
            wrap(&body, 76, "\n")
        )
        .into(),
        utf16(&format!("\u{feff}{pem}"), u16::to_le_bytes),
        format!("unsigned char sk[] = {{\n{}\n}};\nunsigned sk_len = 374;", wrap(&in_c, 72, "\n"))
            .into(),
        format!(
            "#include <a.h>\n/* [1, 2,\n 3 */ uint8_t k[374] = {{ // s, k\n{in_c}, /* é */ }};"
        )
        .into(),
        format!("const SK: [u8; 374] = [{}];", join(&key, |byte| format!("{byte:#x}_u8"), ","))
            .into(),
        format!("let pk = vec!{public_array};\nlet sk = &{key:#?};").into(),
        format!("{key:?}").into(),
        format!("sk = {key:?}").into(),
    ];
    all_open(&folder, &shared, &forms);
}

#[test]
fn text_as_long_as_a_raw_key_is_still_text() {
    let (folder, shared) = Folder::with_exchange("SIKEp434");
    let seed = &folder.read("sk")[..44];
    let base64 = format!("{}\r\n", Base64::encode_string(seed));
    let commented = format!("# ключи\n{}", hex::encode(seed));
    assert_eq!([base64.len(), commented.len()], [62, 101]);
    all_open(&folder, &shared, &[base64.clone().into(), commented.into()]);
    folder.write("sk", format!("{}*{}", &base64[..30], &base64[31..]));
    folder.fails("convert sk new", "line 1, column 31 is not Base64");
}

#[test]
fn raw_bytes_that_start_like_text_stay_raw() {
    let (folder, shared) = Folder::with_exchange("SIKEp434");
    let mut ciphertext = folder.read("ct");
    for start in
        [&b"\xff\xfe"[..], b"\xfe\xff", b"\xef\xbb\xbf", b"ct = 0x", &[0; 346], &[0xff; 346]]
    {
        ciphertext[..start.len()].copy_from_slice(start);
        folder.write("ct", &ciphertext);
        assert_ne!(folder.ok(DECAPS), shared);
    }
    for start in [&b"\xff\xfe"[..], b"#", b"ab#", b"sk=", b"[a]\n", b"\x30\x2a"] {
        let mut seed = [0x91; 44];
        seed[..start.len()].copy_from_slice(start);
        seed[43] = 1;
        folder.write("sk", seed);
        assert_eq!(folder.ok("convert sk - --format seed --hex"), hex::encode(seed) + "\n");
    }
}

#[test]
fn a_fault_has_its_line_and_column() {
    let folder = Folder::new();
    let (digits, array) = ("1f".repeat(44), "0x1f, ".repeat(20));
    for (content, message) in [
        (format!("\n{digits}g"), "line 2, column 89 is not hexadecimal"),
        (format!("# я\r\rsk = 1с{digits}"), "line 3, column 7 is not hexadecimal"),
        (format!("{digits}\n 1f1\n"), "line 2, column 4 ends an odd number"),
        (format!("{}=", "Qk".repeat(30) + "Q"), "line 1, column 61 ends Base64 in the middle"),
        (format!("{{\n{array}0x100}}"), "line 2, column 121 is not a byte"),
        (format!("[{array}017]"), "line 1, column 122 is not a byte"),
        (format!("{:x?}", [0xab; 44]), "line 1, column 2 is not a byte"),
        (format!("[{array}256]"), "line 1, column 122 is not a byte"),
        (format!("sk[] = {{{array}"), "line 1, column 8 starts an array that does not end"),
        (format!("a = {digits}\nb = {digits}"), "line 2, column 1 starts a second value"),
        (
            "00000000: 2331 3d31  #1=1\n00000010: 3131 3131  1111\n".into(),
            "line 1, column 1 starts a listing of `xxd`; `xxd -r`",
        ),
        (
            "$ hexdump sk\n0000000 1f1f 1f1f\n0000010 1f1f\n0000012\n".into(),
            "line 2, column 1 starts a listing of `hexdump`",
        ),
        ("00000000  1f 1f  |..|\n00000010  1f 1f  |..|\n".into(), "list that with `xxd -p`"),
    ] {
        folder.write("sk", content);
        folder.fails("convert sk new", message);
    }
}
