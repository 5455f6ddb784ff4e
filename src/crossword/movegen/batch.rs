//! The subracks that may win in each span that a scan has reached, and their turn to be looked up.
//!
//! Half of them never need it, since a better move is found first. So they wait here as vectors of
//! bounds. How many are due in a span cannot be foreseen, and a loop over each span's own would keep
//! ending on a wrong guess of the processor, so they are queued for many spans at a time.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::bounds::{Bounds, load, store};
use super::lookups::{Lookup, Lookups, MOST_BLANKS};
use super::slots::{Slots, WIDEST};
use super::subracks::Subracks;
use crate::bits::Sets;
use crate::crossword::RackMask;
use crate::lexicon::{AnagramKey, Letter, WordFilter};
use crate::queue::Opened;

/// The most rows that are queued together.
pub const ROWS: usize = 64;

/// One vector of subracks in one span.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub struct Row {
    bounds: [i16; WIDEST],
    /// The key of the span's tiles, and its word's first square.
    key: AnagramKey,
    square: u16,
    /// The number of the first subrack, and which of them have yet to be queued.
    first: u16,
    waiting: u32,
}

impl Row {
    /// Adds the rows of the span of `size` slots from `first`, in which a bound must reach `least`.
    #[inline(always)]
    pub fn add_span<S: Simd>(
        simd: S,
        (first, size, least): (usize, usize, i16),
        (slots, bounds, subracks): (&Slots, &Bounds, &Subracks),
        rows: &mut Opened<Self>,
    ) {
        let (squares, span) = slots.span(first, size);
        let factor = bounds.span_factors[size - 1][first];
        // The board adds so much, and so much for each point of the dearest tile.
        let fixed = factor * span.points() + span.cross_base();
        let per_point = factor.wrapping_mul(span.letter_bonus()).wrapping_add(span.cross_factor());
        let (most, length) = (bounds.span_extras[size - 1][first], squares.end - squares.start);
        let (makes_word, bit) = subracks.word_test(length - size, slots.next_letters[first]);
        let (of_size, fits) = (subracks.of_size(size), &bounds.fits[first..first + size]);
        let mut at = of_size.start;
        while at < of_size.end {
            let extra = (load(simd, &subracks.top, at) * per_point + fixed).min(most);
            let tiles = load(simd, &subracks.sum, at) * factor;
            let bound = extra + tiles + load(simd, &subracks.leave_value, at);
            let picks = load(simd, &subracks.pick, at);
            let mut may_win = bound.simd_ge(least) & (load(simd, makes_word, at) & bit).simd_ne(0);
            for &fits in fits {
                may_win &= (picks & fits).simd_ne(0);
            }
            let waiting = may_win.to_bitmask() & u64::MAX >> (64 - (of_size.end - at).min(64));
            let row = rows.offer_in_place(waiting != 0);
            store::<S>(bound, &mut row.bounds, 0);
            (row.key, row.square) = (span.key, squares.start as u16);
            (row.first, row.waiting) = (at as u16, waiting as u32);
            at += S::i16s::LEN;
        }
    }
}

/// Queues a look-up for each subrack of up to [`ROWS`] rows that waits, and whose bound reaches `low`.
#[inline(always)]
pub fn queue<S: Simd>(
    simd: S,
    (rows, low): (&mut [Row], i16),
    (subracks, blanks, words): (&Subracks, usize, WordFilter),
    chosen: &mut Sets<{ 2 * ROWS }>,
    lookups: &mut Lookups,
) {
    for count in (0..=blanks.min(MOST_BLANKS)).rev() {
        // Blanks fill the first slots of a rack, and a pick takes the first of them.
        let held = (1i16 << count) - 1;
        chosen.fill((0..).zip(rows.iter_mut().map(
            #[inline(always)]
            |row| {
                let mut due = row.waiting;
                due &= !load(simd, &row.bounds, 0).simd_lt(low).to_bitmask() as u32;
                if count > 0 {
                    let picks = load(simd, &subracks.pick, row.first.into());
                    due &= (picks & held).simd_eq(held).to_bitmask() as u32;
                }
                row.waiting ^= due;
                due.into()
            },
        )));
        let lookup = |(number, offset): (u16, usize)| {
            let row = &rows[usize::from(number)];
            let at = usize::from(row.first) + offset;
            Lookup {
                key: row.key + subracks.key[at],
                square: row.square,
                least_letter: Letter::new(0),
                pick: subracks.pick[at] as RackMask,
                bound: row.bounds[offset % WIDEST],
            }
        };
        let (queue, due) = (&mut lookups.due[count], chosen.members().map(lookup));
        match count {
            0 => queue.extend(chosen.count(), due.map(|one| (one, words.may_spell(one.key)))),
            _ => queue.extend(chosen.count(), due.map(|one| (one, true))),
        }
    }
}
