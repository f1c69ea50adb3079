//! Arrays of bytes in C or Rust source code.

use super::{Bytes, digits, text::Line};
use anyhow::{Context, Result, anyhow};
use zeroize::Zeroizing;

/// Brackets around fewer words hold a type or a length.
const FEWEST_ELEMENTS: usize = 8;

/// Each array in `lines`: the number of its first line, and its bytes.
pub(super) fn arrays(lines: &[Line<'_>]) -> Vec<(usize, Result<Bytes>)> {
    let (mut arrays, mut elements, mut opening) = (Vec::new(), Vec::new(), None);
    for token in tokens(lines) {
        match (token.value, opening) {
            ("[" | "{", _) => (opening, elements) = (Some(token), Vec::new()),
            ("]" | "}", Some(start)) if elements.len() >= FEWEST_ELEMENTS => {
                arrays.push((start.number, bytes(&elements)));
                opening = None;
            }
            ("]" | "}", _) => opening = None,
            (_, Some(_)) => elements.push(token),
            (_, None) => {}
        }
    }
    if let Some(start) = opening.filter(|_| elements.len() >= FEWEST_ELEMENTS) {
        let position = start.position_of(start.value);
        arrays.push((start.number, Err(anyhow!("{position} starts an array that does not end"))));
    }
    arrays
}

/// The words and brackets outside comments, each as the value of its line.
fn tokens<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_separator = |c: char| c.is_whitespace() | matches!(c, ',' | ';');
    let ends_word = |c: char| is_separator(c) | matches!(c, '[' | ']' | '{' | '}' | '/');
    let (mut tokens, mut is_in_comment) = (Vec::new(), false);
    for line in lines {
        let mut rest = line.content;
        loop {
            if is_in_comment {
                let Some((_, after)) = rest.split_once("*/") else { break };
                (rest, is_in_comment) = (after, false);
            }
            rest = rest.trim_start_matches(is_separator);
            if rest.is_empty() || rest.starts_with("//") {
                break;
            } else if let Some(comment) = rest.strip_prefix("/*") {
                (rest, is_in_comment) = (comment, true);
            } else {
                let (token, after) =
                    rest.split_at(rest.find(ends_word).unwrap_or(rest.len()).max(1));
                tokens.push(line.narrowed_to(token));
                rest = after;
            }
        }
    }
    tokens
}

fn bytes(elements: &[Line<'_>]) -> Result<Bytes> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(elements.len()));
    for element in elements {
        bytes.push(byte(element.value).with_context(|| {
            format!("{} is not a byte, such as 0x1f or 31", element.position_of(element.value))
        })?);
    }
    Ok(bytes)
}

fn byte(literal: &str) -> Option<u8> {
    let number = literal.strip_suffix("u8").unwrap_or(literal).trim_end_matches(['_', 'u', 'U']);
    let pair = Zeroizing::new(match digits::without_hex_prefix(number).map(str::as_bytes) {
        Some(&[low]) => [b'0', low],
        Some(digits) => digits.try_into().ok()?,
        // With a leading zero, C reads octal and Rust decimal.
        None if number.len() > 1 && number.starts_with('0') => return None,
        None => return number.parse().ok(),
    });
    base16ct::mixed::decode(pair.as_slice(), &mut [0]).ok().map(|byte| byte[0])
}
