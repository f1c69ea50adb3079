//! What must hold of the file parsers of the `sike` command.

use sike_cli::formats::{answer_file, key_file, kind::Kind, text};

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
