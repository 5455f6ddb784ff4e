//! Many lanes side by side as sets of bits, so that one walk of the trie serves them all.

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::Zeroable;

use super::grid::Grid;
use crate::bits;
use crate::crossword::square::MAX_SIZE;
use crate::crossword::{Lane, MAX_RACK};

const WORDS: usize = 8;
pub const BITS: usize = WORDS * u64::BITS as usize;

/// A bit for each square of some lanes, and for one past the end of each. No lane spans two words.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(C, align(64))]
pub struct Squares([u64; WORDS]);

impl Squares {
    /// A plain loop, since `array::from_fn` is not inlined in a build for size.
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    /// The square after each of these, and the one before.
    #[inline(always)]
    pub fn next(self) -> Self {
        self.zip(self, |word, _| word << 1)
    }

    #[inline(always)]
    pub fn previous(self) -> Self {
        self.zip(self, |word, _| word >> 1)
    }

    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        // Most words are empty, and a branch on each would often be guessed wrong.
        let used = (0..WORDS).fold(0u8, |used, word| used | u8::from(self.0[word] != 0) << word);
        for word in bits::ones(used) {
            bits::ones(self.0[word % WORDS]).for_each(|bit| visit(word * 64 + bit));
        }
    }

    fn add(&mut self, places: u32, first: usize) {
        self.0[first / 64] |= u64::from(places) << (first % 64);
    }
}

impl BitAnd for Squares {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |one, other| one & other)
    }
}

impl BitOr for Squares {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |one, other| one | other)
    }
}

impl Not for Squares {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |word, _| !word)
    }
}

pub struct Strip {
    /// By letter: where it lies, and where it may be put.
    pub holds: [Squares; 64],
    pub allows: [Squares; 64],
    /// By bit: its lane and place.
    pub places: [(Lane, u8); BITS],
    /// Where a word may start.
    pub starts: Squares,
    filled: Squares,
    /// By a length, the last squares of the runs so long that cover an anchor, and those of them
    /// on which a word may end.
    anchored: [Squares; MAX_SIZE + 2],
    pub ends: [Squares; MAX_SIZE + 2],
    /// The empty squares from which so many tiles reach an anchor.
    near: [Squares; MAX_RACK + 1],
}

impl Strip {
    /// All the lanes that may hold a play. A board of 15 squares needs only one strip.
    pub fn all(grid: &Grid) -> Vec<Self> {
        let size = grid.board().size();
        let lanes: Vec<Lane> = Lane::all(size).filter(|&lane| grid.anchors(lane) != 0).collect();
        let per_word = 64 / (size + 1);
        let first_bits =
            || (0..).map(|lane: usize| lane / per_word * 64 + lane % per_word * (size + 1));
        lanes
            .chunks(WORDS * per_word)
            .map(|lanes| Self::new(grid, lanes.iter().copied().zip(first_bits())))
            .collect()
    }

    fn new(grid: &Grid, lanes: impl Iterator<Item = (Lane, usize)>) -> Self {
        let board = grid.board();
        let alphabet = grid.config.lexicon.letters();
        let [mut filled, mut vacant, mut anchors] = [Squares::default(); 3];
        let [mut holds, mut allows] = [[Squares::default(); 64]; 2];
        let mut places = [(Lane::default(), 0); BITS];
        for (lane, first) in lanes {
            filled.add(board.filled(lane), first);
            vacant.add(board.vacant(lane), first);
            anchors.add(grid.anchors(lane), first);
            (0..=board.size()).for_each(|place| places[first + place] = (lane, place as u8));
            for place in bits::ones(board.filled(lane)) {
                holds[board.lane(lane)[place].letter().index()].add(1 << place, first);
            }
            for place in bits::ones(grid.anchors(lane)) {
                for letter in (grid.allowed(lane, place) & alphabet).iter() {
                    allows[letter.index()].add(1 << place, first);
                }
            }
        }
        allows.iter_mut().for_each(|squares| *squares = *squares | vacant & !anchors);
        let mut near = [Squares::default(); MAX_RACK + 1];
        for tiles in 1..=MAX_RACK {
            near[tiles] = anchors | near[tiles - 1].previous() & vacant;
        }
        let mut anchored = [Squares::default(); MAX_SIZE + 2];
        for length in 1..anchored.len() {
            anchored[length] = anchors | anchored[length - 1].next();
        }
        let ends = anchored.map(|squares| squares & !filled.previous());
        let starts = (filled | vacant) & !filled.next();
        Self { holds, allows, places, starts, filled, anchored, ends, near }
    }

    /// Where a word's letter with this number may lie, if so many tiles are `left`.
    #[inline(always)]
    pub fn open_to(&self, length: usize, left: usize) -> Squares {
        let anchored = &self.anchored[if left == 0 { 0 } else { length }];
        self.filled | *anchored | self.near[left]
    }
}
