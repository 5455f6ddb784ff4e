//! A move's score, broken down by word and by letter.

/// How a legal move scores.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scoring {
    /// The total.
    pub score: i32,
    /// The main word, and then each word across it.
    pub words: Vec<WordScore>,
    /// The bonus for playing a whole rack.
    pub bonus: i32,
    /// Those of its words that an app may refuse: see [`Lexicon::is_doubtful`](crate::Lexicon::is_doubtful).
    pub doubtful_words: Vec<String>,
}

/// How one word scores.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordScore {
    /// The word, with blanks in lowercase.
    pub word: String,
    /// Each tile with its points, letter premiums included.
    pub letters: Vec<(String, i32)>,
    /// What word premiums multiply those points by.
    pub factor: i32,
    /// The word's total.
    pub score: i32,
}
