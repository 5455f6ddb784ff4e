//! A look-up in a word list, with its answer as data.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::error::Error;
use crate::lexicon::Lexicon;

/// A kind of look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub front: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub back: Option<Vec<String>>,
    /// By word, where the list has them and the words are few.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub definitions: BTreeMap<String, String>,
}

/// Up to this many words come with their definitions.
const MOST_DEFINED: usize = 30;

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
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "check" => Self::Check,
            "anagram" => Self::Anagram,
            "build" => Self::Build,
            "pattern" => Self::Pattern,
            "hooks" => Self::Hooks,
            _ => return None,
        })
    }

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
        if found.words.len() <= MOST_DEFINED {
            let defined = |word: &String| Some((word.clone(), lexicon.definition(word)?.into()));
            found.definitions = found.words.iter().filter_map(defined).collect();
        }
        Ok(found)
    }
}
