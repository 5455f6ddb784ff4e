//! Every play, by walking the trie.
//!
//! One walk serves many starts at once: beside the prefix goes the set of the squares on which it
//! could go on. Whether a letter fits cannot be foreseen, so each step runs over a batch of prefixes
//! without a branch.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;
use smallvec::SmallVec;

use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use super::span::Span;
use super::speller::Spelling;
use super::strip::{BITS, Squares, Strip};
use crate::crossword::MAX_RACK;
use crate::lexicon::{LetterSet, MAX_LETTERS, Prefix, Trie};
use crate::queue::Queue;
use crate::search::Deadline;

/// So many stems grow together. The deadline is looked at after so many batches, which count as a node.
const BATCH: usize = 128;
const PATIENCE: usize = 8;
/// Few prefixes have more branches than this.
const FEW: usize = 8;

/// Some letters that may lie in a strip.
#[derive(Clone, Copy, Zeroable)]
struct Stem {
    /// Where its next letter may go or, for a whole word, where its last one lies.
    squares: Squares,
    prefix: Prefix,
    length: usize,
    spelling: Spelling,
    /// The letters for which a tile is left.
    held: LetterSet,
}

/// A way to extend a stem of the batch: the trie's branch, the stem, and whether it takes a tile.
#[derive(Clone, Copy, Zeroable)]
struct Shoot(u64);

impl Shoot {
    const TAKES_A_TILE: u64 = 1 << 63;

    #[inline(always)]
    fn new(stem: usize, branch: u32) -> Self {
        Self((stem as u64) << 32 | u64::from(branch))
    }

    #[inline(always)]
    fn parts<'s>(self, stems: &'s [Stem], trie: Trie) -> (&'s Stem, Prefix) {
        (&stems[(self.0 >> 32) as usize % BATCH], trie.branch(self.0 as u32))
    }
}

pub struct Walk<'a> {
    grid: &'a Grid<'a>,
    hand: &'a Hand,
    strip: &'a Strip,
    /// By the slots that are free, the letters that their tiles can be.
    letters: Vec<LetterSet>,
    /// The stems that wait to grow, those that are growing, and those that are words.
    waiting: Queue<Stem>,
    batch: Vec<Stem>,
    words: Queue<Stem>,
    /// All the shoots of the batch, and those that fit.
    shoots: Queue<Shoot>,
    fitting: Queue<Shoot>,
    /// The spans that were met, and the number of each from 1, by its last square and its size.
    spans: Vec<Option<Span>>,
    numbers: Box<[[u16; MAX_RACK + 1]; BITS]>,
}

impl<'a> Walk<'a> {
    pub fn new(grid: &'a Grid<'a>, hand: &'a Hand, strip: &'a Strip) -> Self {
        let mut letters = vec![LetterSet::NONE];
        for tile in hand.rack().iter() {
            (0..letters.len()).for_each(|free| letters.push(letters[free] | tile.letters()));
        }
        let (waiting, batch, words, shoots, fitting, spans) = Default::default();
        let numbers = bytemuck::zeroed_box();
        Self { grid, hand, strip, letters, waiting, batch, words, shoots, fitting, spans, numbers }
    }

    /// Offers each play whose word starts with one of `initials`. Returns whether that was done
    /// before the deadline.
    pub fn offer_plays(
        &mut self,
        initials: LetterSet,
        shortlist: &mut Shortlist,
        deadline: &Deadline,
    ) -> bool {
        fearless_simd::dispatch!(self.grid.config.vectors, _ => self.walk(initials, shortlist, deadline))
    }

    #[inline(always)]
    fn walk(
        &mut self,
        initials: LetterSet,
        shortlist: &mut Shortlist,
        deadline: &Deadline,
    ) -> bool {
        let (trie, rack) = (self.grid.config.lexicon.trie(), self.hand.rack());
        self.batch = vec![Stem {
            squares: self.strip.starts & self.strip.open_to(1, rack.len()),
            prefix: trie.root(),
            length: 0,
            spelling: Spelling::new(rack.whole()),
            held: self.letters[usize::from(rack.whole())],
        }];
        let first =
            |branch| (Shoot::new(0, branch), initials.contains(trie.branch(branch).letter()));
        self.shoots.extend(MAX_LETTERS, trie.every_branch(trie.root()).map(first));
        for batches in 1usize.. {
            self.fit(trie);
            self.grow(trie);
            self.offer_words(shortlist);
            if self.waiting.len() == 0 || batches % PATIENCE == 0 && deadline.has_passed_after(1) {
                break;
            }
            self.waiting.take_last(BATCH, &mut self.batch);
            self.sprout(trie);
        }
        let is_done = self.waiting.len() == 0;
        self.waiting.clear();
        is_done
    }

    /// Lists every shoot of the batch.
    #[inline(always)]
    fn sprout(&mut self, trie: Trie) {
        let mut shoots = self.shoots.opened(self.batch.len() * MAX_LETTERS + FEW);
        for (number, stem) in self.batch.iter().enumerate() {
            let branches = trie.every_branch(stem.prefix);
            let (Shoot(mut first), mut left) = (Shoot::new(number, branches.start), branches.len());
            loop {
                shoots.offer_first::<FEW>(std::array::from_fn(|at| Shoot(first + at as u64)), left);
                if left <= FEW {
                    break;
                }
                (first, left) = (first + FEW as u64, left - FEW);
            }
        }
    }

    /// Tries each shoot's letter through the board, and from the rack.
    #[inline(always)]
    fn fit(&mut self, trie: Trie) {
        let (strip, stems) = (self.strip, &self.batch[..]);
        self.fitting.clear();
        let mut fitting = self.fitting.opened(2 * self.shoots.len());
        for &shoot in self.shoots.items() {
            let (stem, prefix) = shoot.parts(stems, trie);
            let letter = prefix.letter();
            fitting.offer(shoot, (stem.squares & strip.holds[letter.index()]).any());
            fitting.offer(
                Shoot(shoot.0 | Shoot::TAKES_A_TILE),
                stem.held.contains(letter) & (stem.squares & strip.allows[letter.index()]).any(),
            );
        }
        self.shoots.clear();
    }

    /// Makes stems of the shoots that fit.
    #[inline(always)]
    fn grow(&mut self, trie: Trie) {
        let (strip, hand, stems, letters) =
            (self.strip, self.hand, &self.batch[..], &self.letters[..]);
        let mut waiting = self.waiting.opened(self.fitting.len());
        let mut words = self.words.opened(self.fitting.len());
        for &shoot in self.fitting.items() {
            let (stem, prefix) = shoot.parts(stems, trie);
            let (letter, length) = (prefix.letter(), stem.length + 1);
            let takes_a_tile = shoot.0 & Shoot::TAKES_A_TILE != 0;
            let fits = select_unpredictable(takes_a_tile, &strip.allows, &strip.holds);
            let squares = stem.squares & fits[letter.index()];
            let spelling = stem.spelling.then_if(takes_a_tile, letter, hand);
            let held = letters[usize::from(spelling.free)];
            let on = |squares: Squares| Stem { squares, prefix, length, spelling, held };
            let last = squares & strip.ends[length];
            words.offer(on(last), prefix.is_word() & last.any());
            let left = spelling.free.count_ones() as usize;
            let next = squares.next() & strip.open_to(length + 1, left);
            waiting.offer(on(next), prefix.goes_on() & next.any());
        }
    }

    #[inline(always)]
    fn offer_words(&mut self, shortlist: &mut Shortlist) {
        let Self { grid, hand, strip, words, spans, numbers, .. } = self;
        for &Stem { squares, length, spelling, .. } in words.items() {
            let mut found = SmallVec::<[u16; 32]>::new();
            squares.each(|last| {
                let number = &mut numbers[last][usize::from(spelling.len)];
                if *number == 0 {
                    let (lane, end) = (strip.places[last].0, usize::from(strip.places[last].1) + 1);
                    spans.push(Span::new(grid, lane, end - length..end));
                    *number = spans.len() as u16;
                }
                found.push(*number);
            });
            let spans = found.iter().flat_map(|&number| &spans[usize::from(number) - 1]);
            spelling.offer(spans, (hand, hand.rack().whole()), &grid.config.rules.tiles, shortlist);
        }
        words.clear();
    }
}
