//! A search for one rack's plays that goes from the highest bound down, and can pause.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::batch::{self, ROWS, Row};
use super::bounds::{Bounds, DEAD, load};
use super::grid::Grid;
use super::hand::Hand;
use super::lookups::Lookups;
use super::shortlist::Shortlist;
use super::slots::{Column, SLOTS, WANTED};
use crate::bits::Sets;
use crate::crossword::MAX_RACK;
use crate::queue::Queue;
use crate::search::Deadline;

/// Spans are taken in bands of bounds. A band goes one in so many parts of the way down, and is at
/// least so many points wide.
const BANDS: i16 = 3;
const NARROWEST_BAND: i16 = 5;
/// A band pauses to do its look-ups, and to read the clock, once they would take so many probes.
const MOST_BACKLOG: usize = 4096;
/// The narrowest vector has eight slots.
const MOST_VECTORS: usize = (SLOTS / 8).next_power_of_two();

#[derive(Clone)]
pub struct Scan {
    bounds: Box<Bounds>,
    /// The first slot of each vector of slots in which a play may start.
    live: SmallVec<[u16; 64]>,
    /// By a span's size less one, the highest bound.
    highest: [i16; MAX_RACK],
    lookups: Lookups,
    /// The spans of one size in a band, by their vectors.
    spans: Box<Sets<MOST_VECTORS>>,
    /// Those of all bands so far, and the subracks that are due in some of them.
    rows: Queue<Row>,
    chosen: Box<Sets<{ 2 * ROWS }>>,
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
            highest: [DEAD; MAX_RACK],
            lookups,
            spans: bytemuck::zeroed_box(),
            rows: Queue::default(),
            chosen: bytemuck::zeroed_box(),
            frontier: DEAD,
            counts_threats: false,
            deadline,
        }
    }

    /// Bounds every span that `marks` asks for.
    /// The grid's slots and the hand's subracks must be ready.
    pub fn start(&mut self, grid: &Grid, hand: &Hand, marks: &Column) {
        fearless_simd::dispatch!(grid.config.vectors, simd => self.bound_spans(simd, grid, hand, marks));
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
    fn bound_spans<S: Simd>(&mut self, simd: S, grid: &Grid, hand: &Hand, marks: &Column) {
        let slots = grid.slots();
        self.counts_threats = false;
        self.live.clear();
        self.rows.clear();
        let mut fitted = 0;
        for at in (0..slots.len()).step_by(S::i16s::LEN) {
            if reaches_wanted(simd, marks, at, slots.stride) {
                self.live.push(at as u16);
                // A span that starts in this vector may end anywhere in its lane.
                fitted = fitted.max(at);
                while fitted < ((at + S::i16s::LEN - 1) | (slots.stride - 1)) {
                    self.bounds.fit(simd, fitted, slots, hand, &grid.config.rules.tiles);
                    fitted += S::i16s::LEN;
                }
            }
        }
        let mut highest = [S::i16s::splat(simd, DEAD); MAX_RACK];
        for at in self.live.iter().map(|&at| usize::from(at)) {
            self.bounds.bound(simd, at, marks, slots, hand, &mut highest);
        }
        self.frontier = DEAD;
        for (most, bounds) in self.highest.iter_mut().zip(&highest[..hand.rack().len()]) {
            *most = bounds.reduce_max();
            self.frontier = self.frontier.max(*most);
        }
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
        let Self { bounds, live, highest, spans, rows, chosen, lookups, counts_threats, .. } = self;
        let (slots, subracks, least) = (grid.slots(), hand.subracks(), shortlist.least_bound());
        let reaching = |&size: &usize| *counts_threats || highest[size - 1] >= low;
        for size in (1..=hand.rack().len()).rev().filter(reaching) {
            let (of_size, lowest) = (&bounds.spans[size - 1], low.max(least));
            spans.fill(live.iter().map(
                #[inline(always)]
                |&first| {
                    let bounds = load(simd, of_size, first.into());
                    (first, (bounds.simd_ge(lowest) & bounds.simd_le(high)).to_bitmask())
                },
            ));
            let vectors = subracks.of_size(size).len().div_ceil(S::i16s::LEN);
            let rows = &mut rows.opened(spans.count() * vectors);
            for (first, offset) in spans.members() {
                let first = usize::from(first) + offset;
                let reply = bounds.span_replies[size - 1][first];
                let least = if *counts_threats { low.saturating_add(reply) } else { least };
                Row::add_span(simd, (first, size, least), (slots, bounds, subracks), rows);
            }
        }
        let low = if *counts_threats { i16::MIN } else { low };
        let rack = (subracks, hand.blanks(), grid.config.lexicon.word_filter());
        for rows in rows.items_mut().chunks_mut(ROWS) {
            batch::queue(simd, (rows, low.max(shortlist.least_bound())), rack, chosen, lookups);
            if lookups.backlog() > MOST_BACKLOG {
                lookups.settle(grid, hand, shortlist);
                if hand.blanks() > 1 && self.deadline.has_passed_after(1) {
                    self.frontier = DEAD;
                    return;
                }
            }
        }
        lookups.settle(grid, hand, shortlist);
    }
}

/// Whether a wanted slot lies in the vector of slots from `at`, or later in its last lane.
#[inline(always)]
fn reaches_wanted<S: Simd>(simd: S, marks: &Column, at: usize, stride: usize) -> bool {
    let (mut any, mut next) = (load(simd, marks, at), at + S::i16s::LEN);
    while next & (stride - 1) != 0 {
        any |= load(simd, marks, next);
        next += S::i16s::LEN;
    }
    any.simd_ge(WANTED).any_true()
}
