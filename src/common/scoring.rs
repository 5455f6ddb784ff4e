//! How a move scores, and how a game stands.

/// How a game stands. The first player is the one on turn in a crossword position before its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// 0 if the first player is on turn, and 1 if the second is.
    pub mover: usize,
    /// The first player's score and the second's, with any final adjustment.
    pub scores: [i32; 2],
    /// Whether the game has ended.
    pub is_over: bool,
    /// Who has won it, as 0 or 1. Nobody has in a tie, or while it goes on.
    pub winner: Option<usize>,
}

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
