//! An upper bound on the equity of every span, worked out for many spans at once.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::hand::Hand;
use super::slots::{ANCHOR, Column, Slots, WANTED};
use crate::crossword::{MAX_RACK, TileSet};

/// The bound of a span that no play fills.
pub const DEAD: i16 = i16::MIN;

/// What a play that leaves no threat standing is credited with. A floor must be well within this.
pub const UNANSWERED: i16 = 8000;

/// The values from `at` on, as many as a vector holds.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[i16], at: usize) -> S::i16s {
    S::i16s::from_slice(simd, &values[at..at + S::i16s::LEN])
}

#[inline(always)]
pub fn store<S: Simd>(vector: S::i16s, values: &mut [i16], at: usize) {
    vector.store_slice(&mut values[at..at + S::i16s::LEN]);
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Bounds {
    /// The rack's tiles that may go in each slot.
    pub fits: Column,
    /// The slot's word factor, or 0 if no tile fits.
    factor: Column,
    /// What the slot and the tiles after it add to the main word, beyond a tile's face value.
    inside: Column,
    /// What the word across the slot scores.
    across: Column,
    /// By a span's size less one, and its first slot: the bound, the word factor, and the most
    /// that the board adds to the face value of the tiles times that factor.
    pub spans: [Column; MAX_RACK],
    pub span_factors: [Column; MAX_RACK],
    pub span_extras: [Column; MAX_RACK],
    /// Likewise, what the opponent's reply takes off the bound, if threats are counted.
    pub span_replies: [Column; MAX_RACK],
}

impl Bounds {
    /// Tries the rack in the slots from `at` on.
    #[inline(always)]
    pub fn fit<S: Simd>(&mut self, simd: S, at: usize, slots: &Slots, hand: &Hand, set: &TileSet) {
        let zero = S::i16s::splat(simd, 0);
        let (mut fits, mut dearest) = (zero, zero);
        for (slot, &tile) in hand.rack().iter().enumerate() {
            let allowed = if tile.is_blank() {
                slots.terms.allowed.iter().fold(zero, |any, plane| any | load(simd, plane, at))
            } else {
                let letter = tile.letter().index();
                load(simd, &slots.terms.allowed[letter / 16], at) & 1i16 << (letter % 16)
            };
            let is_refused = allowed.simd_eq(zero);
            fits = is_refused.select(fits, fits | 1i16 << slot);
            dearest = is_refused.select(dearest, dearest.max(set.value(tile) as i16));
        }
        let factor = fits.simd_eq(zero).select(zero, load(simd, &slots.terms.word_factor, at));
        let bonus = (load(simd, &slots.terms.letter_factor, at) - 1) * dearest;
        let across = load(simd, &slots.terms.cross_factor, at) * dearest;
        store::<S>(fits, &mut self.fits, at);
        store::<S>(factor, &mut self.factor, at);
        store::<S>(bonus + load(simd, &slots.gap_points, at + 1), &mut self.inside, at);
        store::<S>(across + load(simd, &slots.terms.cross_base, at), &mut self.across, at);
    }

    /// Bounds the spans that start from `at` on, and raises `highest` to them, size by size.
    #[inline(always)]
    pub fn bound<S: Simd>(
        &mut self,
        simd: S,
        at: usize,
        marks: &Column,
        slots: &Slots,
        hand: &Hand,
        highest: &mut [S::i16s; MAX_RACK],
    ) {
        let splat = |value: i16| S::i16s::splat(simd, value);
        let mut marked = splat(0);
        let mut factor = splat(1);
        let mut inside = load(simd, &slots.gap_points, at);
        let mut across = splat(0);
        let mut through = load(simd, &slots.gap, at);
        let mut longest = splat(i16::MAX);
        for size in 1..=hand.rack().len() {
            let last = at + size - 1;
            marked |= load(simd, marks, last);
            factor *= load(simd, &self.factor, last);
            inside += load(simd, &self.inside, last);
            across += load(simd, &self.across, last);
            through += load(simd, &slots.gap, last + 1);
            longest = longest.min(load(simd, &slots.terms.longest, last));

            let best = &hand.subracks().best[size];
            let through_none = through.simd_eq(0);
            let through_one = through.simd_eq(1);
            let choose = |[none, one, more]: [i16; 3]| {
                through_none.select(splat(none), through_one.select(splat(one), splat(more)))
            };
            let multiplied = choose(best.doubled) + (factor - 2) * best.sum;
            let tiles = factor.simd_eq(1).select(choose(best.plain), multiplied);
            let is_alive = factor.simd_gt(0)
                & marked.simd_eq(ANCHOR | WANTED)
                & (through + size as i16).simd_le(longest);
            let extra = factor * inside + across;
            let bound = is_alive.select(extra + tiles, splat(DEAD));
            store::<S>(factor, &mut self.span_factors[size - 1], at);
            store::<S>(extra, &mut self.span_extras[size - 1], at);
            store::<S>(bound, &mut self.spans[size - 1], at);
            highest[size - 1] = highest[size - 1].max(bound);
        }
    }

    /// Takes off each bound from `at` on the best threat that its span leaves standing. `spoils` has
    /// a bit for each of `threats`. A span that spoils them all is given a bound that always passes,
    /// and one that takes the whole rack gets no reply.
    #[inline(always)]
    pub fn count_threats<S: Simd>(
        &mut self,
        simd: S,
        at: usize,
        tiles: usize,
        spoils: &Column,
        threats: &[i32],
    ) {
        let splat = |value: i16| S::i16s::splat(simd, value);
        let mut spoilt = splat(0);
        for size in 1..=tiles {
            spoilt |= load(simd, spoils, at + size - 1);
            let mut reply = splat(0);
            if size < tiles {
                reply = splat(-UNANSWERED);
                for (number, &score) in threats.iter().enumerate().rev() {
                    reply = (spoilt & 1i16 << number).simd_eq(0).select(splat(score as i16), reply);
                }
            }
            let bound = load(simd, &self.spans[size - 1], at);
            let bound = bound.simd_eq(DEAD).select(bound, bound.saturating_sub(reply));
            store::<S>(bound, &mut self.spans[size - 1], at);
            store::<S>(reply, &mut self.span_replies[size - 1], at);
        }
    }
}
