//! Finding the keys and ciphertexts in a file, as raw bytes or as text.

use super::text::{self, Line};
use super::{Bytes, array, content, der, digits, kind::Kind, listing, pem};
use anyhow::{Result, bail};
use std::fmt;

/// How a file spells bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As they are.
    Raw,
    /// In hexadecimal.
    Hex,
    /// In Base64.
    Base64,
    /// As an array in source code.
    Array,
    /// In Base64 between the lines of PEM.
    Pem,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["raw bytes", "hexadecimal", "Base64", "an array", "text"][*self as usize])
    }
}

/// One byte string in a file.
pub struct Item {
    /// The number of its first line.
    pub line: usize,
    /// What the file says that it is.
    pub label: Option<Kind>,
    /// How it is spelled.
    pub encoding: Encoding,
    /// A fault here does not spoil the file's other items.
    pub bytes: Result<Bytes>,
}

/// The items of a file, of which there is at least one.
pub fn items(raw: Bytes) -> Result<Vec<Item>> {
    let is_known = |bytes: &[u8]| content::kind_of(bytes).is_some() || der::is_container(bytes);
    let text = text::decode(&raw);
    let lines: Vec<Line<'_>> = text::lines(&text).collect();
    let spelled = spelled_items(&lines);
    let decoded = || spelled.iter().flatten().flat_map(|item| &item.bytes);
    // A text can be as long as a raw key, so the file's length decides nothing by itself.
    let is_raw = if decoded().any(|bytes| is_known(bytes)) {
        false
    } else if is_known(&raw) {
        str::from_utf8(&raw).is_err() || text::is_garbled(&text) || text.is_empty()
    } else {
        let is_garbled = lines.iter().any(|line| text::is_garbled(line.content));
        is_garbled && decoded().next().is_none() || raw.iter().all(|&byte| byte == 0)
    };
    if is_raw {
        return Ok(vec![Item { line: 1, label: None, encoding: Encoding::Raw, bytes: Ok(raw) }]);
    }
    spelled
}

/// The one item of a file that can be a `kind`.
pub fn item(raw: Bytes, kind: Kind) -> Result<Item> {
    let mut items = items(raw)?;
    match items[..] {
        [Item { label: Some(other), .. }] if other != kind => {
            bail!("this is a {other}, not a {kind}")
        }
        [_] => return Ok(items.remove(0)),
        _ => {}
    }
    let can_be_wanted = |item: &Item| {
        let by_content = || item.bytes.as_ref().ok().and_then(|bytes| content::kind_of(bytes));
        item.label.or_else(by_content).is_none_or(|known| known == kind)
    };
    let mut wanted = items.into_iter().filter(can_be_wanted);
    match (wanted.next(), wanted.next()) {
        (Some(item), None) => Ok(item),
        (_, Some(second)) => bail!("line {} starts a second {kind}; keep one", second.line),
        (None, None) => bail!("none of the values in this file is a {kind}"),
    }
}

fn spelled_items(lines: &[Line<'_>]) -> Result<Vec<Item>> {
    listing::refuse(lines)?;
    let mut items: Vec<Item> = Vec::new();
    for (line, kind, bytes) in pem::blocks(lines)? {
        items.push(Item { line, label: Some(kind), encoding: Encoding::Pem, bytes });
    }
    if items.is_empty() {
        for field in lines.chunk_by(|_, next| next.label.is_none()) {
            if let Some(kind) = field[0].label.and_then(Kind::from_label) {
                let values = arrays(field).unwrap_or_else(|| vec![digits(field)]);
                items.extend(values.into_iter().map(|item| Item { label: Some(kind), ..item }));
            }
        }
    }
    if !items.is_empty() {
        return Ok(items);
    }
    if let Some(arrays) = arrays(lines) {
        return Ok(arrays);
    }
    let lines = &lines[lines.iter().position(|line| !line.is_title()).unwrap_or(0)..];
    if let Some(second) = lines.iter().skip(1).find(|line| line.label.is_some()) {
        let position = second.position_of(second.content);
        bail!("{position} starts a second value, and none is named `pk`, `sk` or `ct`");
    }
    Ok(vec![digits(lines)])
}

fn arrays(lines: &[Line<'_>]) -> Option<Vec<Item>> {
    let item = |(line, bytes)| Item { line, label: None, encoding: Encoding::Array, bytes };
    let items: Vec<Item> = array::arrays(lines).into_iter().map(item).collect();
    (!items.is_empty()).then_some(items)
}

fn digits(lines: &[Line<'_>]) -> Item {
    let (encoding, bytes) = if digits::is_base64(lines) {
        (Encoding::Base64, digits::base64(lines))
    } else {
        (Encoding::Hex, digits::hex(lines))
    };
    Item { line: lines.first().map_or(1, |line| line.number), label: None, encoding, bytes }
}
