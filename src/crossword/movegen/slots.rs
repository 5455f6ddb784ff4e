//! The empty squares of all lanes in one row of arrays, for vector code.
//!
//! A play of `k` tiles fills `k` slots in a row, which is a *span*, so the same shifted loads
//! describe every span at once. After its last slot each lane has a dead one, which ends any span
//! that reaches it.

use bytemuck::Zeroable;

use super::cross_set::CrossSet;
use crate::bits;
use crate::crossword::square::MAX_SIZE;
use crate::crossword::{Board, Lane, Rules};
use crate::lexicon::AnagramKey;

/// The most values in a vector.
pub const WIDEST: usize = 32;
/// Room for the largest board, and for a vector that starts in its last span.
pub const SLOTS: usize = 2 * MAX_SIZE * (MAX_SIZE + 1) + 3 * WIDEST;

pub type Column = [i16; SLOTS];

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Slots {
    /// The allowed letters, sixteen to a plane. A dead slot allows none.
    pub allowed: [Column; 4],
    pub letter_factor: Column,
    pub word_factor: Column,
    /// The word across the slot scores `cross_base` plus `cross_factor` times the tile's value.
    pub cross_factor: Column,
    pub cross_base: Column,
    /// The fewest tiles from here that reach an anchor.
    pub to_anchor: Column,
    /// The longest word that can go through the slot.
    pub longest: Column,
    /// The tiles just before the slot: how many, their points, and their key.
    pub gap: Column,
    pub gap_points: Column,
    pub gap_key: [AnagramKey; SLOTS],
    pub place: [u8; SLOTS],
    lane: [u8; SLOTS],
    size: usize,
}

impl Slots {
    pub fn new(size: usize) -> Box<Self> {
        let mut slots: Box<Self> = bytemuck::zeroed_box();
        slots.size = size;
        slots.to_anchor.fill(i16::MAX);
        for (ids, lane) in slots.lane.chunks_mut(size + 1).zip(Lane::all(size)) {
            ids.fill(lane.id() as u8);
        }
        slots
    }

    /// How many are in use.
    pub fn len(&self) -> usize {
        2 * self.size * (self.size + 1)
    }

    pub fn lane(&self, slot: usize) -> Lane {
        Lane::of_id(self.lane[slot].into())
    }

    #[inline]
    pub fn rebuild(
        &mut self,
        lane: Lane,
        anchors: u32,
        board: &Board,
        cross_sets: &[[CrossSet; 32]; 64],
        rules: &Rules,
    ) {
        let first = (lane.number() + usize::from(lane.is_down()) * self.size) * (self.size + 1);
        self.to_anchor[first..=first + self.size].fill(i16::MAX);
        if anchors == 0 {
            self.word_factor[first..=first + self.size].fill(0);
            return;
        }
        let vacant = board.vacant(lane);
        let crossed = board.crossed(lane);
        let mut slot = first;
        let mut next_place = 0;
        let mut unanchored = first;
        for place in bits::ones(vacant | 1 << self.size) {
            let gap = board.run(lane, next_place..place);
            self.gap[slot] = gap.len() as i16;
            self.gap_points[slot] = rules.tiles.total(gap) as i16;
            self.gap_key[slot] = gap.iter().fold(AnagramKey(0), |key, tile| key + tile.letter());
            self.place[slot] = place as u8;
            if place == self.size {
                self.word_factor[slot] = 0;
                break;
            }
            let along = &cross_sets[lane.id()][place];
            let across = &cross_sets[lane.crossing(place).id()][lane.number()];
            let allowed = along.part & across.word;
            for (number, plane) in self.allowed.iter_mut().enumerate() {
                plane[slot] = (allowed.0 >> (16 * number)) as i16;
            }
            let premium = rules.premium(lane.square(place));
            let letter = i16::from(premium.letter);
            let word = i16::from(premium.word);
            self.letter_factor[slot] = letter;
            self.word_factor[slot] = word;
            self.cross_factor[slot] = (crossed >> place & 1) as i16 * word * letter;
            self.cross_base[slot] = word.wrapping_mul(across.points as i16);
            self.longest[slot] = along.longest.into();
            (slot, next_place) = (slot + 1, place + 1);
            if anchors >> place & 1 == 1 {
                (unanchored..slot).for_each(|from| self.to_anchor[from] = (slot - from) as i16);
                unanchored = slot;
            }
        }
    }
}
