//! All the indexes of one set of words: built from nothing, or patched for a few changes.

use std::collections::BTreeMap;
use std::io;

use bytemuck::{Pod, Zeroable};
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

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AllRegions {
    word_filter: Regions,
    completions: Regions,
    slots: Regions,
}

#[derive(Clone)]
pub struct Tables {
    pub nodes: Block<trie::Node>,
    word_filter: Block<u64>,
    completions: Block<u64>,
    pub slots: Block<u32>,
    pub records: Block<u8>,
    regions: AllRegions,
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
        let regions =
            AllRegions { word_filter: word_filter.1, completions: completions.1, slots: of_slots };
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
        Anagrams { slots: &self.slots, regions: &self.regions.slots, records: &self.records }
    }

    #[inline]
    pub fn word_filter(&self) -> WordFilter<'_> {
        WordFilter { slots: &self.word_filter, regions: &self.regions.word_filter }
    }

    #[inline]
    pub fn completions(&self, alphabet: LetterSet) -> Completions<'_> {
        Completions { slots: &self.completions, regions: &self.regions.completions, alphabet }
    }

    /// The tables after these changes, unless they leave no word. Each must really be a change.
    pub fn changed(mut self, changes: &Changes) -> Option<Self> {
        let added = changes.iter().filter(|(_, is_added)| **is_added).map(|(word, _)| word.len());
        if changes.len() * WORDS_PER_CHANGE <= self.word_count()
            && self.regions.slots.has_room_for(added)
        {
            return Some(self.patched(changes));
        }
        trie::patch(&mut self.nodes, changes);
        let words = Words::of_trie(self.trie());
        drop(self);
        (words.len() > 0).then(|| Self::build(&words, &|_| {}))
    }

    /// Works in the changes, which takes a fiftieth as long as building. The filters and the hooks'
    /// bounds may then be looser than they need be, and are never too tight.
    pub(super) fn patched(mut self, changes: &Changes) -> Self {
        let Self { nodes, word_filter, completions, slots, records, regions, hooks, uses, .. } =
            &mut self;
        trie::patch(nodes, changes);
        let old = Anagrams { slots, regions: &regions.slots, records };
        let more;
        (*slots, more) = old.patch(&hooks::patch(hooks, old, Trie(nodes), changes));
        records.extend(&more);
        for (word, &is_added) in changes {
            if is_added {
                WordFilter::insert(word_filter, &regions.word_filter, word);
                Completions::insert(completions, &regions.completions, word);
            }
            for at in word.iter().map(|letter| letter.index()).chain([MAX_LETTERS]) {
                uses[at] = if is_added { uses[at] + 1 } else { uses[at] - 1 };
            }
        }
        self
    }
}

impl Cached for Tables {
    const FORMAT: &str = "lexicon 6";

    fn read(from: &mut Reader) -> io::Result<Self> {
        Ok(Self {
            nodes: from.block()?,
            word_filter: from.block()?,
            completions: from.block()?,
            slots: from.block()?,
            records: from.block()?,
            regions: *from.block()?.first().ok_or(io::ErrorKind::InvalidData)?,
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
        to.block(&Block::from_slice(&[self.regions]))?;
        to.block(&self.hooks)?;
        to.block(&self.uses)?;
        to.block(&self.remark)
    }
}
