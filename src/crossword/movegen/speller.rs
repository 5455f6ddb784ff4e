//! From a word's letters to the tiles that spell it, in each way to use the blanks.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use super::span::{Span, Values};
use crate::bits;
use crate::crossword::{Action, Lane, POINT, Play, RackMask, ScoredMove, Tile, TileSet};
use crate::lexicon::{Letter, LetterSet};

const LETTER_BITS: usize = 6;

/// Letters that come from the rack. A blank stands in only for a tile that is lacking.
#[derive(Clone, Copy, Zeroable)]
pub struct Spelling {
    /// The last is in the lowest bits.
    letters: u64,
    /// Those that needed a blank.
    lacking: LetterSet,
    /// The rack's slots that are still to be had.
    pub free: RackMask,
    pub len: u8,
}

impl Spelling {
    pub fn new(available: RackMask) -> Self {
        Self { free: available, ..Self::zeroed() }
    }

    /// The same with one more letter, if that `is_added`. If no tile is left for it, it has no plays.
    #[inline(always)]
    pub fn then_if(self, is_added: bool, letter: Letter, hand: &Hand) -> Self {
        let (own, blank) = hand.free_slots(letter, self.free);
        let longer = self.letters << LETTER_BITS | letter.index() as u64;
        let slot = select_unpredictable(own != 0, own, blank);
        Self {
            letters: select_unpredictable(is_added, longer, self.letters),
            lacking: LetterSet(self.lacking.0 | u64::from(is_added & (own == 0)) << letter.index()),
            free: self.free ^ select_unpredictable(is_added, slot, 0),
            len: self.len + u8::from(is_added),
        }
    }

    #[inline(always)]
    fn letter(&self, index: usize) -> Letter {
        let later = usize::from(self.len) - 1 - index;
        Letter::new((self.letters >> (LETTER_BITS * later)) as usize % (1 << LETTER_BITS))
    }

    /// Offers its plays in each of the spans. `available` is what it started with.
    #[inline(always)]
    pub fn offer<'s>(
        self,
        spans: impl Iterator<Item = &'s Span> + Clone,
        (hand, available): (&Hand, RackMask),
        set: &TileSet,
        shortlist: &mut Shortlist,
    ) {
        let spare = (hand.slots_of(Tile::BLANK) & self.free).count_ones();
        let (tiles, values) = (Play::of_length(self.len.into()), Values::default());
        Speller { spelling: self, spans, hand, available, set, shortlist, tiles, values }
            .assign(0, available, spare);
    }
}

/// Offers each play of `word` from `start` that uses only `available` tiles. The word must fit the
/// letters that its squares hold or allow.
#[inline]
pub fn offer_word(
    grid: &Grid,
    hand: &Hand,
    shortlist: &mut Shortlist,
    (lane, start): (Lane, usize),
    word: &[Letter],
    available: RackMask,
) {
    let places = start..start + word.len();
    let empty = (grid.board().vacant(lane) & bits::of(&places)) >> start;
    let then = |spelling: Spelling, at: usize| spelling.then_if(true, word[at], hand);
    let spelling = bits::ones(empty).fold(Spelling::new(available), then);
    if let Some(span) = Span::new(grid, lane, places) {
        spelling.offer([&span].into_iter(), (hand, available), &grid.config.rules.tiles, shortlist);
    }
}

struct Speller<'a, I> {
    spelling: Spelling,
    spans: I,
    hand: &'a Hand,
    available: RackMask,
    set: &'a TileSet,
    shortlist: &'a mut Shortlist,
    /// The tiles so far, and their values.
    tiles: Play,
    values: Values,
}

impl<'s, I: Iterator<Item = &'s Span> + Clone> Speller<'_, I> {
    /// Finds a tile among the `free` ones for each letter from `index` on. So many `spare` blanks
    /// may stand for letters that are not lacking.
    fn assign(&mut self, index: usize, mut free: RackMask, spare: u32) {
        for index in index..self.spelling.len.into() {
            let letter = self.spelling.letter(index);
            let (own, blank) = self.hand.free_slots(letter, free);
            let cost = u32::from(!self.spelling.lacking.contains(letter));
            if own | blank == 0 {
                return;
            }
            // One test, since whether a tile is held cannot be foreseen.
            if u32::from(own.min(blank)).min(spare + 1 - cost) > 0 {
                self.put(index, Tile::blank_as(letter));
                self.assign(index + 1, free ^ blank, spare - cost);
            }
            self.put(
                index,
                select_unpredictable(own != 0, Tile::of(letter), Tile::blank_as(letter)),
            );
            free ^= select_unpredictable(own != 0, own, blank);
        }
        let pick = self.available ^ free;
        let leave_value = self.hand.leave_value(pick);
        for span in self.spans.clone() {
            let (score, action) = (span.score(&self.values), Action::Play(span.filled(self.tiles)));
            let equity = score * POINT + leave_value;
            self.shortlist.offer(ScoredMove { equity, score, action, pick });
        }
    }

    #[inline(always)]
    fn put(&mut self, index: usize, tile: Tile) {
        self.tiles.tiles_mut()[index] = tile;
        self.values[index] = self.set.value(tile);
    }
}
