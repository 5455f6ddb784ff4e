//! A look-up in a word list, with its answer as data.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::error::Error;
use crate::lexicon::{Letter, Lexicon, Word, WordHooks};

/// A kind of look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::FromStr)]
pub enum LookUp {
    Check,
    Anagram,
    Build,
    Pattern,
    Hooks,
}

#[derive(Default, Serialize)]
pub struct Found {
    pub lexicon: String,
    /// For `check`, those that are in the list. For `hooks`, the words that the hooks make.
    pub words: Vec<String>,
    /// For `check` and `hooks`, those asked about that are not in the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown: Option<Vec<String>>,
    /// For those two, the words asked about that an app may refuse. They are not `unknown`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub front: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub back: Option<Vec<String>>,
    /// For `anagram` with blanks, the words by the letters that those stand for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_blank: BTreeMap<String, Vec<String>>,
    /// For `anagram`, the letters that go in front of each word and behind it, unless the words are very many.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hooks: BTreeMap<String, [Vec<String>; 2]>,
    /// By word, where the list has them and the words are few.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub definitions: BTreeMap<String, String>,
}

/// Up to this many words come with their definitions.
const MOST_DEFINED: usize = 30;
/// Up to this many anagrams come grouped, and with their hooks.
const MOST_STUDIED: usize = 500;

impl Found {
    /// Groups the anagrams of some tiles by their blanks, and finds their hooks.
    fn study(&mut self, tiles: &str, lexicon: &Lexicon) -> Result<(), Error> {
        let lettered = lexicon.read_word(&tiles.replace(['?', '.', '_', '*'], "")).ok();
        for word in &self.words {
            let WordHooks { front, back } = lexicon.hooks(word)?;
            self.hooks.insert(word.clone(), [front, back]);
            let blanks =
                lettered.as_ref().and_then(|tiles| without(&lexicon.read_word(word).ok()?, tiles));
            if let Some(blanks) = blanks.filter(|blanks| !blanks.is_empty()) {
                self.by_blank.entry(lexicon.spell(&blanks)).or_default().push(word.clone());
            }
        }
        // A digraph that was read as its letters would leave some words in no group.
        if self.by_blank.values().map(Vec::len).sum::<usize>() < self.words.len() {
            self.by_blank.clear();
        }
        Ok(())
    }

    /// A word between its hooks, which are in lowercase: `bc AT e`.
    pub fn hooked(&self, word: &str) -> String {
        let [front, back] = self
            .hooks
            .get(word)
            .cloned()
            .unwrap_or_default()
            .map(|hooks| hooks.concat().to_lowercase());
        format!("{front} {word} {back}").trim().into()
    }
}

/// The letters that a word has beside some others, in order, if it has all of those.
pub fn without(word: &[Letter], others: &[Letter]) -> Option<Word> {
    let mut left = Word::from_slice(word);
    for other in others {
        left.remove(left.iter().position(|letter| letter == other)?);
    }
    left.sort();
    Some(left)
}

/// The words of a text, with spaces, commas or semicolons between them.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|word| !word.is_empty())
}

/// A word in capitals, as the list's tiles spell it.
pub fn spelt(word: &str, lexicon: &Lexicon) -> String {
    lexicon.read_word(word).map_or(word.to_uppercase(), |word| lexicon.spell(&word))
}

impl LookUp {
    pub fn answer(self, text: &str, lexicon: &Lexicon) -> Result<Found, Error> {
        let tiles: String = words_in(text).collect();
        let mut found = Found { lexicon: lexicon.name().into(), ..Found::default() };
        found.words = match self {
            Self::Check => {
                let words = words_in(text).map(|word| spelt(word, lexicon));
                let (known, unknown) = words.partition(|word| lexicon.contains(word));
                found.unknown = Some(unknown);
                known
            }
            Self::Anagram => lexicon.anagrams(&tiles)?,
            Self::Build => lexicon.build(&tiles)?,
            Self::Pattern => lexicon.pattern(&tiles)?,
            Self::Hooks => {
                let (hooks, word) = (lexicon.hooks(&tiles)?, spelt(&tiles, lexicon));
                let longer = hooks.front.iter().map(|hook| format!("{hook}{word}"));
                let longer = longer.chain(hooks.back.iter().map(|hook| format!("{word}{hook}")));
                let longer = longer.collect();
                found.unknown = Some(Vec::from_iter((!lexicon.contains(&tiles)).then_some(word)));
                (found.front, found.back) = (Some(hooks.front), Some(hooks.back));
                longer
            }
        };
        if let Some(unknown) = &mut found.unknown {
            found.doubtful = unknown.extract_if(.., |word| lexicon.is_doubtful(word)).collect();
        }
        if self == Self::Anagram && found.words.len() <= MOST_STUDIED {
            found.study(&tiles, lexicon)?;
        }
        if found.words.len() <= MOST_DEFINED {
            let defined = |word: &String| Some((word.clone(), lexicon.definition(word)?.into()));
            found.definitions = found.words.iter().filter_map(defined).collect();
        }
        Ok(found)
    }
}
