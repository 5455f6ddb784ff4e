//! Why a word list cannot be used, and the limits on its size.

use crate::files::{Damaged, Fault};

/// These keep every offset in the indexes within 32 bits.
pub const MAX_WORDS: usize = 20_000_000;
pub const MAX_LETTERS_IN_ALL: usize = 250_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error(transparent)]
    Damaged(#[from] Damaged),
    #[error("holds no words")]
    Empty,
    #[error("every one of its words is banned")]
    AllBanned,
    #[error("it is {what}, which is not read as a word list; give {instead}")]
    OtherFormat { what: &'static str, instead: &'static str },
    #[error("more than the limit of {MAX_WORDS} words or {MAX_LETTERS_IN_ALL} letters")]
    TooLarge,
    #[error("it has more than this game's {letters} letters; choose its LetterDistribution")]
    OtherAlphabet { letters: usize },
    #[error("no word can be spelt with this game's tiles{}{skipped}", if skipped.is_empty() { "" } else { ": " })]
    Unspellable { skipped: String },
}

impl Fault for ListError {}
