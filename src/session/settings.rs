//! What is remembered for a person: their word list, the words that they banned or allowed, and
//! their choices on the page. The protocol and matches never use it.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::engine::{Engine, Setting};
use crate::error::{Error, ErrorKind};
use crate::files::{self, FileError, FormatError, Limit};
use crate::lexicon::Amendments;

const VERSION: u32 = 2;
const FILE: &str = "settings.toml";
/// Where the page kept settings of its own, beside those of version 1.
const FILE_OF_THE_PAGE: &str = "page/settings.json";
/// In place of the name of a list, it stands for every list.
const EVERY_LIST: &str = "*";

/// Words by the name of their list.
type Words = BTreeMap<String, BTreeSet<String>>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Settings {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lexicon: Option<String>,
    /// Counts the lists that were added or removed, so that each window knows to read its own again.
    pub list_changes: u32,
    banned: Words,
    allowed: Words,
    /// By list, those of the allowed words that were only seen on a board.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(skip))]
    seen: BTreeMap<String, BTreeMap<String, Sighting>>,
    /// Only the page knows what these mean.
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    preferences: Map<String, Value>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Sighting {
    /// On how many boards the word stands.
    boards: u32,
    was_banned: bool,
}

/// Its words held for every list.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Version1 {
    lexicon: Option<String>,
    banned: Vec<String>,
    allowed: Vec<String>,
}

/// What a person says of a word.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Banned,
    Allowed,
    /// The list has the last word again.
    Listed,
}

/// A file that does not exist has the defaults.
fn read<T: Default>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, FormatError>,
) -> Result<T, Error> {
    if !files::is_file(path) {
        return Ok(T::default());
    }
    let parsed = parse(&files::read_text(path, Limit::Settings)?);
    Ok(parsed.map_err(|fault| FileError::of(path.display(), fault))?)
}

/// Whether a value is one that TOML has, once any such fields are dropped from it.
fn keep_if_not_null(value: &mut Value) -> bool {
    value.as_object_mut().into_iter().for_each(|all| all.retain(|_, one| keep_if_not_null(one)));
    !value.is_null()
}

impl Settings {
    /// The settings in a data folder. Those of version 1 take in the page's, which count for more.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let mut settings = read(&folder.join(FILE), Self::parse)?;
        if settings.version < VERSION {
            let of_page = read(&folder.join(FILE_OF_THE_PAGE), |text| files::parse_json(text, 1));
            settings.take_from(of_page?);
        }
        Ok(settings)
    }

    fn parse(text: &str) -> Result<Self, FormatError> {
        let Ok(Version1 { lexicon, banned, allowed }) = files::parse_versioned(text, 1) else {
            return files::parse_versioned(text, VERSION);
        };
        let mut settings = Self { lexicon, ..Self::default() };
        banned.iter().for_each(|word| settings.judge(EVERY_LIST, word, Verdict::Banned));
        allowed.iter().for_each(|word| settings.judge(EVERY_LIST, word, Verdict::Allowed));
        Ok(settings)
    }

    /// Changes the file, and returns what it now holds. One that cannot be read is left as it is.
    pub fn update(folder: &Path, change: impl FnOnce(&mut Self)) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let _turn = files::take_turn(&path);
        let mut settings = Self { version: VERSION, ..Self::load(folder)? };
        change(&mut settings);
        let text =
            toml::to_string(&settings).map_err(|fault| ErrorKind::BadOption.because(fault))?;
        let bytes = files::read_all(text.as_bytes(), Limit::Settings);
        files::save(&path, bytes.map_err(|error| FileError::new(path.display(), error))?)?;
        Ok(settings)
    }

    /// Forgets a list that has been removed, if that is the remembered one.
    pub fn forget_list(&mut self, path: &Path) {
        let name = files::short_name(path);
        self.lexicon.take_if(|list| list.eq_ignore_ascii_case(&name) || Path::new(list) == path);
        self.count_list_change();
    }

    pub fn count_list_change(&mut self) {
        self.list_changes = self.list_changes.wrapping_add(1);
    }

    /// A preference of `null` is forgotten.
    pub fn prefer(&mut self, preferences: Map<String, Value>) {
        self.preferences.extend(preferences);
        self.preferences.retain(|_, value| keep_if_not_null(value));
    }

    pub fn judge(&mut self, list: &str, word: &str, verdict: Verdict) {
        let word = word.trim().to_uppercase();
        self.take_sighting(list, &word);
        for (words, own) in
            [(&mut self.banned, Verdict::Banned), (&mut self.allowed, Verdict::Allowed)]
        {
            if verdict == Verdict::Listed {
                words.entry(EVERY_LIST.into()).or_default().remove(&word);
            }
            let of_list = words.entry(list.into()).or_default();
            of_list.remove(&word);
            of_list.extend((verdict == own && !word.is_empty()).then(|| word.clone()));
            words.retain(|_, of_list| !of_list.is_empty());
        }
    }

    fn take_sighting(&mut self, list: &str, word: &str) -> Option<Sighting> {
        let sighting = self.seen.get_mut(list)?.remove(word);
        self.seen.retain(|_, of_list| !of_list.is_empty());
        sighting
    }

    /// Notes that a word stands on one more board. If it `is_new` to the list, that allows it.
    pub fn see(&mut self, list: &str, word: &str, is_new: bool) {
        let was_banned = self.banned.get(list).is_some_and(|all| all.contains(word));
        let first = is_new.then_some(Sighting { boards: 0, was_banned });
        if let Some(old) = self.take_sighting(list, word).or(first) {
            self.judge(list, word, Verdict::Allowed);
            let new = Sighting { boards: old.boards.saturating_add(1), ..old };
            self.seen.entry(list.into()).or_default().insert(word.into(), new);
        }
    }

    /// Takes that back, as the word was a slip.
    pub fn unsee(&mut self, list: &str, word: &str) {
        match self.take_sighting(list, word) {
            Some(old @ Sighting { boards: 2.., .. }) => {
                let new = Sighting { boards: old.boards - 1, ..old };
                self.seen.entry(list.into()).or_default().insert(word.into(), new);
            }
            Some(Sighting { was_banned: true, .. }) => self.judge(list, word, Verdict::Banned),
            Some(_) => {
                self.allowed.entry(list.into()).or_default().remove(word);
                self.allowed.retain(|_, of_list| !of_list.is_empty());
            }
            None => {}
        }
    }

    /// Adds what other settings say of anything on which these are silent.
    pub fn take_from(&mut self, other: Self) {
        for (words, verdict) in [(other.banned, Verdict::Banned), (other.allowed, Verdict::Allowed)]
        {
            for (list, word) in words.iter().flat_map(|(list, all)| repeat(list).zip(all)) {
                let has = |own: &Words| own.get(list).is_some_and(|all| all.contains(word));
                if !has(&self.banned) && !has(&self.allowed) {
                    self.judge(list, word, verdict);
                }
            }
        }
        let own = std::mem::replace(&mut self.preferences, other.preferences);
        self.prefer(own);
    }

    /// The words that are taken out of a list and put in. What is said of that list alone counts for more.
    pub fn amendments(&self, list: &str) -> Amendments {
        let of = |words: &Words, list: &str| words.get(list).cloned().unwrap_or_default();
        let merged = |own: &Words, opposite: &Words| {
            Vec::from_iter(&of(own, list) | &(&of(own, EVERY_LIST) - &of(opposite, list)))
        };
        Amendments {
            banned: merged(&self.banned, &self.allowed),
            allowed: merged(&self.allowed, &self.banned),
        }
    }

    /// Has an engine play with the bans and the allowed words of each list.
    pub fn amend_lists(&self, engine: &mut Engine) {
        let lists = self.banned.keys().chain(self.allowed.keys());
        engine.amend_lists(lists.map(|list| (list.clone(), self.amendments(list))).collect());
    }

    /// The same, and with the remembered list. That gives way to one which was chosen just now, or
    /// which a record names.
    pub fn apply(&self, engine: &mut Engine) -> Result<(), Error> {
        self.amend_lists(engine);
        if let (Some(list), false) = (&self.lexicon, engine.resources.options.words_are_chosen) {
            engine.set(Setting::Lexicon(list))?;
            engine.resources.options.words_are_chosen = false;
        }
        Ok(())
    }
}
