//! A number for every rack of each size.
//!
//! The alphabet is cut in two, and the racks of one size are laid out as tables, with a row for
//! each way to hold the first half and a column for the second. Adding tiles to all racks at once
//! then maps rows to rows and columns to columns, which is what makes learning quick.

use super::tiles::{MAX_RACK, Rules, Tiles};
use crate::lexicon::Letter;
use crate::lexicon::plain::LETTERS;

const SIZES: usize = MAX_RACK + 1;

pub struct Half {
    pub letters: Vec<Letter>,
    /// By letter, by the tiles up to and with it, and by its count: the sets that come before.
    before: Vec<[[u32; SIZES]; SIZES]>,
    /// How many sets there are of each size.
    pub sets: [usize; SIZES],
}

impl Half {
    fn new(letters: Vec<Letter>, limits: Tiles) -> Self {
        let mut sets = std::array::from_fn(|size| usize::from(size == 0));
        let mut before = Vec::new();
        for &letter in &letters {
            let fewer = sets;
            let with_fewer_than = |size: usize, count: usize| {
                (0..count.min(size + 1)).map(|held| fewer[size - held]).sum::<usize>()
            };
            before.push(std::array::from_fn(|size| {
                std::array::from_fn(|count| with_fewer_than(size, count) as u32)
            }));
            sets = std::array::from_fn(|size| {
                with_fewer_than(size, usize::from(limits.count(letter)) + 1)
            });
        }
        Self { letters, before, sets }
    }

    /// How many of a rack's tiles are in this half, and their number among such sets.
    #[inline]
    pub fn place(&self, rack: &Tiles) -> (usize, usize) {
        let counts = rack.bytes();
        self.letters.iter().zip(&self.before).fold((0, 0), |(size, number), (&letter, before)| {
            let count = usize::from(counts[letter.index() % 32]);
            (size + count, number + before[size + count][count] as usize)
        })
    }
}

pub struct Racks {
    pub halves: [Half; 2],
    /// Where the table starts for so many tiles of each half. Smaller racks come first.
    starts: [[usize; SIZES]; SIZES],
    /// How many racks have fewer than so many tiles.
    pub smaller_than: [usize; SIZES + 1],
}

impl Racks {
    pub fn new(rules: &Rules) -> Self {
        let half = |parity| {
            Half::new((parity..LETTERS).step_by(2).map(Letter::new).collect(), rules.tiles)
        };
        let halves = [1, 0].map(half);
        let mut starts = [[0; SIZES]; SIZES];
        let mut smaller_than = [0; SIZES + 1];
        for size in 0..SIZES {
            smaller_than[size + 1] = (0..=size).fold(smaller_than[size], |start, first| {
                starts[first][size - first] = start;
                start + halves[0].sets[first] * halves[1].sets[size - first]
            });
        }
        Self { halves, starts, smaller_than }
    }

    /// The numbers in a row of the table for so many tiles of each half.
    #[inline]
    pub fn row(&self, [first, second]: [usize; 2], row: usize) -> std::ops::Range<usize> {
        let width = self.halves[1].sets[second];
        let start = self.starts[first][second] + row * width;
        start..start + width
    }

    #[inline]
    pub fn number(&self, rack: &Tiles) -> usize {
        let [(first, row), (second, column)] = self.halves.each_ref().map(|half| half.place(rack));
        self.row([first, second], row).start + column
    }
}
