//! Alphabets, word lists, the ternary search trie, and the indexes derived from it.

mod alphabet;
mod anagrams;
mod block;
mod cache;
mod filters;
mod hooks;
mod letter;
#[cfg(test)]
mod tests;
mod trie;
mod word_list;

pub use alphabet::Alphabet;
pub use anagrams::Anagrams;
pub use filters::{Completions, WordFilter};
pub use hooks::Hooks;
pub use letter::{AnagramKey, Letter, LetterSet, MAX_LETTERS};
pub use trie::{Prefix, Trie};
pub use word_list::WordList;

use crate::files::FileError;
use block::Block;
use cache::Cache;
use word_list::Words;

/// The most letters in a word.
pub const MAX_WORD: usize = 31;
/// A list of fewer bytes is indexed faster than its cache is read.
const WORTH_CACHING: usize = 50_000;

/// A word list in one alphabet, ready to search.
pub struct Lexicon {
    name: String,
    letters: LetterSet,
    tables: Tables,
}

struct Tables {
    nodes: Block<trie::Node>,
    word_filter: Block<u64>,
    completions: Block<u64>,
    slots: Block<u32>,
    records: Block<u8>,
    hooks: Block<Hooks>,
    remark: Block<u8>,
}

impl Tables {
    fn build(words: &Words) -> Self {
        let ((word_filter, completions), (nodes, hooks, (slots, records))) = rayon::join(
            || (WordFilter::build(words), Completions::build(words)),
            || {
                let nodes = trie::build(words);
                let (hooks, numbers) = hooks::build(words, Trie(&nodes));
                (nodes, hooks, Anagrams::build(words, &numbers))
            },
        );
        let remark = Block::from_slice(words.remark.as_bytes());
        Self { nodes, word_filter, completions, slots, records, hooks, remark }
    }
}

impl Lexicon {
    pub fn new(list: &WordList, alphabet: &Alphabet) -> Result<Self, FileError> {
        let folder = Cache::folder().filter(|_| list.text().len() >= WORTH_CACHING);
        let cache = folder.map(|folder| Cache::new(&folder, list.text(), alphabet));
        Self::through(cache, list, alphabet)
    }

    fn through(
        cache: Option<Cache>,
        list: &WordList,
        alphabet: &Alphabet,
    ) -> Result<Self, FileError> {
        let tables = match cache.as_ref().and_then(|cache| cache.load().ok()) {
            Some(tables) => tables,
            None => {
                let tables = Tables::build(&list.words(alphabet)?);
                if let Some(cache) = cache {
                    cache.store(&tables);
                }
                tables
            }
        };
        Ok(Self { name: list.name().into(), letters: alphabet.letters().collect(), tables })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which lines of the list were left out, if any.
    pub fn remark(&self) -> Option<String> {
        let remark = String::from_utf8_lossy(&self.tables.remark);
        (!remark.is_empty()).then(|| format!("lexicon {}: {remark}", self.name))
    }

    /// Every letter of the alphabet.
    pub fn letters(&self) -> LetterSet {
        self.letters
    }

    #[inline]
    pub fn trie(&self) -> Trie<'_> {
        Trie(&self.tables.nodes)
    }

    #[inline]
    pub fn word_filter(&self) -> WordFilter<'_> {
        WordFilter(&self.tables.word_filter)
    }

    #[inline]
    pub fn completions(&self) -> Completions<'_> {
        Completions { slots: &self.tables.completions, alphabet: self.letters }
    }

    #[inline]
    pub fn anagrams(&self) -> Anagrams<'_> {
        Anagrams { slots: &self.tables.slots, records: &self.tables.records }
    }

    /// The hooks of a word or of a single letter; `None` for anything else.
    pub fn hooks(&self, letters: &[Letter]) -> Option<&Hooks> {
        let number = match letters {
            [letter] => letter.index(),
            _ => self.anagrams().hooks_of(letters)?,
        };
        Some(&self.tables.hooks[number])
    }

    /// The letters that make a word between `left` and `right`, by the trie alone.
    pub fn between(&self, left: &[Letter], among: LetterSet, right: &[Letter]) -> LetterSet {
        let (trie, mut found) = (self.trie(), LetterSet::NONE);
        if let Some(prefix) = trie.follow(trie.root(), left) {
            trie.branches(prefix, among, |longer| {
                if trie.follow(longer, right).is_some_and(Prefix::is_word) {
                    found.insert(longer.letter());
                }
            });
        }
        found
    }
}
