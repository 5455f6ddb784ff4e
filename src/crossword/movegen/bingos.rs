//! About what a rack's best bingo scores on one board, at a small part of the cost of finding its
//! best move. It is for judging many racks, and may overlook a bingo through several tiles.

use std::cmp::Reverse;

use super::grid::Grid;
use crate::bits;
use crate::crossword::{GameConfig, Lane, Tile};
use crate::lexicon::{AnagramKey, LetterSet};

/// A place for a whole rack, alone or through one tile.
#[derive(Clone, Copy)]
struct BingoSpot {
    /// The first square in [`BingoSpots::letters`].
    square: u16,
    /// The tile that is played through, if any.
    through: LetterSet,
    key: AnagramKey,
    /// The score is about `base`, and `factor` times the mean value of the tiles.
    base: i32,
    factor: i32,
}

#[derive(Clone, Default)]
pub struct BingoSpots {
    /// Those that score most come first.
    spots: Vec<BingoSpot>,
    /// The tiles that can be played through, and whether any spot has none.
    through: LetterSet,
    has_open_spot: bool,
    /// By square, the letters that it holds or allows.
    letters: Vec<LetterSet>,
}

impl BingoSpots {
    /// Finds the spots of a board.
    pub(super) fn survey(&mut self, grid: &mut Grid) {
        grid.refresh();
        let (board, slots, rules) = (grid.board(), grid.slots(), &*grid.config.rules);
        let (size, whole) = (rules.rack, (1u32 << rules.rack) - 1);
        self.spots.clear();
        self.letters.clear();
        self.letters.extend_from_slice(&slots.letters[..slots.len()]);
        for lane in Lane::all(board.size()) {
            let (lane_start, count) = (slots.first_of(lane), board.vacant(lane).count_ones());
            let (mut anchors, mut closed) = (0u32, 0u32);
            for place in bits::ones(grid.anchors(lane)) {
                let slot = 1 << (slots.slot_at(board, lane, place) - lane_start);
                anchors |= slot;
                closed |= if slots.letters[lane_start + place].is_empty() { slot } else { 0 };
            }
            for first in (0..(count as usize + 1).saturating_sub(size)).filter(|_| anchors != 0) {
                if anchors >> first & whole == 0 || closed >> first & whole != 0 {
                    continue;
                }
                let first = lane_start + first;
                let (squares, totals) = slots.span(first, size);
                if squares.len() > size + 1 {
                    continue;
                }
                let word: i32 = slots.terms.word_factor[first..][..size]
                    .iter()
                    .map(|&f| i32::from(f))
                    .product();
                let tile = board.filled(lane) >> (squares.start - lane_start);
                let through = match squares.len() > size {
                    true => slots.letters[squares.start + tile.trailing_zeros() as usize],
                    false => LetterSet::NONE,
                };
                self.spots.push(BingoSpot {
                    square: squares.start as u16,
                    through,
                    key: totals.key,
                    base: rules.bingo
                        + word * i32::from(totals.points())
                        + i32::from(totals.cross_base()),
                    factor: word * (size as i32 + i32::from(totals.letter_bonus()))
                        + i32::from(totals.cross_factor()),
                });
            }
        }
        self.spots.sort_unstable_by_key(|spot| (Reverse(spot.base + spot.factor), spot.square));
        self.through = self.spots.iter().fold(LetterSet::NONE, |all, spot| all | spot.through);
        self.has_open_spot = self.spots.iter().any(|spot| spot.through.is_empty());
    }

    /// About what a full rack scores in the best spot in which it makes a word. A rack with several
    /// blanks is taken to make a word anywhere.
    pub fn score(&self, rack: &[Tile], config: &GameConfig) -> Option<i32> {
        let lexicon = &*config.lexicon;
        let letters = rack.iter().filter(|tile| !tile.is_blank());
        let blanks = rack.len() - letters.clone().count();
        let key = letters.fold(AnagramKey(0), |key, tile| key + tile.letter());
        let (completions, anagrams) = (lexicon.completions(), lexicon.anagram_index());
        let fits = |key: AnagramKey, spot: &BingoSpot| {
            let (allowed, mut fits) = (&self.letters[spot.square.into()..], false);
            anagrams.each_fitting(key + spot.key, allowed, |_| fits = true);
            fits
        };
        let spot = match blanks {
            0 => {
                let through = completions.of(key) & self.through;
                let is_word = self.has_open_spot && lexicon.word_filter().may_spell(key);
                if !is_word && through.is_empty() {
                    return None;
                }
                let may_fit = |spot: &&BingoSpot| match spot.through.is_empty() {
                    true => is_word,
                    false => spot.through.meets(through),
                };
                self.spots.iter().filter(may_fit).find(|spot| fits(key, spot))
            }
            1 => self.spots.iter().find(|spot| {
                completions.of(key + spot.key).iter().any(|blank| fits(key + blank, spot))
            }),
            _ => self.spots.first(),
        }?;
        Some(spot.base + spot.factor * config.rules.tiles.total(rack) / rack.len() as i32)
    }
}
