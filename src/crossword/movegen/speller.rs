//! From a word in a place to scored plays, one for each way to use the blanks.

use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use crate::crossword::{Action, Lane, MAX_RACK, POINT, Play, RackMask, ScoredMove, Tile};
use crate::lexicon::Letter;

struct Speller<'a> {
    grid: &'a Grid<'a>,
    hand: &'a Hand,
    shortlist: &'a mut Shortlist,
    /// The play with no blanks, and what each tile's value is multiplied by.
    play: Play,
    factors: [i32; MAX_RACK],
    available: RackMask,
}

/// Offers each play of `word` from `start` that uses only `available` tiles, if the word fits.
#[inline]
pub fn offer_word(
    grid: &Grid,
    hand: &Hand,
    shortlist: &mut Shortlist,
    (lane, start): (Lane, usize),
    word: &[Letter],
    available: RackMask,
) {
    let board = grid.board();
    let rules = &*grid.config.rules;
    let fits = |(place, &letter): (usize, &Letter)| match board.get(lane, place) {
        Some(tile) => tile.letter() == letter,
        None => grid.cross(lane, place).word.contains(letter),
    };
    if !(start..).zip(word).all(fits) {
        return;
    }
    let crossed = board.crossed(lane);
    let first = start + (board.filled(lane) >> start).trailing_ones() as usize;
    let mut play = Play::new(lane, first, &[]);
    let mut factors = [0; MAX_RACK];
    let mut cross_factors = [0; MAX_RACK];
    let (mut word_factor, mut through, mut score) = (1, 0, 0);
    for (place, &letter) in (start..).zip(word) {
        if let Some(tile) = board.get(lane, place) {
            through += rules.tiles.value(tile);
            continue;
        }
        let premium = rules.premium(lane.square(place));
        let index = play.tiles().len();
        word_factor *= i32::from(premium.word);
        factors[index] = i32::from(premium.letter);
        cross_factors[index] = (crossed >> place & 1) as i32 * i32::from(premium.word);
        score += cross_factors[index] * grid.cross(lane, place).points;
        play.push(Tile::of(letter));
    }
    // A single tile that makes a word each way is listed across.
    if play.tiles().len() == 1 && lane.is_down() && cross_factors[0] > 0 {
        return;
    }
    score += through * word_factor + if play.tiles().len() == rules.rack { rules.bingo } else { 0 };
    let factors = std::array::from_fn(|i| factors[i] * (word_factor + cross_factors[i]));
    Speller { grid, hand, shortlist, play, factors, available }.assign(0, 0, score);
}

impl Speller<'_> {
    /// Finds a tile for each letter from `index` on.
    fn assign(&mut self, index: usize, pick: RackMask, score: i32) {
        let Some(&lettered) = self.play.tiles().get(index) else {
            let equity = score * POINT + self.hand.leave_value(pick);
            let action = Action::Play(self.play);
            return self.shortlist.offer(ScoredMove { equity, score, action, pick });
        };
        for tile in [Tile::blank_as(lettered.letter()), lettered] {
            let slots = self.hand.slots_of(tile) & self.available & !pick;
            if slots != 0 {
                self.play.tiles_mut()[index] = tile;
                let points = self.factors[index] * self.grid.config.rules.tiles.value(tile);
                self.assign(index + 1, pick | slots & slots.wrapping_neg(), score + points);
            }
        }
        self.play.tiles_mut()[index] = lettered;
    }
}
