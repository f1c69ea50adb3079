//! The file parsers of the `sike` command, compiled from its own source, with what must hold of them.
#![expect(dead_code, reason = "only the parsers of these modules are called")]

#[path = "../../crates/sike-cli/src/answer_file.rs"]
mod answer_file;
#[path = "../../crates/sike-cli/src/key_file.rs"]
mod key_file;
#[path = "../../crates/sike-cli/src/kind.rs"]
mod kind;
#[path = "../../crates/sike-cli/src/text.rs"]
mod text;

/// The real module holds the engines too, which would take minutes to instrument.
mod scheme {
    pub(crate) type Bytes = zeroize::Zeroizing<Vec<u8>>;
}

use kind::Kind;

/// What is read from a key file survives being saved and read again.
pub fn key_file(raw: &[u8]) {
    for kind in Kind::ALL {
        let Ok(bytes) = key_file::parse(raw.to_vec().into(), kind) else { continue };
        assert_eq!(key_file::parse(text::hex_line(&bytes), kind).unwrap(), bytes);
    }
}

/// The records of an answer file are in order, and have the fields that checking them needs.
pub fn answer_file(raw: &[u8]) {
    let Some(text) = text::decode(raw) else { return };
    let mut last_line = 0;
    for record in answer_file::records(&text).flatten() {
        assert!(record.line > last_line);
        last_line = record.line;
        for kind in Kind::ALL {
            match record.field(kind) {
                Some(field) => assert!(field.line >= record.line),
                None => assert!(kind == Kind::PublicKey && record.seed.is_none()),
            }
        }
    }
}
