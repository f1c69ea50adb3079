//! Prints the signature of each public item in the given files of rustdoc's JSON, one on a line.

use public_api::{Builder, PublicItem, tokens::Token};

/// The item with its own full path, but with other types and traits by their names alone. Rustdoc
/// gives those with private modules in their paths, and moving them breaks no program.
fn signature(item: &PublicItem) -> String {
    let is_separator = |token: &&Token| matches!(token, Token::Symbol(symbol) if symbol == "::");
    let (mut line, mut is_in_own_path) = (String::new(), true);
    let mut tokens = item.tokens().peekable();
    while let Some(token) = tokens.next() {
        match token {
            Token::Keyword(keyword) if keyword == "impl" => is_in_own_path = false,
            Token::Symbol(_) if !is_separator(&token) => is_in_own_path = false,
            Token::Identifier(_) if !is_in_own_path && tokens.next_if(is_separator).is_some() => {
                continue;
            }
            _ => {}
        }
        line += token.text();
    }
    line
}

fn main() -> Result<(), public_api::Error> {
    for file in std::env::args_os().skip(1) {
        let api = Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
        api.items().for_each(|item| println!("{}", signature(item)));
    }
    Ok(())
}
