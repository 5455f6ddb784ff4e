//! Anagram look-ups, queued and done in batches.
//!
//! A look-up mostly waits for memory, and in a batch the waits overlap.

use bytemuck::Zeroable;

use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use super::speller;
use crate::crossword::RackMask;
use crate::lexicon::{AnagramKey, Letter, LetterSet, MAX_LETTERS};
use crate::queue::Queue;

/// Some tiles of the rack in a span: do they make a word there?
#[derive(Clone, Copy, Zeroable)]
pub struct Lookup {
    /// Stands for the word's letters, as far as they are known.
    pub key: AnagramKey,
    /// The word's first square in [`super::slots::Slots::letters`].
    pub square: u16,
    /// The first letter that a blank may be. Taking blanks in alphabetical order tries each set of
    /// letters once.
    pub least_letter: Letter,
    pub pick: RackMask,
    /// No play that it finds has more equity, in whole points.
    pub bound: i16,
}

/// A rack with more blanks is better served by walking the trie.
pub const MOST_BLANKS: usize = 3;
/// The most look-ups whose records are fetched together. More would push each other out of the cache.
const BATCH: usize = 48;

#[derive(Clone, Default)]
pub struct Lookups {
    /// By the number of blanks that have no letter yet. Those with none have passed the word filter.
    pub due: [Queue<Lookup>; MOST_BLANKS + 1],
    completions: Vec<LetterSet>,
}

impl Lookups {
    /// About how many probes it would take to do them all.
    #[inline(always)]
    pub fn backlog(&self) -> usize {
        let [none, one, two, three] = &self.due;
        none.len() + 2 * one.len() + 32 * two.len() + 512 * three.len()
    }

    /// Does them all, and offers their plays.
    pub fn settle(&mut self, grid: &Grid, hand: &Hand, shortlist: &mut Shortlist) {
        fearless_simd::dispatch!(grid.config.vectors, _ => self.do_due(grid, hand, shortlist));
        self.due.iter_mut().for_each(Queue::clear);
    }

    #[inline(always)]
    fn do_due(&mut self, grid: &Grid, hand: &Hand, shortlist: &mut Shortlist) {
        let (anagrams, slots) = (grid.config.lexicon.anagram_index(), grid.slots());
        for blanks in (1..=hand.blanks()).rev() {
            self.name_a_blank(blanks, grid);
        }
        let mut least = shortlist.least_bound();
        for batch in self.due[0].items().chunks(BATCH) {
            anagrams.prefetch(batch.iter().map(|lookup| lookup.key));
            for &Lookup { key, square, pick, bound, .. } in batch {
                let square = usize::from(square);
                if bound < least {
                    continue;
                }
                anagrams.each_fitting(key, &slots.letters[square..], |word| {
                    speller::offer_word(grid, hand, shortlist, slots.locate(square), word, pick);
                    least = shortlist.least_bound();
                });
            }
        }
    }

    /// Gives one blank of each look-up that has so many every letter that may make a word.
    #[inline(always)]
    fn name_a_blank(&mut self, blanks: usize, grid: &Grid) {
        let lexicon = &*grid.config.lexicon;
        let (words, completions) = (lexicon.word_filter(), lexicon.completions());
        let (fewer, more) = self.due.split_at_mut(blanks);
        let (due, next) = (more[0].items(), &mut fewer[blanks - 1]);
        self.completions.clear();
        if blanks == 1 {
            self.completions.resize(due.len(), LetterSet::NONE);
            for (letters, lookup) in self.completions.iter_mut().zip(due) {
                *letters = completions.of(lookup.key);
            }
        } else {
            self.completions.resize(due.len(), lexicon.letters());
        }
        for (lookup, &letters) in due.iter().zip(&self.completions) {
            let name = |letter: Letter| {
                let key = lookup.key + letter;
                (
                    Lookup { key, least_letter: letter, ..*lookup },
                    blanks > 1 || words.may_spell(key),
                )
            };
            let letters = letters & LetterSet::onward(lookup.least_letter);
            next.extend(MAX_LETTERS, letters.iter().map(name));
        }
    }
}
