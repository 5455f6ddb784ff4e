//! How a game stands, as the text API and the protocol give it.

use super::Seat;

/// How a game stands. The first player is the one on turn in a crossword position before its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// 0 if the first player is on turn, 1 if the second is, and so on.
    pub mover: usize,
    /// The first player's score and the second's, with any final adjustment.
    pub scores: [i32; 2],
    /// Whether the game has ended.
    pub is_over: bool,
    /// Who has won it, counted from 0. Nobody has in a tie, or while it goes on.
    pub winner: Option<usize>,
    pub(crate) later_scores: [Option<i32>; Seat::MOST - 2],
}

impl Standing {
    /// The scores of all the players: those of `scores`, and of any third and fourth.
    pub fn all_scores(&self) -> Vec<i32> {
        self.scores.into_iter().chain(self.later_scores.into_iter().flatten()).collect()
    }
}
