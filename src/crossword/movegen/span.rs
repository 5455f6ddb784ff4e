//! The plays that fill one span: each promising subrack is an anagram look-up.

use fearless_simd::prelude::*;

use super::bounds::{Bounds, load};
use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use super::speller;
use crate::bits;
use crate::crossword::{Lane, POINT, RackMask};
use crate::lexicon::{AnagramKey, Anagrams, Completions, Letter, LetterSet, WordFilter};

/// The least bound, in whole points, of a move that may get on the list.
#[inline]
pub fn least_bound(shortlist: &Shortlist) -> i16 {
    (shortlist.floor().max(-15_000 * POINT) + POINT - 1).div_euclid(POINT).min(32_000) as i16
}

pub struct Spans<'a> {
    pub grid: &'a Grid<'a>,
    pub hand: &'a Hand,
    pub bounds: &'a Bounds,
    pub shortlist: &'a mut Shortlist,
    pub words: WordFilter<'a>,
    pub completions: Completions<'a>,
    pub anagrams: Anagrams<'a>,
    /// The rack's slots that hold blanks.
    pub blanks: RackMask,
}

/// Where a word would lie, and the tiles that would go into it.
#[derive(Clone, Copy)]
struct Attempt {
    start: (Lane, usize),
    length: usize,
    pick: RackMask,
}

impl Spans<'_> {
    /// Offers the plays of `size` tiles from a slot.
    #[inline(always)]
    pub fn visit<S: Simd>(&mut self, simd: S, first: usize, size: usize) {
        let slots = self.grid.slots();
        let subracks = self.hand.subracks();
        let mut points = slots.gap_points[first];
        let mut through = slots.gap[first];
        let mut factor = 1;
        let mut base = 0;
        let mut key = slots.gap_key[first];
        // What premiums and cross words add per point of a tile, and at most for the tiles that fit.
        let mut inside = 0;
        let mut across = 0;
        let mut most_inside = 0;
        let mut most_across = 0;
        for slot in first..first + size {
            points += slots.gap_points[slot + 1];
            through += slots.gap[slot + 1];
            key = key + slots.gap_key[slot + 1];
            factor *= slots.word_factor[slot];
            base += slots.cross_base[slot];
            inside += slots.letter_factor[slot] - 1;
            across += slots.cross_factor[slot];
            most_inside += (slots.letter_factor[slot] - 1) * self.bounds.dearest[slot];
            most_across += slots.cross_factor[slot] * self.bounds.dearest[slot];
        }
        let lane = slots.lane(first);
        let place = usize::from(slots.place[first]);
        let start = place - slots.gap[first] as usize;
        let wanted = match through {
            1 => {
                let filled = self.grid.board().filled(lane) >> start;
                let tile = self.grid.board().get(lane, start + filled.trailing_zeros() as usize);
                LetterSet::only(tile.unwrap_or_default().letter())
            }
            _ => LetterSet::NONE,
        };

        let range = subracks.of_size(size);
        for at in range.clone().step_by(S::i16s::LEN) {
            let extra =
                load(simd, &subracks.top, at) * factor.wrapping_mul(inside).wrapping_add(across);
            let bound = extra.min(factor * most_inside + most_across)
                + load(simd, &subracks.sum, at) * factor
                + load(simd, &subracks.leave_value, at)
                + (factor * points + base);
            let mut may_win = bound.simd_ge(least_bound(self.shortlist))
                & load(simd, &subracks.needs, at).simd_le(through);
            let picks = load(simd, &subracks.pick, at);
            for &fits in &self.bounds.fits[first..first + size] {
                may_win &= (picks & fits).simd_gt(0);
            }
            let present = u64::MAX >> (64 - (range.end - at).min(64));
            for subrack in bits::ones(may_win.to_bitmask() & present).map(|offset| at + offset) {
                if through != 1 || subracks.through[subrack].meets(wanted) {
                    let length = size + through as usize;
                    let pick = subracks.pick[subrack] as RackMask;
                    let attempt = Attempt { start: (lane, start), length, pick };
                    self.look_up(key + subracks.key[subrack], attempt);
                }
            }
        }
    }

    #[inline(always)]
    fn look_up(&mut self, key: AnagramKey, attempt: Attempt) {
        match (attempt.pick & self.blanks).count_ones() {
            0 if self.words.may_spell(key) => self.spell(key, attempt),
            0 => {}
            blanks => self.fill_blanks(key, blanks, Letter::new(0), attempt),
        }
    }

    /// Tries each set of letters for the blanks once, by taking them in alphabetical order.
    fn fill_blanks(&mut self, key: AnagramKey, blanks: u32, from: Letter, attempt: Attempt) {
        if blanks > 1 {
            for letter in (self.grid.config.lexicon.letters() & LetterSet::onward(from)).iter() {
                self.fill_blanks(key + letter, blanks - 1, letter, attempt);
            }
            return;
        }
        for letter in (self.completions.of(key) & LetterSet::onward(from)).iter() {
            if self.words.may_spell(key + letter) {
                self.spell(key + letter, attempt);
            }
        }
    }

    fn spell(&mut self, key: AnagramKey, Attempt { start, length, pick }: Attempt) {
        for word in self.anagrams.of(key, length) {
            speller::offer_word(self.grid, self.hand, self.shortlist, start, word, pick);
        }
    }
}
