//! Hexadecimal and Base64, spread over lines. RustCrypto's constant-time crates convert the digits.

use super::{Bytes, text::Line};
use anyhow::{Error, Result, anyhow, bail};
use base64ct::{Base64Unpadded, Encoding};
use zeroize::Zeroizing;

/// A run of digits, and its line.
type Word<'a> = (&'a Line<'a>, &'a str);

fn is_space_or_quote(c: char) -> bool {
    c.is_whitespace() | matches!(c, '"' | '\'')
}

fn hex_words<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = Word<'a>> + Clone {
    let is_separator = |c: char| is_space_or_quote(c) | matches!(c, ':' | ',' | ';' | '-');
    lines.iter().flat_map(move |line| {
        let words = line.value.split(is_separator);
        words.map(move |word| (line, without_hex_prefix(word).unwrap_or(word)))
    })
}

/// What follows `0x`.
pub(super) fn without_hex_prefix(word: &str) -> Option<&str> {
    // The `x` is looked at first, so that no branch depends on a digit.
    let (prefix, digits) = word.split_at_checked(2)?;
    (prefix.ends_with(['x', 'X']) && prefix.starts_with('0')).then_some(digits)
}

fn join<'a>(words: impl Iterator<Item = Word<'a>> + Clone) -> Bytes {
    let length = words.clone().map(|(_, word)| word.len()).sum();
    let mut digits = Zeroizing::new(Vec::with_capacity(length));
    words.for_each(|(_, word)| digits.extend(word.as_bytes()));
    digits
}

/// Why a decoder refused `words`: a character that is no digit, or else what is wrong at their end.
fn fault<'a>(
    words: impl Iterator<Item = Word<'a>>,
    is_digit: fn(char) -> bool,
    name: &str,
    wrong_end: &str,
) -> Error {
    let mut end = None;
    for (line, word) in words {
        for (offset, character) in word.char_indices() {
            if !is_digit(character) {
                return anyhow!("{} is not {name}", line.position_of(&word[offset..]));
            }
            end = Some((line, &word[offset..]));
        }
    }
    anyhow!("{} {wrong_end}", end.map_or("the text".into(), |(line, at)| line.position_of(at)))
}

/// The bytes that the values of `lines` spell, with any separators and `0x` prefixes.
pub fn hex(lines: &[Line<'_>]) -> Result<Bytes> {
    let digits = join(hex_words(lines));
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    if base16ct::mixed::decode(&*digits, &mut bytes).is_err() {
        let wrong_end = "ends an odd number of hexadecimal digits";
        bail!(fault(hex_words(lines), |c| c.is_ascii_hexdigit(), "hexadecimal", wrong_end));
    }
    Ok(bytes)
}

/// Whether the values are meant as Base64. That has every hexadecimal digit too, so a slip in
/// hexadecimal must not be enough.
pub(super) fn is_base64(lines: &[Line<'_>]) -> bool {
    let digits = join(hex_words(lines));
    let others: usize = digits.iter().map(|digit| usize::from(!digit.is_ascii_hexdigit())).sum();
    digits.ends_with(b"=") || 8 * others > digits.len()
}

/// The bytes that the values of `lines` spell, with or without padding.
pub(super) fn base64(lines: &[Line<'_>]) -> Result<Bytes> {
    let has_digits = |line: &Line<'_>| !line.value.trim_matches('=').is_empty();
    let lines = &lines[..lines.iter().rposition(has_digits).map_or(0, |last| last + 1)];
    let words = lines.iter().enumerate().flat_map(|(index, line)| {
        let is_last = index + 1 == lines.len();
        let value = line.value.trim_end_matches(|c| is_last && (c == '=' || is_space_or_quote(c)));
        value.split(is_space_or_quote).map(move |word| (line, word))
    });
    let digits = join(words.clone());
    let mut bytes = Zeroizing::new(vec![0; digits.len()]);
    let Ok(length) = Base64Unpadded::decode(&*digits, &mut bytes).map(<[u8]>::len) else {
        let is_digit = |c: char| c.is_ascii_alphanumeric() | matches!(c, '+' | '/');
        bail!(fault(words, is_digit, "Base64", "ends Base64 in the middle of a byte"));
    };
    bytes.truncate(length);
    Ok(bytes)
}

/// Lower-case hexadecimal and a line end.
pub fn hex_line(bytes: &[u8]) -> Bytes {
    let mut line = Zeroizing::new(vec![b'\n'; 2 * bytes.len() + 1]);
    base16ct::lower::encode(bytes, &mut line).expect("the line has room for the digits");
    line
}
