//! What the page remembers for its user: the words that they banned or allowed, and their choices.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Desk;
use super::failure::Failure;
use crate::files::{self, FileError, Limit};

const VERSION: u32 = 1;
const FILE: &str = "page/settings.json";

/// Words by the name of their list.
pub type Words = BTreeMap<String, BTreeSet<String>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub banned: Words,
    pub allowed: Words,
    /// Counts the lists that were added or removed, so that each desk knows to read its own again.
    pub list_changes: u32,
    /// Only the page knows what these mean.
    pub preferences: Map<String, Value>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Banned,
    Allowed,
    /// The list has the last word again.
    Listed,
}

impl Settings {
    pub fn judge(&mut self, list: &str, word: &str, verdict: Verdict) {
        let word = word.trim().to_uppercase();
        for (words, own) in
            [(&mut self.banned, Verdict::Banned), (&mut self.allowed, Verdict::Allowed)]
        {
            let of_list = words.entry(list.into()).or_default();
            of_list.remove(&word);
            of_list.extend((verdict == own && !word.is_empty()).then(|| word.clone()));
            words.retain(|_, of_list| !of_list.is_empty());
        }
    }

    /// Adds what other settings say of anything on which these are silent.
    pub fn take_from(&mut self, other: Self) {
        for (words, verdict) in [(other.banned, Verdict::Banned), (other.allowed, Verdict::Allowed)]
        {
            for (list, word) in
                words.iter().flat_map(|(list, all)| all.iter().map(move |w| (list, w)))
            {
                let has = |own: &Words| own.get(list).is_some_and(|all| all.contains(word));
                if !has(&self.banned) && !has(&self.allowed) {
                    self.judge(list, word, verdict);
                }
            }
        }
        for (key, value) in other.preferences {
            self.preferences.entry(key).or_insert(value);
        }
    }
}

impl Desk {
    pub(super) fn settings(&self) -> Result<Settings, Failure> {
        let Some(path) = self.path(FILE).ok().filter(|path| files::is_file(path)) else {
            return Ok(Settings::default());
        };
        let settings = files::parse_json(&files::read_text(&path, Limit::Settings)?, VERSION);
        Ok(settings.map_err(|fault| FileError::of(path.display(), fault))?)
    }

    /// Changes the file. One that cannot be read is left as it is.
    pub(super) fn change_settings(
        &self,
        change: impl FnOnce(&mut Settings),
    ) -> Result<(), Failure> {
        let path = self.path(FILE)?;
        let _turn = files::take_turn(&path);
        let mut settings = Settings { version: VERSION, ..self.settings()? };
        change(&mut settings);
        let text = serde_json::to_vec_pretty(&settings).unwrap_or_default();
        Ok(files::save(&path, files::read_all(&text[..], Limit::Settings)?)?)
    }
}
