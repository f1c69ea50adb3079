//! What must hold of the file parsers of the `sike` command.

use sike_cli::formats::{answer_file, content::Content, digits, format::Format};
use sike_cli::formats::{key_file, kind::Kind, text};
use sike_kem::any::Set;

/// What is read from a key file survives being saved and read again.
pub fn key_file(raw: &[u8]) {
    for kind in Kind::ALL {
        let Ok(bytes) = key_file::item(raw.to_vec().into(), kind).and_then(|item| item.bytes)
        else {
            continue;
        };
        assert_eq!(key_file::item(digits::hex_line(&bytes), kind).unwrap().bytes.unwrap(), bytes);
    }
}

fn contents(raw: &[u8]) -> Vec<Content> {
    let (items, sets) = (key_file::items(raw.to_vec().into()), Vec::from_iter(Set::all()));
    items.into_iter().flatten().flat_map(|item| Content::identify(item, None, &sets)).collect()
}

/// A key that is read from DER or PEM has one set, and survives being saved in both.
pub fn containers(raw: &[u8]) {
    const CONTAINERS: [Format; 2] = [Format::Der, Format::Pem];
    for key in contents(raw).iter().filter(|content| CONTAINERS.contains(&content.format)) {
        let [set] = key.sets[..] else { panic!("an identifier names one set") };
        for format in CONTAINERS {
            let again = &contents(&format.encode(key.kind, set, &key.bytes).unwrap())[0];
            assert_eq!((again.kind, again.format), (key.kind, format));
            assert_eq!((&again.sets, &again.bytes), (&key.sets, &key.bytes));
        }
    }
}

/// The records of an answer file are in order, and have the fields that checking them needs.
pub fn answer_file(raw: &[u8]) {
    let text = text::decode(raw);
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
