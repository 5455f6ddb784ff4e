//! The letters A to Z as text, for games that have no others.

use super::Letter;

pub const LETTERS: usize = 26;

/// A character that is none of those letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a letter from A to Z")]
pub struct NotALetter(pub char);

/// Letters in either case.
pub fn read(text: &str) -> Result<Vec<Letter>, NotALetter> {
    let letter = |c: char| match c.to_ascii_uppercase() {
        upper @ 'A'..='Z' => Ok(Letter::new(upper as usize - 'A' as usize)),
        _ => Err(NotALetter(c)),
    };
    text.chars().map(letter).collect()
}

pub fn write(letters: &[Letter]) -> String {
    letters.iter().map(|letter| char::from(b'A' + letter.index() as u8)).collect()
}
