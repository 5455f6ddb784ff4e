//! Turns spans of one size into look-ups, many at a time.
//!
//! How many subracks may win in a span cannot be foreseen, and a loop over each span's own would
//! keep ending on a wrong guess of the processor. So each step runs over the whole batch.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::bounds::{Bounds, load, store};
use super::lookups::{Lookup, Lookups, MOST_BLANKS};
use super::slots::{Slots, WIDEST};
use super::subracks::Subracks;
use crate::bits::Sets;
use crate::crossword::RackMask;
use crate::lexicon::{AnagramKey, Letter, WordFilter};

/// The most spans in a batch.
pub const SPANS: usize = 64;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Batch {
    /// By span: the bound of each subrack of one vector, and which of them may win.
    bounds: [[i16; WIDEST]; SPANS],
    may_win: [u64; SPANS],
    /// By span: its first slot, and the least that a bound must reach.
    pub starts: [(u16, i16); SPANS],
    /// By span: the key of its tiles, and its word's first square and length.
    words: [(AnagramKey, u16, u8); SPANS],
    pub len: usize,
    chosen: Sets<{ 2 * SPANS }>,
}

impl Batch {
    /// Bounds, in each span, the subracks in the vector from `at` on.
    #[inline(always)]
    pub fn bound<S: Simd>(
        &mut self,
        simd: S,
        (size, at): (usize, usize),
        (slots, bounds): (&Slots, &Bounds),
        subracks: &Subracks,
    ) {
        let (top, sum) = (load(simd, &subracks.top, at), load(simd, &subracks.sum, at));
        let (leave, picks) =
            (load(simd, &subracks.leave_value, at), load(simd, &subracks.pick, at));
        let of_size = u64::MAX >> (64 - (subracks.of_size(size).end - at).min(64));
        for number in 0..self.len.min(SPANS) {
            let (first, least) = (usize::from(self.starts[number].0), self.starts[number].1);
            let (squares, span) = slots.span(first, size);
            let factor = bounds.span_factors[size - 1][first];
            // The board adds so much, and so much for each point of the dearest tile.
            let fixed = factor * span.points() + span.cross_base();
            let per_point =
                factor.wrapping_mul(span.letter_bonus()).wrapping_add(span.cross_factor());
            let extra = (top * per_point + fixed).min(bounds.span_extras[size - 1][first]);
            let bound = extra + sum * factor + leave;
            let length = squares.end - squares.start;
            let (makes_word, bit) = subracks.word_test(length - size, slots.next_letters[first]);
            let mut may_win = bound.simd_ge(least) & (load(simd, makes_word, at) & bit).simd_ne(0);
            for &fits in &bounds.fits[first..first + size] {
                may_win &= (picks & fits).simd_ne(0);
            }
            store::<S>(bound, &mut self.bounds[number], 0);
            self.may_win[number] = may_win.to_bitmask() & of_size;
            self.words[number] = (span.key, squares.start as u16, length as u8);
        }
    }

    /// Queues a look-up for each of those subracks that may win.
    #[inline(always)]
    pub fn queue<S: Simd>(
        &mut self,
        simd: S,
        (subracks, at): (&Subracks, usize),
        (blanks, words): (usize, WordFilter),
        lookups: &mut Lookups,
    ) {
        let (keys, picks) = (&subracks.key[at..][..WIDEST], &subracks.pick[at..][..WIDEST]);
        let mut rest = u64::MAX;
        for count in (0..=blanks.min(MOST_BLANKS)).rev() {
            // Blanks fill the first slots of a rack, and a pick takes the first of them.
            let held = (1i16 << count) - 1;
            let with_count = rest & (load(simd, picks, 0) & held).simd_eq(held).to_bitmask();
            rest ^= with_count;
            let sets = self.may_win[..self.len].iter().map(|may_win| may_win & with_count);
            self.chosen.fill((0..).zip(sets));
            let lookup = |(number, offset): (u16, usize)| {
                let (number, offset) = (usize::from(number) % SPANS, offset % WIDEST);
                let (key, square, length) = self.words[number];
                Lookup {
                    key: key + keys[offset],
                    square,
                    length,
                    least_letter: Letter::new(0),
                    pick: picks[offset] as RackMask,
                    bound: self.bounds[number][offset],
                }
            };
            let (queue, chosen) = (&mut lookups.waiting[count], self.chosen.members().map(lookup));
            match count {
                0 => queue
                    .extend(self.chosen.count(), chosen.map(|one| (one, words.may_spell(one.key)))),
                _ => queue.extend(self.chosen.count(), chosen.map(|one| (one, true))),
            }
        }
    }
}
