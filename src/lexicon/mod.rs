//! Alphabets, word lists, the ternary search trie, and the indexes derived from it.

mod alphabet;
mod anagrams;
mod bundled;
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
mod regions;
mod spelling;
mod tables;
#[cfg(test)]
mod tests;
mod trie;
mod word_list;
mod words;

pub use alphabet::{Alphabet, AlphabetError};
pub use anagrams::Anagrams;
pub use bundled::{AMERICAN, Bundled, ENGLISH};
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
use std::sync::{Arc, OnceLock};

use ahash::AHashMap;
use itertools::Itertools;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::block::Block;
use crate::cache::Cache;
use crate::error::{Error, ErrorKind};
use crate::files::FileError;
use error::ListError;
use tables::{Changes, Tables};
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
#[derive(derive_more::Debug)]
#[debug("Lexicon({}, {} words)", self.name(), self.len())]
pub struct Lexicon {
    list: WordList,
    alphabet: Alphabet,
    letters: LetterSet,
    /// Tells one set of words from another.
    pub(crate) fingerprint: u64,
    tables: Tables,
    /// Which lines of the list, and which allowed words, were left out.
    remark: String,
    /// Words that are not in the list, and may well be good.
    doubtful: BTreeSet<Word>,
    /// The list with those too, made when a search first needs it.
    likely: OnceLock<Option<Arc<Self>>>,
    /// Read from the list when the first is asked for.
    definitions: OnceLock<AHashMap<Word, String>>,
}

impl Lexicon {
    /// The broad English list that is built in. Its index is kept in the user's cache folder, so
    /// only the first call on a machine takes long.
    pub fn english() -> Self {
        Self::bundled(&ENGLISH)
    }

    /// The built-in list of words that the North American apps accept.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::american();
    /// assert!(lexicon.contains("qi") && !lexicon.contains("zo"));
    /// ```
    pub fn american() -> Self {
        Self::bundled(&AMERICAN)
    }

    fn bundled(list: &'static Bundled) -> Self {
        Self::new(&list.into(), &Alphabet::plain(), &Amendments::default(), &Cache::of_user())
            .expect("the bundled lists are tested")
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
        let words =
            Words::of_entries(&allowed, "the words", &alphabet).and_then(Words::into_sorted);
        let tables = Tables::build(&words.map_err(|fault| FileError::of(name, fault))?, &|_| {});
        let list = WordList::new(name.into(), String::new());
        Ok(Self::with(&list, &alphabet, tables, BTreeSet::new()))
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
        let (bytes, kind) = list.as_stored();
        let is_kept = bytes.len() >= WORTH_CACHING;
        let cache = Cache { folder: cache.folder.clone().filter(|_| is_kept), ..cache.clone() };
        let labels = alphabet.labels().join(" ");
        let reading =
            format!("{kind} {} {}", list.profile.no_names, list.graph_letters().join(" "));
        let path = list.path.clone().unwrap_or_default();
        let path = std::path::absolute(&path).unwrap_or(path);
        let origin =
            [labels.as_bytes(), path.as_os_str().as_encoded_bytes(), list.name().as_bytes()];
        let sources = [labels.as_bytes(), reading.as_bytes(), bytes];
        let tables = cache.get_latest(&origin, &task, &sources, |tell| {
            list.words(alphabet).map(|words| Tables::build(&words, tell))
        })?;
        let doubtful = list.doubtful().filter_map(|word| alphabet.read_word(word)).collect();
        let listed = Self::with(list, alphabet, tables, doubtful);
        listed.amended(amendments).map_err(|fault| FileError::of(list.name(), fault))
    }

    fn with(
        list: &WordList,
        alphabet: &Alphabet,
        tables: Tables,
        doubtful: BTreeSet<Word>,
    ) -> Self {
        let add = |sum, word: &Word| xxh3_64_with_seed(bytemuck::cast_slice(word), sum);
        Self {
            list: list.clone(),
            alphabet: alphabet.clone(),
            letters: alphabet.letters().collect(),
            fingerprint: doubtful.iter().fold(xxh3_64(bytemuck::cast_slice(&tables.nodes)), add),
            remark: String::from_utf8_lossy(&tables.remark).into(),
            tables,
            doubtful,
            likely: OnceLock::new(),
            definitions: OnceLock::new(),
        }
    }

    /// A word that is banned or allowed is no longer doubtful. One that is both is banned.
    fn amended(self, Amendments { banned, allowed }: &Amendments) -> Result<Self, ListError> {
        if banned.is_empty() && allowed.is_empty() {
            return Ok(self);
        }
        let allowed = Words::of_entries(allowed, "Allow", &self.alphabet)?;
        let mut changes: Changes = allowed.iter().map(|word| (word.into(), true)).collect();
        changes
            .extend(banned.iter().filter_map(|word| Some((self.alphabet.read_word(word)?, false))));
        let Self { list, alphabet, mut tables, remark, mut doubtful, .. } = self;
        doubtful.retain(|word| !changes.contains_key(word));
        changes.retain(|word, is_added| tables.trie().contains(word) != *is_added);
        if !changes.is_empty() {
            tables = tables.changed(&changes).ok_or(ListError::AllBanned)?;
        }
        let remark = [remark, allowed.remark()].iter().filter(|part| !part.is_empty()).join("; ");
        Ok(Self { remark, ..Self::with(&list, &alphabet, tables, doubtful) })
    }

    /// The list together with its doubtful words, if it has any.
    pub(crate) fn likely(&self) -> Option<&Arc<Self>> {
        let widen = || {
            let new = self.doubtful.iter().filter(|word| !self.trie().contains(word));
            let changes: Changes = new.map(|word| (word.clone(), true)).collect();
            let tables = (!changes.is_empty()).then(|| self.tables.clone())?.changed(&changes)?;
            Some(Self::with(&self.list, &self.alphabet, tables, BTreeSet::new()).into())
        };
        self.likely.get_or_init(widen).as_ref()
    }

    /// Whether a word is not in the list, and yet may well be good. No search advises such a word,
    /// and no referee refuses it. Only `american` has them.
    pub fn is_doubtful(&self, word: &str) -> bool {
        self.alphabet.read_word(word).is_some_and(|word| self.doubts(&word))
    }

    pub(crate) fn doubts(&self, word: &[Letter]) -> bool {
        self.doubtful.contains(word)
    }

    /// What the list is called, such as `english` or `CSW24`.
    pub fn name(&self) -> &str {
        self.list.name()
    }

    /// The name or the path that finds it again.
    pub(crate) fn source(&self) -> &str {
        &self.list.source
    }

    /// How many words it has.
    #[expect(clippy::len_without_is_empty, reason = "a list without words is refused")]
    pub fn len(&self) -> usize {
        self.tables.word_count()
    }

    /// Which lines of the list were left out, if any.
    pub(crate) fn remark(&self) -> Option<String> {
        (!self.remark.is_empty()).then(|| format!("lexicon {}: {}", self.name(), self.remark))
    }

    /// Every letter of the alphabet.
    pub(crate) fn letters(&self) -> LetterSet {
        self.letters
    }

    #[inline]
    pub(crate) fn trie(&self) -> Trie<'_> {
        self.tables.trie()
    }

    #[inline]
    pub(crate) fn word_filter(&self) -> WordFilter<'_> {
        self.tables.word_filter()
    }

    #[inline]
    pub(crate) fn completions(&self) -> Completions<'_> {
        self.tables.completions(self.letters)
    }

    #[inline]
    pub(crate) fn anagram_index(&self) -> Anagrams<'_> {
        self.tables.anagrams()
    }

    /// The hooks of a word or of a single letter; `None` for anything else.
    pub(crate) fn hook_sets(&self, letters: &[Letter]) -> Option<&Hooks> {
        let number = match letters {
            [letter] => letter.index(),
            _ => self.anagram_index().hooks_of(letters)?,
        };
        Some(&self.tables.hooks[number])
    }
}
