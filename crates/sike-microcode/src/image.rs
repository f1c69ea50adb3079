//! The contents of a ROM, as a file for `$readmemh`.

use crate::formats::isa::ROM_SEAL;
use std::fmt;

/// The contents of one ROM.
#[derive(Debug, PartialEq, Eq)]
pub struct Image {
    /// The name of the file that the RTL reads.
    pub name: &'static str,
    words: Vec<u64>,
    size: usize,
}

impl Image {
    /// The first words of a ROM that has `size` words.
    pub fn new(name: &'static str, words: Vec<u64>, size: usize) -> Self {
        Self { name, words, size }
    }

    /// One hexadecimal word on each line. The last is the seal, by which the RTL knows that its
    /// ROM was loaded.
    pub fn text(&self) -> Result<String, Overflow> {
        let needed = self.words.len() + 1;
        if needed > self.size {
            return Err(Overflow { name: self.name, needed, size: self.size });
        }
        let mut words = self.words.clone();
        words.resize(self.size - 1, 0);
        words.push(ROM_SEAL as u64);
        Ok(words.iter().map(|word| format!("{word:x}\n")).collect())
    }
}

/// An image does not fit in its ROM.
#[derive(Debug)]
pub struct Overflow {
    name: &'static str,
    needed: usize,
    size: usize,
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} needs {} words, and its ROM has {}", self.name, self.needed, self.size)
    }
}

impl std::error::Error for Overflow {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeros_fill_the_rom_up_to_the_seal() {
        assert_eq!(Image::new("a.hex", vec![0xabc, 1], 4).text().unwrap(), "abc\n1\n0\n5a\n");
    }

    #[test]
    fn the_seal_never_replaces_a_word() {
        assert!(Image::new("a.hex", vec![1; 3], 4).text().is_ok());
        let error = Image::new("a.hex", vec![1; 4], 4).text().unwrap_err();
        assert_eq!(error.to_string(), "a.hex needs 5 words, and its ROM has 4");
    }
}
