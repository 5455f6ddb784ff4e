//! What the squares of a word make of any tiles that are put on them.

use std::ops::Range;

use super::grid::Grid;
use crate::bits;
use crate::crossword::{Lane, MAX_RACK, Play};

/// What each tile of a play is worth.
pub type Values = [i32; MAX_RACK];

/// What an empty place does to the score of a play along its lane.
pub struct Place {
    pub letter_factor: i32,
    pub word_factor: i32,
    /// The word factor if a word is made across the lane, or else 0; and that word's other points.
    pub cross_factor: i32,
    pub cross_points: i32,
}

impl Place {
    #[inline(always)]
    pub fn new(grid: &Grid, lane: Lane, place: usize) -> Self {
        let premium = grid.config.rules.premium(lane.square(place));
        let (letter_factor, word_factor) = (i32::from(premium.letter), i32::from(premium.word));
        let cross_factor = (grid.board().crossed(lane) >> place & 1) as i32 * word_factor;
        Self {
            letter_factor,
            word_factor,
            cross_factor,
            cross_points: grid.cross(lane, place).points,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Span {
    lane: Lane,
    first: u8,
    /// A play scores so much, and each of its tiles' values so many times.
    base: i32,
    factors: Values,
}

impl Span {
    /// The span of a whole word on these places. There is none for a single tile that makes a word
    /// each way and is played down, since that is listed across.
    #[inline(always)]
    pub fn new(grid: &Grid, lane: Lane, places: Range<usize>) -> Option<Self> {
        let empty = grid.board().vacant(lane) & bits::of(&places);
        let is_single = empty.is_power_of_two();
        let is_repeat = is_single && lane.is_down() && grid.board().crossed(lane) & empty != 0;
        (!is_repeat).then(|| Self::of_any_word(grid, lane, places))
    }

    /// The same whichever way a single tile is played.
    #[inline(always)]
    pub fn of_any_word(grid: &Grid, lane: Lane, places: Range<usize>) -> Self {
        let (board, rules) = (grid.board(), &*grid.config.rules);
        let all = bits::of(&places);
        let (empty, tiles) = (board.vacant(lane) & all, board.lane(lane));
        let (mut inside, mut across) = (Values::default(), Values::default());
        let (mut word_factor, mut base) = (1, 0);
        for (index, place) in (0..MAX_RACK).zip(bits::ones(empty)) {
            let Place { letter_factor, word_factor: factor, cross_factor, cross_points } =
                Place::new(grid, lane, place);
            word_factor *= factor;
            (inside[index], across[index]) = (letter_factor, letter_factor * cross_factor);
            base += cross_factor * cross_points;
        }
        let through: i32 =
            bits::ones(all ^ empty).map(|at| rules.tiles.value(tiles[at % 32])).sum();
        let bingo = if empty.count_ones() as usize == rules.rack { rules.bingo } else { 0 };
        Self {
            lane,
            first: empty.trailing_zeros() as u8,
            base: base + through * word_factor + bingo,
            factors: std::array::from_fn(|index| inside[index] * word_factor + across[index]),
        }
    }

    #[inline(always)]
    pub fn score(&self, values: &Values) -> i32 {
        self.factors.iter().zip(values).fold(self.base, |sum, (factor, value)| sum + factor * value)
    }

    /// The play of these tiles here.
    #[inline(always)]
    pub fn filled(&self, tiles: Play) -> Play {
        tiles.moved(self.lane, self.first.into())
    }
}
