//! All the indexes of one set of words: built from nothing, or patched for a few changes.

use std::collections::BTreeMap;
use std::io;

#[cfg(feature = "threads")]
use rayon::join;

use super::regions::Regions;
use super::words::Words;
use super::{
    Anagrams, Completions, Hooks, LetterSet, MAX_LETTERS, Trie, Word, WordFilter, hooks, trie,
};
use crate::block::Block;
use crate::cache::{Cached, Reader, Writer};

/// The hash tables have room for one more word in so many.
const WORDS_PER_CHANGE: usize = 8;

/// Words that are put in, with `true`, or taken out.
pub type Changes = BTreeMap<Word, bool>;

pub struct Tables {
    pub nodes: Block<trie::Node>,
    word_filter: Block<u64>,
    completions: Block<u64>,
    pub slots: Block<u32>,
    pub records: Block<u8>,
    /// Those of the word filter, the completions and the slots.
    regions: Block<Regions>,
    pub hooks: Block<Hooks>,
    /// How often each letter occurs, and last how many words there are.
    pub uses: Block<u64>,
    pub remark: Block<u8>,
}

#[cfg(not(feature = "threads"))]
fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

impl Tables {
    pub fn build(words: &Words, tell: &(dyn Fn(f64) + Sync)) -> Self {
        tell(0.15);
        // On one thread the filters come last, and so reuse the memory that the rest has given up.
        let ((nodes, hooks, (slots, of_slots, records)), (word_filter, completions)) = join(
            || {
                let nodes = trie::build(words);
                tell(0.3);
                let (hooks, numbers) = hooks::build(words, Trie(&nodes));
                tell(0.7);
                (nodes, hooks, Anagrams::build(words, &numbers))
            },
            || (WordFilter::build(words), Completions::build(words)),
        );
        let regions = Block::from_slice(&[word_filter.1, completions.1, of_slots]);
        let (word_filter, completions) = (word_filter.0, completions.0);
        let remark = Block::from_slice(words.remark().as_bytes());
        let mut uses = Block::zeroed(MAX_LETTERS + 1);
        uses[MAX_LETTERS] = words.len() as u64;
        words.iter().flatten().for_each(|letter| uses[letter.index()] += 1);
        Self { nodes, word_filter, completions, slots, records, regions, hooks, uses, remark }
    }

    pub fn word_count(&self) -> usize {
        self.uses[MAX_LETTERS] as usize
    }

    #[inline]
    pub fn trie(&self) -> Trie<'_> {
        Trie(&self.nodes)
    }

    #[inline]
    pub fn anagrams(&self) -> Anagrams<'_> {
        Anagrams { slots: &self.slots, regions: &self.regions[2], records: &self.records }
    }

    #[inline]
    pub fn word_filter(&self) -> WordFilter<'_> {
        WordFilter { slots: &self.word_filter, regions: &self.regions[0] }
    }

    #[inline]
    pub fn completions(&self, alphabet: LetterSet) -> Completions<'_> {
        Completions { slots: &self.completions, regions: &self.regions[1], alphabet }
    }

    /// The tables after these changes, unless they leave no word. Each must really be a change.
    pub fn changed(&self, changes: &Changes) -> Option<Self> {
        let added = changes.iter().filter(|(_, is_added)| **is_added).map(|(word, _)| word.len());
        if changes.len() * WORDS_PER_CHANGE <= self.word_count()
            && self.regions[2].has_room_for(added)
        {
            return Some(self.patched(changes));
        }
        let words = Words::of_trie(Trie(&trie::patch(self.trie(), changes)));
        (words.len() > 0).then(|| Self::build(&words, &|_| {}))
    }

    /// A copy with the changes worked in, which takes a fiftieth as long as building. Its filters
    /// and its hooks' bounds may be looser than they need be, and are never too tight.
    pub(super) fn patched(&self, changes: &Changes) -> Self {
        let nodes = trie::patch(self.trie(), changes);
        let (hooks, numbers) = hooks::patch(&self.hooks, self.anagrams(), Trie(&nodes), changes);
        let (slots, records) = self.anagrams().patch(&numbers);
        let [mut word_filter, mut completions, mut uses] =
            [&self.word_filter, &self.completions, &self.uses].map(|old| Block::from_slice(old));
        for (word, &is_added) in changes {
            if is_added {
                WordFilter::insert(&mut word_filter, &self.regions[0], word);
                Completions::insert(&mut completions, &self.regions[1], word);
            }
            for at in word.iter().map(|letter| letter.index()).chain([MAX_LETTERS]) {
                uses[at] = if is_added { uses[at] + 1 } else { uses[at] - 1 };
            }
        }
        let (regions, remark) = (Block::from_slice(&self.regions), Block::from_slice(&self.remark));
        Self { nodes, word_filter, completions, slots, records, regions, hooks, uses, remark }
    }
}

impl Cached for Tables {
    const FORMAT: &str = "lexicon 5";

    fn read(from: &mut Reader) -> io::Result<Self> {
        Ok(Self {
            nodes: from.block()?,
            word_filter: from.block()?,
            completions: from.block()?,
            slots: from.block()?,
            records: from.block()?,
            regions: from.block()?,
            hooks: from.block()?,
            uses: from.block()?,
            remark: from.block()?,
        })
    }

    fn write(&self, to: &mut Writer) -> io::Result<()> {
        to.block(&self.nodes)?;
        to.block(&self.word_filter)?;
        to.block(&self.completions)?;
        to.block(&self.slots)?;
        to.block(&self.records)?;
        to.block(&self.regions)?;
        to.block(&self.hooks)?;
        to.block(&self.uses)?;
        to.block(&self.remark)
    }
}
