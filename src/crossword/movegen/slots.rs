//! The empty squares of all lanes in one row of arrays, for vector code.
//!
//! A *slot* is an empty square, numbered with the tiles between left out. A play of `k` tiles fills
//! `k` slots in a row, which is a *span*, so the same shifted loads describe every span at once.
//! After its last slot each lane has dead ones, which end any span that reaches them.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32};

use super::span::Place;
use crate::crossword::square::MAX_SIZE;
use crate::crossword::{Board, Lane, Tile};
use crate::lexicon::{AnagramKey, LetterSet};

/// The most values in a vector.
pub const WIDEST: usize = 32;
/// Room for the largest board, and for a vector that starts in its last span.
pub const SLOTS: usize = 2 * MAX_SIZE * (MAX_SIZE + 1) + 3 * WIDEST;

pub type Column = [i16; SLOTS];

/// Marks of a slot. A span is looked at only if it has a slot with each.
pub const ANCHOR: i16 = 1;
pub const WANTED: i16 = 2;

/// What each empty square asks of a tile, and does to its score. The rest is zero.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Terms {
    /// The allowed letters, sixteen to a plane.
    pub allowed: [Column; 4],
    pub letter_factor: Column,
    pub word_factor: Column,
    /// The word across the square scores `cross_base` plus `cross_factor` times the tile's value.
    pub cross_factor: Column,
    pub cross_base: Column,
    /// The longest word that can go through the square.
    pub longest: Column,
}

/// Sums over some squares of a lane. Those of a span are the difference of two running totals.
#[derive(Clone, Copy, Zeroable)]
pub struct Totals {
    /// Stands for the letters of the tiles.
    pub key: AnagramKey,
    /// Four sums of 16 bits, which one addition keeps: see the methods.
    packed: u64,
}

impl Totals {
    fn new(key: AnagramKey, sums: [i32; 4]) -> Self {
        Self { key, packed: sums.iter().rfold(0, |all, &sum| all << 16 | u64::from(sum as u16)) }
    }

    /// The face value of the tiles.
    pub fn points(self) -> i16 {
        self.packed as i16
    }

    /// The letter factors of the empty squares, less one each.
    pub fn letter_bonus(self) -> i16 {
        (self.packed >> 16) as i16
    }

    pub fn cross_factor(self) -> i16 {
        (self.packed >> 32) as i16
    }

    pub fn cross_base(self) -> i16 {
        (self.packed >> 48) as i16
    }
}

/// Every array gives each lane `stride` places, from [`Slots::first_of`] on.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Slots {
    /// By slot: its terms, its marks when every play is wanted, and its square.
    pub terms: Terms,
    pub marks: Column,
    pub square: Column,
    /// By slot: how many tiles lie between it and the last one, and their points.
    pub gap: Column,
    pub gap_points: Column,
    /// By slot: the index of the letter on the first tile in its gap, or later in the lane.
    pub next_letters: Column,
    /// By square: the letters that it holds or allows, and what the slots are gathered from.
    pub letters: [LetterSet; SLOTS],
    square_terms: Terms,
    letter_indexes: Column,
    own: [Totals; SLOTS],
    /// By square: the totals of those before it in its lane.
    before: [Totals; SLOTS],
    size: usize,
    pub stride: usize,
}

impl Slots {
    pub fn new(size: usize) -> Box<Self> {
        let mut slots: Box<Self> = bytemuck::zeroed_box();
        (slots.size, slots.stride) = (size, if size < 16 { 16 } else { 32 });
        slots
    }

    /// How many are in use.
    #[inline(always)]
    pub fn len(&self) -> usize {
        2 * self.size * self.stride
    }

    /// The number of a lane's first slot, and of its first square.
    #[inline(always)]
    pub fn first_of(&self, lane: Lane) -> usize {
        (lane.number() + usize::from(lane.is_down()) * self.size) * self.stride
    }

    /// The lane and the place of a square.
    #[inline(always)]
    pub fn locate(&self, square: usize) -> (Lane, usize) {
        let number = square >> self.stride.trailing_zeros();
        let lane = number.checked_sub(self.size).map_or(Lane::row(number), Lane::column);
        (lane, square & (self.stride - 1))
    }

    /// The slot of an empty place.
    #[inline(always)]
    pub fn slot_at(&self, board: &Board, lane: Lane, place: usize) -> usize {
        self.first_of(lane) + (board.vacant(lane) & ((1 << place) - 1)).count_ones() as usize
    }

    /// The squares of the word that fills `size` slots from `first`, and the sums over them.
    #[inline(always)]
    pub fn span(&self, first: usize, size: usize) -> (std::ops::Range<usize>, Totals) {
        let start = (self.square[first] - self.gap[first]) as usize;
        let end = self.square[first + size] as usize;
        let (from, to) = (self.before[start], self.before[end]);
        (start..end, Totals { key: to.key - from.key, packed: to.packed.wrapping_sub(from.packed) })
    }

    /// Notes a tile. Like `set_empty`, it takes effect at the next `gather`.
    #[inline(always)]
    pub fn set_filled(&mut self, square: usize, tile: Tile, value: i32) {
        self.letters[square] = LetterSet::only(tile.letter());
        self.letter_indexes[square] = tile.letter().index() as i16;
        self.own[square] = Totals::new(tile.letter().into(), [value, 0, 0, 0]);
    }

    #[inline(always)]
    pub fn set_empty(&mut self, square: usize, place: Place, allowed: LetterSet, longest: u8) {
        let (terms, letter, word) =
            (&mut self.square_terms, place.letter_factor, place.word_factor);
        let (cross_factor, cross_base) =
            (place.cross_factor * letter, place.cross_factor * place.cross_points);
        for (number, plane) in terms.allowed.iter_mut().enumerate() {
            plane[square] = (allowed.0 >> (16 * number)) as i16;
        }
        terms.letter_factor[square] = letter as i16;
        terms.word_factor[square] = word as i16;
        terms.cross_factor[square] = cross_factor as i16;
        terms.cross_base[square] = cross_base as i16;
        terms.longest[square] = longest.into();
        self.letters[square] = allowed;
        self.own[square] = Totals::new(AnagramKey(0), [0, letter - 1, cross_factor, cross_base]);
    }

    /// Makes a lane's slots from its squares.
    #[inline(always)]
    pub fn gather<S: Simd>(
        &mut self,
        simd: S,
        lane: Lane,
        length: usize,
        vacant: u32,
        anchors: u32,
    ) {
        let first = self.first_of(lane);
        if self.stride == 16 {
            self.gather_with::<S, i16x16<S>>(simd, first, length, vacant, anchors);
        } else {
            self.gather_with::<S, i16x32<S>>(simd, first, length, vacant, anchors);
        }
    }

    #[inline(always)]
    fn gather_with<S: Simd, V: SimdInt<S, Element = i16>>(
        &mut self,
        simd: S,
        first: usize,
        length: usize,
        vacant: u32,
        anchors: u32,
    ) {
        let lane = first..first + V::LEN;
        let (own, before) = (&self.own[lane.clone()], &mut self.before[lane.clone()]);
        let (mut sum, mut points) = (Totals::zeroed(), [0; WIDEST]);
        for place in 0..V::LEN {
            (before[place], points[place]) = (sum, sum.points());
            let Totals { key, packed } = own[place];
            sum = Totals { key: sum.key + key, packed: sum.packed.wrapping_add(packed) };
        }
        // Dead slots stand on the square past the end of the lane, whose terms are all zero.
        let (all, end) = (V::from_fn(simd, |place| place as i16), V::splat(simd, length as i16));
        let places = all.compress_merge(V::Mask::from_bitmask(simd, vacant.into()), end);
        let gaps = u64::from(vacant) << 1 | 1;
        let starts = all.compress_merge(V::Mask::from_bitmask(simd, gaps), end);
        let points = V::from_slice(simd, &points[..V::LEN]);
        let is_anchor = V::Mask::from_bitmask(simd, anchors.into());
        let marks = is_anchor.select(V::splat(simd, ANCHOR | WANTED), V::splat(simd, 0));
        pick(marks, places).store_slice(&mut self.marks[lane.clone()]);
        (places + first as i16).store_slice(&mut self.square[lane.clone()]);
        (places - starts).store_slice(&mut self.gap[lane.clone()]);
        (pick(points, places) - pick(points, starts))
            .store_slice(&mut self.gap_points[lane.clone()]);
        // Where a slot's gap starts, less the slots before it, is the number of tiles before it.
        let filled = V::Mask::from_bitmask(simd, (!vacant).into());
        let tiles = V::from_slice(simd, &self.letter_indexes[lane.clone()]).compress(filled);
        pick(tiles, (starts - all).max(0)).store_slice(&mut self.next_letters[lane.clone()]);
        for (slots, squares) in self.terms.columns().into_iter().zip(self.square_terms.columns()) {
            let squares = V::from_slice(simd, &squares[lane.clone()]);
            pick(squares, places).store_slice(&mut slots[lane.clone()]);
        }
    }
}

impl Terms {
    #[inline(always)]
    fn columns(&mut self) -> [&mut Column; 9] {
        let Self {
            allowed: [a, b, c, d],
            letter_factor,
            word_factor,
            cross_factor,
            cross_base,
            longest,
        } = self;
        [a, b, c, d, letter_factor, word_factor, cross_factor, cross_base, longest]
    }
}

/// The values at these places.
#[inline(always)]
fn pick<S: Simd, V: SimdInt<S, Element = i16>>(values: V, places: V) -> V {
    let bytes_of_place = i16::from_ne_bytes([0, 1]);
    values.swizzle_dyn((places * 0x0202 + bytes_of_place).to_bytes())
}
