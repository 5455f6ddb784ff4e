//! How a game stands, as the text API and the protocol give it.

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
