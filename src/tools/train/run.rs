//! The folder of a run that trains a network. Every file in it is written whole or not at all, so a
//! run that is killed goes on from whatever is there.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Ingredient, plot};
use crate::crossword::{Inputs, Opponent};
use crate::files::{self, FileError, Limit};
use crate::tools::matches::Score;

/// A run's version is that of its network's inputs.
const VERSION: u32 = Inputs::LATEST.version();

/// What must stay the same through a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The options that choose the game and its data.
    pub options: Vec<(String, String)>,
    pub seed: u64,
    /// Shards in a round, games in a shard, and shards in the replay buffer.
    pub shards: usize,
    pub games: usize,
    pub buffer: usize,
    /// Steps of the optimiser in a round.
    pub steps: usize,
    /// Positions in a step.
    #[serde(default = "usual_batch")]
    pub batch: usize,
    /// The games to learn from, if the network is to serve any.
    #[serde(default)]
    pub mix: Vec<Ingredient>,
    /// A hash of the network that the run starts from, if any.
    pub start: Option<u64>,
    /// Whether each round's shards are played while the round before is fitted, and so by a network
    /// that is one round older.
    #[serde(default)]
    pub overlap: bool,
}

pub const fn usual_batch() -> usize {
    32
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    pub round: usize,
    pub opponent: Opponent,
    pub loss: f64,
    /// The matches of its network. The first is played only until it is won.
    pub against_greedy: Option<Score>,
    pub against_leaves: Score,
}

#[derive(Serialize, Deserialize)]
struct History {
    version: u32,
    recipe: Recipe,
    rounds: Vec<Round>,
}

pub struct Run {
    pub folder: PathBuf,
    history: History,
    _lock: File,
}

impl Run {
    /// The run that is to have so many `rounds`.
    pub fn open(folder: &Path, recipe: &Recipe, rounds: usize) -> Result<Self, FileError> {
        files::check_writable(folder)?;
        let lock = File::create(folder.join("lock"))
            .map_err(|error| FileError::new(folder.display(), error))?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(FileError::new(folder.display(), "another run is using it"));
        }
        let path = folder.join("run.json");
        let advise = |error: FileError| error.and("choose another --out for a new run");
        let history: History = if path.exists() {
            files::parse_json(&files::read_text(&path, Limit::Collection)?, VERSION)
                .map_err(|fault| advise(FileError::of(path.display(), fault)))?
        } else {
            History { version: VERSION, recipe: recipe.clone(), rounds: Vec::new() }
        };
        files::check_same(&history.recipe, recipe).map_err(|problem| {
            advise(FileError::new(path.display(), format!("it is of a run {problem}")))
        })?;
        if history.version < VERSION && rounds > history.rounds.len() {
            let problem = "its networks still load, but their inputs are no longer trained";
            return Err(advise(FileError::new(path.display(), problem)));
        }
        Ok(Self { folder: folder.into(), history, _lock: lock })
    }

    pub fn rounds(&self) -> &[Round] {
        &self.history.rounds
    }

    /// The round whose network plays a round's shards. Round 0 has the one to start from, or none.
    pub fn teacher(&self, round: usize) -> usize {
        round.saturating_sub(1 + usize::from(self.history.recipe.overlap))
    }

    /// The greedy player, until a match shows that the network beats it.
    pub fn opponent(&self, round: usize) -> Opponent {
        let is_won = |round: &Round| round.against_greedy.is_some_and(|score| score.is_win());
        let has_won = self.rounds()[..self.teacher(round)].iter().any(is_won);
        if has_won || self.history.recipe.start.is_some() {
            Opponent::Itself
        } else {
            Opponent::Greedy
        }
    }

    pub fn shard(&self, number: usize) -> PathBuf {
        self.folder.join(format!("shards/{number:05}.shard"))
    }

    /// The network as it was after a round.
    pub fn net(&self, round: usize) -> PathBuf {
        self.folder.join(format!("round-{round}.net"))
    }

    /// The same, unless the round is 0 and the run starts from nothing.
    pub fn net_if_any(&self, round: usize) -> Option<PathBuf> {
        (round > 0 || self.history.recipe.start.is_some()).then(|| self.net(round))
    }

    pub fn plot(&self) -> PathBuf {
        self.folder.join("progress.html")
    }

    /// Saves the history with any new round, and plots it against the rounds that are planned.
    pub fn save(&mut self, round: Option<Round>, planned: usize) -> Result<(), FileError> {
        self.history.rounds.extend(round);
        let history =
            |out: &mut dyn std::io::Write| Ok(serde_json::to_writer_pretty(out, &self.history)?);
        files::write_atomically(&self.folder.join("run.json"), history)?;
        let Recipe { shards, buffer, .. } = self.history.recipe;
        for number in 0..(self.rounds().len() * shards).saturating_sub(buffer) {
            let _ = fs::remove_file(self.shard(number));
        }
        files::save(&self.plot(), plot::page(self.rounds(), planned))
    }
}
