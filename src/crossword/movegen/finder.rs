//! The best few moves, without listing the rest: spans are visited from the highest bound down,
//! until none can win.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::bounds::{Bounds, DEAD, load};
use super::grid::Grid;
use super::hand::Hand;
use super::listing;
use super::shortlist::Shortlist;
use super::span::{Spans, least_bound};
use super::strip::Strip;
use crate::bits;
use crate::crossword::ScoredMove;
use crate::lexicon::LetterSet;
use crate::search::Deadline;

/// With more blanks, walking the trie beats trying each set of letters.
const MOST_BLANKS: usize = 3;
/// Spans are taken in bands of bounds, each this share of the way down, and at least this wide.
const BANDS: i16 = 3;
const NARROWEST_BAND: i16 = 5;

/// Working space for finding moves.
#[derive(Clone)]
pub struct BestMoveFinder {
    bounds: Box<Bounds>,
    shortlist: Shortlist,
    deadline: Deadline,
}

impl BestMoveFinder {
    /// Past the deadline, a rack with several blanks may get less than its best moves.
    pub fn new(deadline: Deadline) -> Self {
        Self { bounds: bytemuck::zeroed_box(), shortlist: Shortlist::default(), deadline }
    }

    /// The best `keep` moves, best first, when up to `exchangeable` tiles may be exchanged.
    pub fn top(
        &mut self,
        grid: &mut Grid,
        hand: &mut Hand,
        exchangeable: usize,
        keep: usize,
    ) -> &[ScoredMove] {
        self.above(grid, hand, exchangeable, keep, i32::MIN)
    }

    /// The same, of the moves whose equity reaches `floor`.
    pub fn above(
        &mut self,
        grid: &mut Grid,
        hand: &mut Hand,
        exchangeable: usize,
        keep: usize,
        floor: i32,
    ) -> &[ScoredMove] {
        self.shortlist.reset(keep, floor);
        self.shortlist.offer(hand.pass());
        if grid.config.fits_vectors && hand.rack().blanks() <= MOST_BLANKS {
            fearless_simd::dispatch!(grid.config.vectors, simd => self.find_plays(simd, grid, hand));
        } else {
            for strip in &Strip::all(grid) {
                listing::offer_plays(
                    strip,
                    LetterSet::ALL,
                    grid,
                    hand,
                    &mut self.shortlist,
                    &self.deadline,
                );
            }
        }
        hand.offer_exchanges(exchangeable, &mut self.shortlist);
        self.shortlist.ranked()
    }

    #[inline(always)]
    fn find_plays<S: Simd>(&mut self, simd: S, grid: &mut Grid, hand: &mut Hand) {
        grid.refresh();
        hand.prepare_subracks(grid.config);
        let (config, slots, rack) = (grid.config, grid.slots(), hand.rack());
        let chunks = (0..slots.len()).step_by(S::i16s::LEN);
        for at in chunks.clone() {
            self.bounds.fit(simd, at, slots, hand, &config.rules.tiles);
        }
        let mut highest = S::i16s::splat(simd, DEAD);
        let mut live = SmallVec::<[usize; 64]>::new();
        for at in chunks {
            if load(simd, &slots.to_anchor, at).simd_le(rack.len() as i16).any_true() {
                highest = highest.max(self.bounds.bound(simd, at, slots, hand));
                live.push(at);
            }
        }

        let mut spans = Spans {
            grid,
            hand,
            bounds: &self.bounds,
            shortlist: &mut self.shortlist,
            words: config.lexicon.word_filter(),
            completions: config.lexicon.completions(),
            anagrams: config.lexicon.anagram_index(),
            blanks: (1 << rack.blanks()) - 1,
        };
        let mut high = highest.reduce_max();
        while high >= least_bound(spans.shortlist) {
            let least = least_bound(spans.shortlist);
            let low = (high - ((high - least.max(0)) / BANDS).max(NARROWEST_BAND)).max(least);
            let low = if low < 0 { least } else { low };
            for &at in &live {
                if !load(simd, &self.bounds.highest, at).simd_ge(low).any_true() {
                    continue;
                }
                for size in (1..=rack.len()).rev() {
                    let bounds = load(simd, &self.bounds.spans[size - 1], at);
                    let low = low.max(least_bound(spans.shortlist));
                    for offset in
                        bits::ones((bounds.simd_ge(low) & bounds.simd_le(high)).to_bitmask())
                    {
                        spans.visit(simd, at + offset, size);
                    }
                }
                if rack.blanks() > 1 && self.deadline.has_passed() {
                    return;
                }
            }
            high = low - 1;
        }
    }
}
