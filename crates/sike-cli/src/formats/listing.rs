//! Listings of `xxd`, `hexdump` and `od`, whose offsets would pass for digits of a key.

use super::text::Line;
use anyhow::{Result, bail};

/// The offset that a line starts with, and whether it has the colon of `xxd`.
fn offset<'a>(line: &Line<'a>) -> Option<(&'a str, bool)> {
    let (word, _) = line.content.split_once(' ')?;
    let digits = word.trim_end_matches(':');
    (6..=16).contains(&digits.len()).then_some((digits, word.ends_with(':')))
}

/// Fails if `lines` are a listing. They are not read, because `hexdump` exchanges bytes and leaves
/// lines out.
pub(super) fn refuse(lines: &[Line<'_>]) -> Result<()> {
    for [first, second] in lines.array_windows() {
        let (Some((start, has_colon)), Some((next, _))) = (offset(first), offset(second)) else {
            continue;
        };
        let step = next.trim_start_matches('0');
        if start.trim_matches('0').is_empty() && ["8", "10", "20", "40"].contains(&step) {
            let position = first.position_of(start);
            if has_colon {
                bail!("{position} starts a listing of `xxd`; `xxd -r` turns it back into bytes");
            }
            bail!(
                "{position} starts a listing of `hexdump` or `od`; \
                 use the file that it lists, or list that with `xxd -p`"
            );
        }
    }
    Ok(())
}
