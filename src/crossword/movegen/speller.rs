//! From a word in a place to scored plays, one for each way to use the blanks.

use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use crate::crossword::{Action, Lane, MAX_RACK, POINT, Play, RackMask, ScoredMove, Tile};
use crate::lexicon::{Letter, LetterSet};

struct Speller<'a> {
    grid: &'a Grid<'a>,
    hand: &'a Hand,
    shortlist: &'a mut Shortlist,
    /// The play with no blanks, and what each tile's value is multiplied by.
    play: Play,
    factors: [i32; MAX_RACK],
    available: RackMask,
    /// The letters of which the play has more than the rack, and which so need a blank.
    lacking: LetterSet,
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
    let crossed = board.crossed(lane);
    let first = start + (board.filled(lane) >> start).trailing_ones() as usize;
    let mut play = Play::new(lane, first, &[]);
    let mut factors = [0; MAX_RACK];
    let mut cross_factors = [0; MAX_RACK];
    let (mut word_factor, mut through, mut score) = (1, 0, 0);
    let (mut pick, mut lacking): (RackMask, _) = (0, LetterSet::NONE);
    for (place, &letter) in (start..).zip(word) {
        if let Some(tile) = board.get(lane, place) {
            if tile.letter() != letter {
                return;
            }
            through += rules.tiles.value(tile);
            continue;
        }
        let cross = grid.cross(lane, place);
        if !cross.word.contains(letter) {
            return;
        }
        let slots = hand.slots_of(Tile::of(letter)) & available & !pick;
        pick |= slots & slots.wrapping_neg();
        lacking.0 |= u64::from(slots == 0) << letter.index();
        let premium = rules.premium(lane.square(place));
        let index = play.tiles().len();
        word_factor *= i32::from(premium.word);
        factors[index] = i32::from(premium.letter);
        cross_factors[index] = (crossed >> place & 1) as i32 * i32::from(premium.word);
        score += cross_factors[index] * cross.points;
        play.push(Tile::of(letter));
    }
    // A single tile that makes a word each way is listed across.
    if play.tiles().len() == 1 && lane.is_down() && cross_factors[0] > 0 {
        return;
    }
    score += through * word_factor + if play.tiles().len() == rules.rack { rules.bingo } else { 0 };
    let factors = std::array::from_fn(|i| factors[i] * (word_factor + cross_factors[i]));
    let blanks = (hand.slots_of(Tile::BLANK) & available).count_ones();
    let spare = (blanks + pick.count_ones()).saturating_sub(play.tiles().len() as u32);
    Speller { grid, hand, shortlist, play, factors, available, lacking }.assign(0, 0, score, spare);
}

impl Speller<'_> {
    /// Finds a tile for each letter from `index` on. So many `spare` blanks may stand for letters
    /// that are not lacking.
    fn assign(&mut self, index: usize, mut pick: RackMask, mut score: i32, spare: u32) {
        let tiles = &self.grid.config.rules.tiles;
        let first_free = |slots: RackMask| slots & slots.wrapping_neg();
        for index in index..self.play.tiles().len() {
            let letter = self.play.tiles()[index].letter();
            let [own, blank] = [Tile::of(letter), Tile::BLANK]
                .map(|tile| first_free(self.hand.slots_of(tile) & self.available & !pick));
            let as_blank = score + self.factors[index] * tiles.value(Tile::BLANK);
            if own == 0 {
                if blank == 0 {
                    return;
                }
                self.play.tiles_mut()[index] = Tile::blank_as(letter);
                (pick, score) = (pick | blank, as_blank);
                continue;
            }
            let cost = u32::from(!self.lacking.contains(letter));
            if blank != 0 && cost <= spare {
                self.play.tiles_mut()[index] = Tile::blank_as(letter);
                self.assign(index + 1, pick | blank, as_blank, spare - cost);
            }
            self.play.tiles_mut()[index] = Tile::of(letter);
            (pick, score) =
                (pick | own, score + self.factors[index] * tiles.value(Tile::of(letter)));
        }
        let equity = score * POINT + self.hand.leave_value(pick);
        self.shortlist.offer(ScoredMove { equity, score, action: Action::Play(self.play), pick });
    }
}
