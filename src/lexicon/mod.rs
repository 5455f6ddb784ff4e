//! Alphabets, word lists, the ternary search trie, and the indexes derived from it.

mod alphabet;
mod anagrams;
mod columns;
mod error;
mod filters;
mod graph;
mod hooks;
mod languages;
mod letter;
mod line;
mod lines;
pub mod plain;
mod profile;
mod queries;
mod spelling;
#[cfg(test)]
mod tests;
mod trie;
mod word_list;
mod words;

pub use alphabet::{Alphabet, AlphabetError};
pub use anagrams::Anagrams;
pub use filters::{Completions, WordFilter};
pub use graph::Graph;
pub use hooks::Hooks;
pub use languages::Language;
pub use letter::{AnagramKey, Letter, LetterSet, MAX_LETTERS};
pub use profile::{Profile, beside};
pub use queries::WordHooks;
pub use trie::{Prefix, Trie};
pub use word_list::WordList;
pub use words::Amendments;

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::{fmt, io};

use ahash::AHashMap;
#[cfg(feature = "threads")]
use rayon::join;
use xxhash_rust::xxh3::xxh3_64;

use crate::block::Block;
use crate::cache::{Cache, Cached, Reader, Writer};
use crate::error::{Error, ErrorKind};
use crate::files::FileError;
use words::Words;

/// The most letters in a word.
pub const MAX_WORD: usize = 31;
/// A list of fewer bytes is indexed faster than its cache is read.
const WORTH_CACHING: usize = 50_000;

pub type Word = smallvec::SmallVec<[Letter; 32]>;

/// A word list in one alphabet, indexed for look-ups and for finding moves.
///
/// Words are asked for in either case, and come back in capitals.
///
/// ```
/// let lexicon = cazique::Lexicon::english();
/// assert!(lexicon.contains("quiz"));
/// assert!(lexicon.anagrams("AEINRS?")?.contains(&"RETAINS".to_owned()));
/// # Ok::<(), cazique::Error>(())
/// ```
pub struct Lexicon {
    list: WordList,
    alphabet: Alphabet,
    letters: LetterSet,
    /// Tells one set of words from another.
    pub(crate) fingerprint: u64,
    tables: Tables,
    /// Read from the list when the first is asked for.
    definitions: OnceLock<AHashMap<Word, String>>,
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

#[cfg(not(feature = "threads"))]
fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

impl Tables {
    fn build(words: &Words, tell: &(dyn Fn(f64) + Sync)) -> Self {
        tell(0.15);
        // On one thread the filters come last, and so reuse the memory that the rest has given up.
        let ((nodes, hooks, (slots, records)), (word_filter, completions)) = join(
            || {
                let nodes = trie::build(words);
                tell(0.3);
                let (hooks, numbers) = hooks::build(words, Trie(&nodes));
                tell(0.7);
                (nodes, hooks, Anagrams::build(words, &numbers))
            },
            || (WordFilter::build(words), Completions::build(words)),
        );
        let remark = Block::from_slice(words.remark().as_bytes());
        let mut uses = Block::zeroed(MAX_LETTERS + 1);
        uses[MAX_LETTERS] = words.len() as u64;
        words.iter().flatten().for_each(|letter| uses[letter.index()] += 1);
        Self { nodes, word_filter, completions, slots, records, hooks, uses, remark }
    }
}

impl Cached for Tables {
    const FORMAT: &str = "lexicon 3";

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

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Lexicon").field("name", &self.name()).field("len", &self.len()).finish()
    }
}

impl Lexicon {
    /// The English list that is built in. Its index is kept in the user's cache folder, so only the
    /// first call on a machine takes long.
    pub fn english() -> Self {
        Self::new(
            &WordList::bundled(),
            &Alphabet::plain(),
            &Amendments::default(),
            &Cache::of_user(),
        )
        .expect("the bundled list is tested")
    }

    /// A list of your own words. Its letters are A to Z and any others that the words use.
    ///
    /// An entry is left out unless it is from 2 to 31 letters and nothing else. The list is refused
    /// if no word is left, or if it needs more than 63 letters.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("pets", ["cat", "Dog", "żółw", "guinea pig"])?;
    /// assert_eq!((lexicon.name(), lexicon.len()), ("pets", 3));
    /// assert!(lexicon.contains("ŻÓŁW"));
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn from_words(
        name: &str,
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let capitals = |word: &str| crate::files::compose(word.trim().to_uppercase());
        let allowed: Vec<String> = words.into_iter().map(|word| capitals(word.as_ref())).collect();
        let used = allowed.iter().flat_map(|word| word.chars()).filter(|c| c.is_alphabetic());
        let letters: BTreeSet<char> = used.chain('A'..='Z').collect();
        let alphabet = Alphabet::new(letters.into_iter().map(String::from))
            .map_err(|error| ErrorKind::BadOption.of(error))?;
        let amendments = Amendments { allowed, banned: Vec::new() };
        let nothing = WordList::new(name.into(), String::new());
        Ok(Self::new(&nothing, &alphabet, &amendments, &Cache::default())?)
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn of(list: &WordList, alphabet: &Alphabet) -> Self {
        Self::new(list, alphabet, &Amendments::default(), &Cache::default()).unwrap()
    }

    pub(crate) fn new(
        list: &WordList,
        alphabet: &Alphabet,
        amendments: &Amendments,
        cache: &Cache,
    ) -> Result<Self, FileError> {
        let task = format!("Indexing {}", list.name());
        let (bytes, kind) = list.as_file();
        let is_kept = bytes.len() >= WORTH_CACHING;
        let cache = Cache { folder: cache.folder.clone().filter(|_| is_kept), ..cache.clone() };
        let labels = alphabet.labels().collect::<Vec<_>>().join(" ");
        let reading =
            format!("{kind} {} {}", list.profile.no_names, list.graph_letters().join(" "));
        let path = list.path.clone().unwrap_or_default();
        let path = std::path::absolute(&path).unwrap_or(path);
        let amended = format!("{amendments:?}");
        let mut origin = vec![labels.as_bytes(), path.as_os_str().as_encoded_bytes()];
        let mut sources = vec![labels.as_bytes(), reading.as_bytes(), bytes];
        // Amendments change often, so all those of one list share one file.
        if *amendments != Amendments::default() {
            origin.push(b"amended");
            sources.push(amended.as_bytes());
        }
        let tables = cache.get_latest(&origin, &task, &sources, |tell| {
            list.words(alphabet, amendments).map(|words| Tables::build(&words, tell))
        })?;
        Ok(Self {
            list: list.clone(),
            definitions: OnceLock::new(),
            alphabet: alphabet.clone(),
            letters: alphabet.letters().collect(),
            fingerprint: xxh3_64(bytemuck::cast_slice(&tables.nodes)),
            tables,
        })
    }

    /// What the list is called, such as `english` or `CSW24`.
    pub fn name(&self) -> &str {
        self.list.name()
    }

    /// How many words it has.
    #[expect(clippy::len_without_is_empty, reason = "a list without words is refused")]
    pub fn len(&self) -> usize {
        self.tables.uses[MAX_LETTERS] as usize
    }

    /// Which lines of the list were left out, if any.
    pub(crate) fn remark(&self) -> Option<String> {
        let remark = String::from_utf8_lossy(&self.tables.remark);
        (!remark.is_empty()).then(|| format!("lexicon {}: {remark}", self.name()))
    }

    /// Every letter of the alphabet.
    pub(crate) fn letters(&self) -> LetterSet {
        self.letters
    }

    #[inline]
    pub(crate) fn trie(&self) -> Trie<'_> {
        Trie(&self.tables.nodes)
    }

    #[inline]
    pub(crate) fn word_filter(&self) -> WordFilter<'_> {
        WordFilter(&self.tables.word_filter)
    }

    #[inline]
    pub(crate) fn completions(&self) -> Completions<'_> {
        Completions { slots: &self.tables.completions, alphabet: self.letters }
    }

    #[inline]
    pub(crate) fn anagram_index(&self) -> Anagrams<'_> {
        Anagrams { slots: &self.tables.slots, records: &self.tables.records }
    }

    /// The hooks of a word or of a single letter; `None` for anything else.
    pub(crate) fn hook_sets(&self, letters: &[Letter]) -> Option<&Hooks> {
        let number = match letters {
            [letter] => letter.index(),
            _ => self.anagram_index().hooks_of(letters)?,
        };
        Some(&self.tables.hooks[number])
    }

    /// The letters that make a word between `left` and `right`, by the trie alone.
    pub(crate) fn between(&self, left: &[Letter], among: LetterSet, right: &[Letter]) -> LetterSet {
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
