//! Text the way people save it: lines with comments, titles and `name = value`.

use super::kind::Kind;
use zeroize::Zeroizing;

/// The text in `raw`: UTF-8, or what its byte-order mark says.
pub fn decode(raw: &[u8]) -> Zeroizing<String> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const DOS_END_OF_FILE: char = '\u{1a}';
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    // Allocated once, because a string that grows leaves unwiped copies in freed memory.
    let capacity = decoder.max_utf8_buffer_length(raw.len()).expect("files have a size limit");
    let mut text = Zeroizing::new(String::with_capacity(capacity));
    let _ = decoder.decode_to_string(raw, &mut text, true);
    // Without its NULs, UTF-16 that has no mark is ASCII.
    text.retain(|c| !matches!(c, '\0' | BYTE_ORDER_MARK | DOS_END_OF_FILE));
    text
}

/// Whether `text` has a control character, or stands for bytes that were no text.
pub fn is_garbled(text: &str) -> bool {
    text.chars().any(|c| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace())
}

/// A line that is more than a comment.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    whole: &'a str,
    /// The line without its comment.
    pub content: &'a str,
    /// What stands before `=`. A line without one continues the value above it.
    pub label: Option<&'a str>,
    /// What stands after `=`, or all the content.
    pub value: &'a str,
}

impl<'a> Line<'a> {
    fn new(whole: &'a str, number: usize) -> Self {
        let content = whole.split('#').next().unwrap_or(whole).trim();
        // `=` also ends Base64, and `:` separates hexadecimal.
        let assignment = content.split_once('=').filter(|(label, value)| {
            label.ends_with(' ') || !value.trim_start_matches('=').is_empty()
        });
        let field = content.split_once(['=', ':']).filter(|(label, _)| is_field(label.trim()));
        let (label, value) = match field.or(assignment) {
            Some((label, value)) => (Some(label.trim()), value.trim()),
            None => (None, content),
        };
        Self { number, whole, content, label, value }
    }

    /// This line with a slice of it as its value.
    pub fn narrowed_to(self, value: &'a str) -> Self {
        Self { value, ..self }
    }

    /// The line and the column at which a slice of this line starts.
    pub fn position_of(&self, part: &str) -> String {
        let offset = part.as_ptr().addr() - self.whole.as_ptr().addr();
        format!("line {}, column {}", self.number, self.whole[..offset].chars().count() + 1)
    }

    /// Whether this is words, and not digits or a field of a record.
    pub fn is_title(&self) -> bool {
        const LONGEST_WORD: usize = 24;
        let words = || self.content.split_whitespace();
        let letters = |word: &str| word.chars().filter(char::is_ascii_alphanumeric).count();
        let is_number = |word: &&str| {
            letters(word) > 0
                && word.bytes().all(|byte| byte.is_ascii_hexdigit() | b"xX:,;-".contains(&byte))
        };
        !self.label.is_some_and(is_field)
            && words().all(|word| letters(word) <= LONGEST_WORD)
            && 2 * words().filter(is_number).count() <= words().count()
    }

    /// Whether this is like `[SIKEp434]` or `[L = 16]`. An array with a key is longer.
    fn is_section(&self) -> bool {
        const LONGEST_SECTION: usize = 80;
        let content = self.content;
        content.starts_with('[') && content.ends_with(']') && content.len() <= LONGEST_SECTION
    }
}

/// Whether a record of an answer file can have this label.
fn is_field(label: &str) -> bool {
    Kind::from_label(label).is_some()
        || ["count", "seed"].iter().any(|name| name.eq_ignore_ascii_case(label))
}

/// The lines that have content, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let lines = lines.zip(1..).map(|(line, number)| Line::new(line, number));
    lines.filter(|line| !line.content.is_empty() && !line.is_section())
}
