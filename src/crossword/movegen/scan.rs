//! A search for one rack's plays that goes from the highest bound down, and can pause.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::bounds::{Bounds, DEAD, load, store};
use super::grid::Grid;
use super::hand::Hand;
use super::lookups::{Lookup, Lookups};
use super::shortlist::Shortlist;
use super::slots::{Column, WIDEST};
use crate::bits;
use crate::crossword::RackMask;
use crate::lexicon::Letter;
use crate::search::Deadline;

/// Spans are taken in bands of bounds. A band goes one in so many parts of the way down, and is at
/// least so many points wide.
const BANDS: i16 = 3;
const NARROWEST_BAND: i16 = 5;
/// A band pauses to do its look-ups, and to read the clock, once they would take so many probes.
const MOST_BACKLOG: usize = 4096;

#[derive(Clone)]
pub struct Scan {
    bounds: Box<Bounds>,
    /// The first slot of each vector of slots in which a play may start.
    live: SmallVec<[u16; 64]>,
    lookups: Lookups,
    /// Every play with more equity than this, in whole points, has been offered.
    frontier: i16,
    /// Whether the bounds allow for the reply.
    counts_threats: bool,
    /// Past it, a rack with several blanks may get less than its best moves.
    pub deadline: Deadline,
}

impl Scan {
    pub fn new(deadline: Deadline) -> Self {
        let (bounds, lookups) = (bytemuck::zeroed_box(), Lookups::default());
        Self {
            bounds,
            live: SmallVec::new(),
            lookups,
            frontier: DEAD,
            counts_threats: false,
            deadline,
        }
    }

    /// Bounds every span that has a slot marked in `is_anchor`.
    /// The grid's slots and the hand's subracks must be ready.
    pub fn start(&mut self, grid: &Grid, hand: &Hand, is_anchor: &Column) {
        fearless_simd::dispatch!(grid.config.vectors, simd => self.bound_spans(simd, grid, hand, is_anchor));
    }

    /// Whether no play is left whose equity, in whole points, might reach `least`.
    pub fn has_passed(&self, least: i16) -> bool {
        self.frontier < least
    }

    /// Offers the plays of the next band, which goes no lower than `least`.
    pub fn descend(&mut self, least: i16, grid: &Grid, hand: &Hand, shortlist: &mut Shortlist) {
        invariant!(!self.has_passed(least));
        let low = self.frontier - ((self.frontier - least.max(0)) / BANDS).max(NARROWEST_BAND);
        let low = if low < 0 || shortlist.keeps_all() && least == shortlist.least_bound() {
            least
        } else {
            low.max(least)
        };
        self.offer_band(low, grid, hand, shortlist);
    }

    /// In place of all bands: offers every play whose equity, less the score of the best of `threats`
    /// that it leaves standing, may reach `least`. `spoils` says which of them each slot spoils.
    pub fn sweep(
        &mut self,
        least: i16,
        (threats, spoils): (&[i32], &Column),
        grid: &Grid,
        hand: &Hand,
        shortlist: &mut Shortlist,
    ) {
        fearless_simd::dispatch!(grid.config.vectors, simd => for &at in &self.live {
            self.bounds.count_threats(simd, at.into(), hand.rack().len(), spoils, threats);
        });
        (self.frontier, self.counts_threats) = (i16::MAX, true);
        self.offer_band(least, grid, hand, shortlist);
    }

    fn offer_band(&mut self, low: i16, grid: &Grid, hand: &Hand, shortlist: &mut Shortlist) {
        fearless_simd::dispatch!(grid.config.vectors, simd => self.visit_band(simd, low, grid, hand, shortlist));
    }

    #[inline(always)]
    fn bound_spans<S: Simd>(&mut self, simd: S, grid: &Grid, hand: &Hand, is_anchor: &Column) {
        let slots = grid.slots();
        self.counts_threats = false;
        self.live.clear();
        self.lookups.clear();
        let mut fitted = 0;
        for at in (0..slots.len()).step_by(S::i16s::LEN) {
            if reaches_anchor(simd, is_anchor, at, slots.stride) {
                self.live.push(at as u16);
                // A span that starts in this vector may end anywhere in its lane.
                fitted = fitted.max(at);
                while fitted < ((at + S::i16s::LEN - 1) | (slots.stride - 1)) {
                    self.bounds.fit(simd, fitted, slots, hand, &grid.config.rules.tiles);
                    fitted += S::i16s::LEN;
                }
            }
        }
        let mut highest = S::i16s::splat(simd, DEAD);
        for at in self.live.iter().map(|&at| usize::from(at)) {
            highest = highest.max(self.bounds.bound(simd, at, is_anchor, slots, hand));
        }
        self.frontier = highest.reduce_max();
    }

    #[inline(always)]
    fn visit_band<S: Simd>(
        &mut self,
        simd: S,
        low: i16,
        grid: &Grid,
        hand: &Hand,
        shortlist: &mut Shortlist,
    ) {
        let high = std::mem::replace(&mut self.frontier, low - 1);
        let mut least = shortlist.least_bound();
        let mut backlog = self.lookups.backlog();
        let mut size = hand.rack().len();
        let mut live = 0;
        loop {
            let is_done = size == 0 || self.live.is_empty();
            if is_done || self.lookups.backlog() > backlog + MOST_BACKLOG {
                self.lookups.settle(
                    if self.counts_threats { i16::MIN } else { low },
                    grid,
                    hand,
                    shortlist,
                );
                if is_done {
                    return;
                }
                if hand.blanks() > 1 && self.deadline.has_passed_after(1) {
                    self.frontier = DEAD;
                    return;
                }
                (least, backlog) = (shortlist.least_bound(), self.lookups.backlog());
            }
            let mut spans = 0;
            let mut first = 0;
            // Looks for the next vector with a span of this size in the band.
            while spans == 0 && live < self.live.len() {
                first = usize::from(self.live[live]);
                let bounds = load(simd, &self.bounds.spans[size - 1], first);
                spans = (bounds.simd_ge(low.max(least)) & bounds.simd_le(high)).to_bitmask();
                live += 1;
            }
            for offset in bits::ones(spans) {
                let first = first + offset;
                let least = if self.counts_threats {
                    low.saturating_add(self.bounds.span_replies[size - 1][first])
                } else {
                    least
                };
                self.visit(simd, first, size, least, grid, hand);
            }
            if live == self.live.len() {
                (size, live) = (size - 1, 0);
            }
        }
    }

    /// Queues a look-up for each subrack whose bound in a span reaches `least`.
    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        size: usize,
        least: i16,
        grid: &Grid,
        hand: &Hand,
    ) {
        let (slots, subracks) = (grid.slots(), hand.subracks());
        let (squares, span) = slots.span(first, size);
        let factor = self.bounds.span_factors[size - 1][first];
        let most_extra = self.bounds.span_extras[size - 1][first];
        // The board adds so much, and so much for each point of the dearest tile.
        let fixed = factor * span.points() + span.cross_base();
        let per_point = factor.wrapping_mul(span.letter_bonus()).wrapping_add(span.cross_factor());
        let (square, length) = (squares.start as u16, (squares.end - squares.start) as u8);
        let (makes_word, bit) =
            subracks.word_test(usize::from(length) - size, slots.next_letters[first]);
        let (words, blanks) = (grid.config.lexicon.word_filter(), hand.blanks());

        let range = subracks.of_size(size);
        let mut at = range.start;
        while at < range.end {
            let bound = (load(simd, &subracks.top, at) * per_point + fixed).min(most_extra)
                + load(simd, &subracks.sum, at) * factor
                + load(simd, &subracks.leave_value, at);
            let picks = load(simd, &subracks.pick, at);
            let mut may_win = bound.simd_ge(least) & (load(simd, makes_word, at) & bit).simd_ne(0);
            for &fits in &self.bounds.fits[first..first + size] {
                may_win &= (picks & fits).simd_gt(0);
            }
            let mut rest = may_win.to_bitmask() & u64::MAX >> (64 - (range.end - at).min(64));
            let mut bounds = [0; WIDEST];
            store::<S>(bound, &mut bounds, 0);
            let lookup = |offset: usize| Lookup {
                key: span.key + subracks.key[at + offset],
                square,
                length,
                least_letter: Letter::new(0),
                pick: subracks.pick[at + offset] as RackMask,
                bound: bounds[offset % WIDEST],
            };
            for count in (1..=blanks).rev() {
                // Blanks fill the first slots of a rack, and a pick takes the first of them.
                let chosen = rest & (picks & 1i16 << (count - 1)).simd_gt(0).to_bitmask();
                let lookups = bits::ones(chosen).map(|offset| (lookup(offset), true));
                self.lookups.waiting[count].extend(WIDEST, lookups);
                rest ^= chosen;
            }
            let filter = |lookup: Lookup| (lookup, words.may_spell(lookup.key));
            self.lookups.waiting[0].extend(WIDEST, bits::ones(rest).map(lookup).map(filter));
            at += S::i16s::LEN;
        }
    }
}

/// Whether an anchor lies in the vector of slots from `at`, or later in its last lane.
#[inline(always)]
fn reaches_anchor<S: Simd>(simd: S, is_anchor: &Column, at: usize, stride: usize) -> bool {
    let (mut any, mut next) = (load(simd, is_anchor, at), at + S::i16s::LEN);
    while next & (stride - 1) != 0 {
        any |= load(simd, is_anchor, next);
        next += S::i16s::LEN;
    }
    any.simd_gt(0).any_true()
}
