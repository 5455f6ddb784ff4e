//! The words of one grid.
//!
//! The squares are put in order of their letters, and a place in that order is a *slot*. Some
//! letters are written as the lowest slots of each, so "these letters hold those" is a test of bits.

use std::cmp::Reverse;
use std::ops::Range;

use ahash::AHashMap;
use smallvec::SmallVec;

use super::position::Grid;
use super::squares::{SQUARES, Squares, Sums};
use crate::bits;
use crate::lexicon::plain::LETTERS;
use crate::lexicon::{Letter, Trie};

pub type Slots = u32;

/// One letter of the grid.
pub struct Group {
    pub squares: Squares,
    slots: Range<usize>,
}

impl Group {
    /// How many of this letter there are among some.
    pub fn count(&self, slots: Slots) -> usize {
        ((slots >> self.slots.start).trailing_ones() as usize).min(self.slots.len())
    }
}

/// Words are numbered from the longest down.
pub struct Vocabulary {
    pub groups: Vec<Group>,
    words: Vec<SmallVec<[Letter; 16]>>,
    pub slots: Vec<Slots>,
    /// The longest shorter word that each begins with.
    parents: Vec<Option<usize>>,
    /// How many words have at least so many letters.
    at_least: [usize; SQUARES + 1],
}

impl Vocabulary {
    pub fn new(grid: Grid, trie: Trie) -> Self {
        let mut counts = [0; LETTERS];
        let mut starts = [0; LETTERS];
        let mut groups = Vec::<Group>::new();
        for index in 0..LETTERS {
            let squares: Squares =
                (0..SQUARES).filter(|&square| grid[square].index() == index).collect();
            counts[index] = squares.len() as u8;
            starts[index] = groups.last().map_or(0, |last| last.slots.end);
            let group = Group { squares, slots: starts[index]..starts[index] + squares.len() };
            groups.extend(Some(group).filter(|_| !squares.is_empty()));
        }
        let mut words: Vec<SmallVec<[Letter; 16]>> = Vec::new();
        trie.words_from(&counts, |word| words.push(SmallVec::from_slice(word)));
        words.sort_by_key(|word| Reverse(word.len()));

        let add = |slots: Slots, letter: &Letter| slots | (slots + (1 << starts[letter.index()]));
        let slots = words.iter().map(|word| word.iter().fold(0, add)).collect();
        let numbers: AHashMap<&[Letter], usize> =
            words.iter().map(|word| &word[..]).zip(0..).collect();
        let parent = |word: &[Letter]| {
            (2..word.len()).rev().find_map(|end| numbers.get(&word[..end]).copied())
        };
        let parents = words.iter().map(|word| parent(word)).collect();
        let at_least =
            std::array::from_fn(|length| words.partition_point(|word| word.len() >= length));
        Self { groups, words, slots, parents, at_least }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn word(&self, number: usize) -> &[Letter] {
        &self.words[number]
    }

    pub fn number(&self, word: &[Letter]) -> Option<usize> {
        self.words.iter().position(|known| known[..] == *word)
    }

    /// The slots of the words that have at least so many letters.
    pub fn as_long_as(&self, length: usize) -> &[Slots] {
        &self.slots[..self.at_least[length]]
    }

    /// A word and the words that it begins with.
    pub fn prefixes(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(number), |&number| self.parents[number])
    }

    /// The letters on some squares.
    pub fn slots_of(&self, squares: Squares) -> Slots {
        let lowest =
            |group: &Group| ((1 << (group.squares & squares).len()) - 1) << group.slots.start;
        self.groups.iter().map(lowest).sum()
    }

    /// Turns slots into squares, taking each letter's most wanted first.
    pub fn placer(&self, want: impl Fn(usize) -> i32) -> Sums<u32> {
        let mut order = [(0, 0); SQUARES];
        for group in &self.groups {
            let slots = &mut order[group.slots.clone()];
            let has_choice = slots.len() > 1;
            for (slot, square) in slots.iter_mut().zip(group.squares.iter()) {
                *slot = (if has_choice { -want(square) } else { 0 }, square);
            }
            slots.sort_unstable();
        }
        Sums::new(&order.map(|(_, square)| Squares::only(square).0))
    }

    /// Of some words, longest first, those whose letters fewer than `spares` of the others hold.
    pub fn greatest(&self, numbers: impl Iterator<Item = usize>, spares: u32) -> Vec<usize> {
        // For each 64 words that were kept, and each slot, those that have it.
        let mut kept = Vec::new();
        let mut holders = Vec::<[u64; SQUARES]>::new();
        for number in numbers {
            let slots: SmallVec<[usize; SQUARES]> = bits::ones(self.slots[number]).collect();
            let mut found = 0;
            let is_covered = holders.iter().any(|block| {
                found += slots.iter().fold(u64::MAX, |all, &slot| all & block[slot]).count_ones();
                found >= spares
            });
            if !is_covered {
                holders.resize(kept.len() / 64 + 1, [0; SQUARES]);
                slots
                    .iter()
                    .for_each(|&slot| holders[kept.len() / 64][slot] |= 1 << (kept.len() % 64));
                kept.push(number);
            }
        }
        kept
    }

    /// Visits each different set of the `takeable` squares that a word can take.
    pub fn placements(&self, number: usize, takeable: Squares, visit: &mut impl FnMut(Squares)) {
        let choice = |group: &Group| {
            let count = group.count(self.slots[number]);
            let open = group.squares & takeable;
            Choice {
                open,
                least: count.saturating_sub((group.squares & !open).len()),
                most: count.min(open.len()),
            }
        };
        let choices: SmallVec<[Choice; SQUARES]> =
            self.groups.iter().map(choice).filter(|choice| choice.most > 0).collect();
        choose(Choice::default(), &choices, Squares::NONE, visit);
    }
}

/// From `least` to `most` of some squares.
#[derive(Clone, Copy, Default)]
struct Choice {
    open: Squares,
    least: usize,
    most: usize,
}

fn choose(choice: Choice, later: &[Choice], taken: Squares, visit: &mut impl FnMut(Squares)) {
    let Choice { mut open, least, most } = choice;
    for square in open.iter().take_while(|_| most > 0) {
        open = open ^ Squares::only(square);
        let rest = Choice { open, least: least.saturating_sub(1), most: most - 1 };
        choose(rest, later, taken | Squares::only(square), visit);
    }
    match later.split_first() {
        _ if least > 0 => {}
        Some((&next, later)) => choose(next, later, taken, visit),
        None => visit(taken),
    }
}
