//! Alphabets, word lists, the ternary search trie, and the indexes derived from it.

mod alphabet;
mod anagrams;
mod filters;
mod graph;
mod hooks;
mod letter;
mod lines;
pub mod plain;
mod queries;
#[cfg(test)]
mod tests;
mod trie;
mod word_list;

pub use alphabet::Alphabet;
pub use anagrams::Anagrams;
pub use filters::{Completions, WordFilter};
pub use graph::Graph;
pub use hooks::Hooks;
pub use letter::{AnagramKey, Letter, LetterSet, MAX_LETTERS};
pub use trie::{Prefix, Trie};
pub use word_list::{Amendments, WordList};

use std::io;

use xxhash_rust::xxh3::xxh3_64;

use crate::block::Block;
use crate::cache::{Cache, Cached, Reader, Writer};
use crate::files::FileError;
use word_list::Words;

/// The most letters in a word.
pub const MAX_WORD: usize = 31;
/// A list of fewer bytes is indexed faster than its cache is read.
const WORTH_CACHING: usize = 50_000;

pub type Word = smallvec::SmallVec<[Letter; 32]>;

/// A word list in one alphabet, ready to search.
pub struct Lexicon {
    name: String,
    alphabet: Alphabet,
    letters: LetterSet,
    /// Tells one set of words from another.
    pub fingerprint: u64,
    tables: Tables,
}

struct Tables {
    nodes: Block<trie::Node>,
    word_filter: Block<u64>,
    completions: Block<u64>,
    slots: Block<u32>,
    records: Block<u8>,
    hooks: Block<Hooks>,
    /// How often each letter occurs, and last how many words there are.
    uses: Block<u64>,
    remark: Block<u8>,
}

impl Tables {
    fn build(words: &Words, tell: &(dyn Fn(f64) + Sync)) -> Self {
        tell(0.15);
        let ((word_filter, completions), (nodes, hooks, (slots, records))) = rayon::join(
            || (WordFilter::build(words), Completions::build(words)),
            || {
                let nodes = trie::build(words);
                tell(0.35);
                let (hooks, numbers) = hooks::build(words, Trie(&nodes));
                tell(0.8);
                (nodes, hooks, Anagrams::build(words, &numbers))
            },
        );
        let remark = Block::from_slice(words.remark().as_bytes());
        let mut uses = Block::zeroed(MAX_LETTERS + 1);
        uses[MAX_LETTERS] = words.len() as u64;
        words.iter().flatten().for_each(|letter| uses[letter.index()] += 1);
        Self { nodes, word_filter, completions, slots, records, hooks, uses, remark }
    }
}

impl Cached for Tables {
    const FORMAT: &str = "lexicon 1";

    fn read(from: &mut Reader) -> io::Result<Self> {
        Ok(Self {
            nodes: from.block()?,
            word_filter: from.block()?,
            completions: from.block()?,
            slots: from.block()?,
            records: from.block()?,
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
        to.block(&self.hooks)?;
        to.block(&self.uses)?;
        to.block(&self.remark)
    }
}

impl Lexicon {
    #[cfg(any(test, fuzzing))]
    pub fn of(list: &WordList, alphabet: &Alphabet) -> Self {
        Self::new(list, alphabet, &Amendments::default(), &Cache::default()).unwrap()
    }

    pub fn new(
        list: &WordList,
        alphabet: &Alphabet,
        amendments: &Amendments,
        cache: &Cache,
    ) -> Result<Self, FileError> {
        let task = format!("Indexing {}", list.name());
        let (bytes, kind) = list.as_file();
        // Amendments change often, and each would leave a file behind.
        let is_kept = bytes.len() >= WORTH_CACHING && *amendments == Amendments::default();
        let cache = Cache { folder: cache.folder.clone().filter(|_| is_kept), ..cache.clone() };
        let labels: Vec<&str> = (1..)
            .map_while(|number| alphabet.numbered(number))
            .map(|letter| alphabet.upper(letter))
            .collect();
        let tables =
            cache.get(&task, &[labels.join(" ").as_bytes(), kind.as_bytes(), bytes], |tell| {
                Ok(Tables::build(&list.words(alphabet, amendments)?, tell))
            })?;
        Ok(Self {
            name: list.name().into(),
            alphabet: alphabet.clone(),
            letters: alphabet.letters().collect(),
            fingerprint: xxh3_64(bytemuck::cast_slice(&tables.nodes)),
            tables,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many words it has.
    pub fn count(&self) -> usize {
        self.tables.uses[MAX_LETTERS] as usize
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
