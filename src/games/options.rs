//! What the user has chosen, with every file already found and read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::referee::ChallengeRule;
use crate::common::{Eval, SearchOptions};
use crate::crossword::{LeavesFile, Net, Variant, WinTable};
use crate::error::Error;
use crate::files::DataPath;
use crate::lexicon::{Amendments, WordList};

/// Wherever a choice is `None`, the game's own applies.
#[derive(Clone, Debug)]
pub struct Options {
    pub data_path: DataPath,
    pub words: Option<Arc<WordList>>,
    /// The list that `default` stands for.
    pub first_words: Option<Arc<WordList>>,
    /// Whether `words` were chosen just now, and not remembered, and so beat those that a record names.
    pub words_are_chosen: bool,
    /// Whether the user chose the game, so that no guess at the board of a GCG overrules it.
    pub game_is_chosen: bool,
    /// The seats of a new crossword game.
    pub players: usize,
    /// Those of the options `Ban` and `Allow`, for every list.
    pub amendments: Amendments,
    /// A person's own, by the name of their list. Those under `*` are for any other list.
    pub own_words: BTreeMap<String, Amendments>,
    pub tiles: Option<Variant>,
    pub leaves: Option<Arc<LeavesFile>>,
    pub winning: Option<Arc<WinTable>>,
    pub net: Option<Arc<Net>>,
    pub eval: Eval,
    pub threads: usize,
    pub search: SearchOptions,
    pub seed: u64,
    /// The most that may be asked for.
    pub most_threads: usize,
    pub most_hash_megabytes: usize,
    pub strength: u8,
    pub challenge_rule: ChallengeRule,
}

impl Options {
    pub const MOST_THREADS: usize = crate::common::MOST_THREADS;
    pub const FULL_STRENGTH: u8 = 10;

    /// The value of the option `Lexicon`.
    pub fn words_source(&self) -> &str {
        self.words.as_ref().map_or("default", |words| &words.source)
    }

    /// All the words that are taken out of a list, and put in.
    pub fn amendments_of(&self, list: &str) -> Amendments {
        let mut all =
            self.own_words.get(list).or(self.own_words.get("*")).cloned().unwrap_or_default();
        all.banned.extend_from_slice(&self.amendments.banned);
        all.allowed.extend_from_slice(&self.amendments.allowed);
        all
    }

    /// Whether the user asked for a network, which self-play otherwise goes without.
    pub fn asks_for_net(&self) -> bool {
        self.eval == Eval::Net || self.net.is_some()
    }

    /// Refuses `work` that only two can do.
    pub fn check_two_players(&self, work: &str) -> Result<(), Error> {
        let players = self.players;
        ensure!(players == 2, Unsupported, "{work} needs two players, and Players is {players}");
        Ok(())
    }

    /// Refuses a number that is above its ceiling.
    pub fn allow(name: &str, number: usize, ceiling: usize) -> Result<usize, Error> {
        ensure!(number <= ceiling, BadOption, "{name} is {number}, but at most {ceiling} here");
        Ok(number)
    }
}

impl Default for Options {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().ok().filter(|_| cfg!(feature = "threads"));
        let cores = cores.map_or(1, usize::from);
        Self {
            data_path: DataPath::default(),
            words: None,
            first_words: None,
            words_are_chosen: false,
            game_is_chosen: false,
            players: 2,
            amendments: Amendments::default(),
            own_words: BTreeMap::new(),
            tiles: None,
            leaves: None,
            winning: None,
            net: None,
            eval: Eval::Auto,
            threads: cores.min(Self::MOST_THREADS),
            search: SearchOptions::default(),
            seed: 0,
            most_threads: Self::MOST_THREADS,
            most_hash_megabytes: usize::MAX,
            strength: Self::FULL_STRENGTH,
            challenge_rule: ChallengeRule::Void,
        }
    }
}
