//! Every choice of tiles from a rack, by size, with what bounds its equity on any span.

use std::ops::Range;

use bytemuck::Zeroable;

use super::slots::WIDEST;
use crate::crossword::eval::LeaveValues;
use crate::crossword::{GameConfig, MAX_RACK, POINT, Rack, RackMask};
use crate::lexicon::{AnagramKey, LetterSet};

const PICKS: usize = 1 << MAX_RACK;
const ROOM: usize = PICKS + WIDEST;
/// Stands for the best of no subracks.
pub const HOPELESS: i16 = -16_000;

/// The best that the subracks of one size add to a span, in whole points.
#[derive(Clone, Copy, Zeroable)]
pub struct Best {
    /// With no word premium and with a double one, for spans through no tile, one, and more.
    pub plain: [i16; 3],
    pub doubled: [i16; 3],
    /// The most that each further word factor adds.
    pub sum: i16,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Subracks {
    pub pick: [i16; ROOM],
    /// The leave's worth, rounded up, and any bingo bonus.
    pub leave_value: [i16; ROOM],
    /// The tiles' values added up, and the highest of them.
    pub sum: [i16; ROOM],
    pub top: [i16; ROOM],
    /// The fewest tiles on the board with which they may make a word: 0, 1, or 2 for more.
    needs: [i16; ROOM],
    /// The key of the lettered tiles, and the letters that may complete them to a word.
    pub key: [AnagramKey; ROOM],
    completing: [LetterSet; ROOM],
    /// The letters through which they may make a word, sixteen to a plane. In a last plane, bit 0
    /// says that they may be a word alone, and bit 1 is always set.
    through: [[i16; ROOM]; 5],
    pub best: [Best; MAX_RACK + 1],
    ends: [usize; MAX_RACK + 1],
    /// Sums over each pick, from which the rest is gathered.
    by_pick: ([AnagramKey; PICKS], [i16; PICKS], [i16; PICKS]),
}

/// The picks from each length of rack, smallest first. Those of length `n` start at `2^n`.
static BY_SIZE: [RackMask; 2 * PICKS] = {
    let mut table = [0; 2 * PICKS];
    let mut at = 1;
    let mut length = 0;
    while length <= MAX_RACK {
        let mut step = 0;
        while step < (length + 1) << length {
            let size = step >> length;
            let pick = step % (1 << length);
            if pick.count_ones() as usize == size {
                table[at] = pick as RackMask;
                at += 1;
            }
            step += 1;
        }
        length += 1;
    }
    table
};

impl Subracks {
    #[inline]
    pub fn of_size(&self, size: usize) -> Range<usize> {
        self.ends[size - 1]..self.ends[size]
    }

    /// A column and a bit, which is set for the subracks that may make a word through so many
    /// tiles on the board, of which the first has the letter with this index.
    #[inline(always)]
    pub fn word_test(&self, tiles: usize, letter: i16) -> (&[i16; ROOM], i16) {
        let alone = 64 + usize::from(tiles > 0);
        let bit = std::hint::select_unpredictable(tiles == 1, letter as usize, alone);
        (&self.through[bit / 16], 1 << (bit % 16))
    }

    #[inline(always)]
    pub fn fill(&mut self, rack: &Rack, leave_values: &LeaveValues, config: &GameConfig) {
        self.add_up(rack, config);
        let (repeats, mut len) = (rack.repeats(), 0);
        for &pick in &BY_SIZE[(1 << rack.len()) + 1..2 << rack.len()] {
            self.pick[len % PICKS] = pick as i16;
            len += usize::from((pick & repeats) >> 1 & !pick == 0);
            self.ends[pick.count_ones() as usize] = len;
        }
        let words = config.lexicon.word_filter();
        let completions = config.lexicon.completions();
        let blanks: RackMask = (1 << rack.blanks()) - 1;
        let len = len.min(PICKS);
        // These probes miss the cache, and in a loop so short many of them wait at once.
        for at in 0..len {
            let key = self.by_pick.0[self.pick[at] as usize % PICKS];
            self.key[at] = key;
            self.completing[at] = completions.of(key);
            self.needs[at] = words.may_spell(key).into();
        }
        for at in 0..len {
            let held = self.pick[at] as RackMask & blanks;
            let completing = self.completing[at];
            let is_word = (held == 0) & (self.needs[at] != 0)
                | (held == 1) & !completing.is_empty()
                | (held > 1);
            let through = if held == 0 { completing } else { LetterSet::ALL };
            self.needs[at] = i16::from(!is_word) << u8::from(through.is_empty());
            for plane in 0..4 {
                self.through[plane][at] = (through.0 >> (16 * plane)) as i16;
            }
            self.through[4][at] = 2 | i16::from(is_word);
        }
        for at in 0..len {
            let pick = self.pick[at] as usize % PICKS;
            self.sum[at] = self.by_pick.1[pick];
            self.top[at] = self.by_pick.2[pick];
            self.leave_value[at] = (leave_values[pick] + POINT - 1).div_euclid(POINT) as i16;
        }
        if rack.len() == config.rules.rack {
            self.leave_value[len - 1] += config.rules.bingo as i16;
        }
        for size in 1..=rack.len() {
            self.best[size] = self.best_of(self.of_size(size));
        }
    }

    /// Each slot doubles the picks that are known.
    #[inline(always)]
    fn add_up(&mut self, rack: &Rack, config: &GameConfig) {
        fn extend<T: Copy>(table: &mut [T], slot: usize, with_tile: impl Fn(T) -> T) {
            let (without, with) = table.split_at_mut(1 << slot);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = with_tile(*without));
        }
        for (slot, &tile) in rack.iter().enumerate() {
            let key = if tile.is_blank() { AnagramKey(0) } else { tile.letter().into() };
            let value = config.rules.tiles.value(tile) as i16;
            extend(&mut self.by_pick.0, slot, |sum| sum + key);
            extend(&mut self.by_pick.1, slot, |sum| sum + value);
            extend(&mut self.by_pick.2, slot, |top| top.max(value));
        }
    }

    #[inline(always)]
    fn best_of(&self, subracks: Range<usize>) -> Best {
        let mut best = Best { plain: [HOPELESS; 3], doubled: [HOPELESS; 3], sum: 0 };
        for at in subracks {
            let plain = self.leave_value[at] + self.sum[at];
            let sum = self.sum[at];
            for through in 0..3 {
                let plain = if self.needs[at] <= through as i16 { plain } else { HOPELESS };
                best.plain[through] = best.plain[through].max(plain);
                best.doubled[through] = best.doubled[through].max(plain + sum);
            }
            best.sum = best.sum.max(sum);
        }
        best
    }
}
