//! Which letters fit an empty square.

use crate::crossword::square::MAX_SIZE;
use crate::lexicon::LetterSet;

/// What the tiles on either side of an empty square, in one lane, ask of a tile put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrossSet {
    /// The letters that make a word with them: the cross-check of the other lane.
    pub word: LetterSet,
    /// The letters that may join them in a word of any length, and how long it can be.
    pub part: LetterSet,
    pub longest: u8,
    /// The face value of those tiles.
    pub points: i32,
}

impl CrossSet {
    /// For a square with no tile beside it in the lane.
    pub const UNCONSTRAINED: Self =
        Self { word: LetterSet::ALL, part: LetterSet::ALL, longest: MAX_SIZE as u8, points: 0 };
}
