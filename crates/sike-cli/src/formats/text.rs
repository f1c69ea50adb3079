//! Text the way people save it: its encodings, `name = value` lines and hexadecimal.
//!
//! Errors name positions, never content, because the text may be a secret key.

use super::Bytes;
use anyhow::{Result, bail, ensure};
use zeroize::Zeroizing;

/// The text in `raw`, as UTF-8 or UTF-16 of either byte order, or `None` for binary data.
///
/// Data counts as text if nine tenths of it is printable ASCII. Only about four tenths of random
/// bytes are printable, so a raw key is not taken for text.
pub fn decode(raw: &[u8]) -> Option<Zeroizing<String>> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = raw.as_chunks().0.iter().map(move |&pair| unit(pair));
        collect(raw, char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    };
    let utf8 = raw.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER))
    });
    collect(raw, utf8).or_else(|| utf16(u16::from_le_bytes)).or_else(|| utf16(u16::from_be_bytes))
}

fn collect(
    raw: &[u8],
    characters: impl Iterator<Item = char> + Clone,
) -> Option<Zeroizing<String>> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const DOS_END_OF_FILE: char = '\u{1a}';
    let characters = characters.filter(|c| ![BYTE_ORDER_MARK, DOS_END_OF_FILE].contains(c));
    let (mut total, mut printable, mut length) = (0usize, 0usize, 0);
    for c in characters.clone() {
        total += 1;
        printable += usize::from(c.is_ascii_graphic() || c.is_whitespace());
        length += c.len_utf8();
    }
    // One mark alone, of at most three bytes, is an empty text. A run of marks is binary data.
    let is_text = if total == 0 { raw.len() <= 3 } else { printable >= total - total / 10 };
    is_text.then(|| {
        // Allocated once, because a string that grows leaves unwiped copies in freed memory.
        let mut text = Zeroizing::new(String::with_capacity(length));
        text.extend(characters);
        text
    })
}

/// A line without its comment.
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// What stands before `=`. A line without one continues the value above it.
    pub label: Option<&'a str>,
    /// What stands after `=`, or the whole line.
    pub value: &'a str,
}

/// The lines that have content, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.zip(1..).filter_map(|(line, number)| {
        let content = line.split('#').next().unwrap_or(line).trim();
        let (label, value) = match content.split_once('=') {
            Some((label, value)) => (Some(label.trim()), value.trim()),
            None => (None, content),
        };
        (!content.is_empty()).then_some(Line { number, label, value })
    })
}

/// The bytes that the values of `lines` spell, with any separators and `0x` prefixes.
pub fn hex(lines: &[Line<'_>]) -> Result<Bytes> {
    let capacity = lines.iter().map(|line| line.value.len()).sum::<usize>() / 2;
    let (mut bytes, mut high) = (Zeroizing::new(Vec::with_capacity(capacity)), None);
    let is_separator = |c: char| c.is_whitespace() || ":,-\"'".contains(c);
    for line in lines {
        for word in line.value.split(is_separator) {
            let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
            for character in digits.bytes() {
                let (digit, is_valid) = digit_value(character);
                ensure!(is_valid, "line {} is not hexadecimal", line.number);
                match high.take() {
                    None => high = Some(digit),
                    Some(high) => bytes.push(high << 4 | digit),
                }
            }
        }
    }
    if let (Some(_), Some(last)) = (high, lines.last()) {
        bail!("line {} ends an odd number of hexadecimal digits", last.number);
    }
    Ok(bytes)
}

/// The value of a hexadecimal digit, and whether it is one. It may be secret, so this uses no table
/// and no branch.
fn digit_value(character: u8) -> (u8, bool) {
    let is_valid =
        (character.wrapping_sub(b'0') < 10) | ((character | 0x20).wrapping_sub(b'a') < 6);
    ((character & 0xf) + 9 * (character >> 6), is_valid)
}

/// Lower-case hexadecimal and a line end, without a table or a branch on the bytes.
pub fn hex_line(bytes: &[u8]) -> Bytes {
    let mut line = Zeroizing::new(Vec::with_capacity(2 * bytes.len() + 1));
    let digit = |nibble: u8| b'0' + nibble + 39 * ((nibble + 6) >> 4);
    line.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 0xf)]));
    line.push(b'\n');
    line
}
