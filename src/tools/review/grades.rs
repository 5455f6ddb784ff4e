//! The stored searches of one game, from which its review is made again at once.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::grader::{Grader, hash};
use crate::common::Tiles;
use crate::crossword::Playouts;
use crate::error::{Error, ErrorKind};
use crate::files::{self, Limit};
use crate::games::Position;
use crate::record::Game;
use crate::tools::explain::{Basis, Ranking, RatedMove, Rating};

const VERSION: u32 = 1;
/// The grades of so many engines or settings are kept for a game. Those used longest ago go first.
const MOST_GRADERS: usize = 4;
/// A game's file is named by so many of its first moves, so that it stays the same as the game goes on.
const NAMING_MOVES: usize = 4;

/// The searches that the reviews of one game have made. See [`Engine::review_with`](crate::Engine::review_with).
///
/// Each is used again only for the same position and move, and by the same engine with the same
/// options, data and limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grades {
    version: u32,
    /// The one used last comes first.
    sets: Vec<GradeSet>,
    #[serde(skip)]
    is_changed: bool,
}

/// What one grader found, by a hash of each turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GradeSet {
    #[serde(flatten)]
    pub grader: Grader,
    pub searches: BTreeMap<String, StoredSearch>,
    pub luck: BTreeMap<String, Option<f64>>,
}

/// A ranking with its moves as text, and for a mistake the playouts that explain it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSearch {
    moves: Vec<StoredMove>,
    ranked: usize,
    basis: Basis,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sequels: Vec<Playouts>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredMove {
    #[serde(rename = "move")]
    action: String,
    legal: bool,
    score: i32,
    leave: String,
    #[serde(flatten)]
    rating: Rating,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    line: Vec<String>,
}

impl StoredSearch {
    pub fn new(Ranking { moves, ranked, basis }: &Ranking, sequels: Vec<Playouts>) -> Self {
        // JSON brings a short number back exactly, so a stored review equals the one that was made.
        let short = |figure: f64| (figure * 1e6).round() / 1e6;
        let stored = |RatedMove { action, is_legal, score, leave, rating, line }: &RatedMove| {
            let rating = Rating {
                chance: rating.chance.map(short),
                equity: short(rating.equity),
                chance_error: rating.chance_error.map(short),
                equity_error: rating.equity_error.map(short),
                ..rating.clone()
            };
            let (action, leave) = (action.to_string(), leave.to_string());
            let line = line.iter().map(ToString::to_string).collect();
            StoredMove { action, legal: *is_legal, score: *score, leave, rating, line }
        };
        Self { moves: moves.iter().map(stored).collect(), ranked: *ranked, basis: *basis, sequels }
    }

    /// `None` if it is not about this game.
    pub fn ranking(&self, position: &Position) -> Option<Ranking> {
        let read = |text: &String| position.state().read_move(text).ok();
        let rated = |stored: &StoredMove| {
            let leave = &stored.leave;
            Some(RatedMove {
                action: read(&stored.action)?,
                is_legal: stored.legal,
                score: stored.score,
                leave: if leave.is_empty() {
                    Tiles::default()
                } else {
                    position.parse_rack(leave).ok()?
                },
                rating: stored.rating.clone(),
                line: stored.line.iter().map(read).collect::<Option<_>>()?,
            })
        };
        let moves = self.moves.iter().map(rated).collect::<Option<_>>()?;
        Some(Ranking { moves, ranked: self.ranked, basis: self.basis })
    }
}

impl Default for Grades {
    fn default() -> Self {
        Self { version: VERSION, sets: Vec::new(), is_changed: false }
    }
}

impl Grades {
    /// Reads the text of [`Grades::to_json`].
    pub fn from_json(text: &str) -> Result<Self, Error> {
        files::parse_json(text, VERSION).map_err(|fault| ErrorKind::BadOption.of(fault))
    }

    /// The grades as JSON, with the version of its format.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Those that are kept for a game in the user's cache folder. A file that is missing or damaged
    /// gives none, which only costs the time to make them again.
    pub fn load(game: &Game) -> Self {
        let text = path(game).and_then(|path| files::read_text(&path, Limit::Collection).ok());
        text.and_then(|text| Self::from_json(&text).ok()).unwrap_or_default()
    }

    /// Keeps them there, if a review has added any.
    pub fn save(&mut self, game: &Game) -> Result<(), Error> {
        if let Some(path) = path(game).filter(|_| self.is_changed) {
            files::save(&path, self.to_json())?;
            self.is_changed = false;
        }
        Ok(())
    }

    pub(super) fn of(&self, grader: &Grader) -> Option<&GradeSet> {
        self.sets.iter().find(|set| set.grader == *grader)
    }

    /// The limits of the latest grades that this engine has made.
    pub(super) fn latest_limits(&self, engine: &str) -> Option<&str> {
        let mut own = self.sets.iter().filter(|set| set.grader.engine == engine);
        own.find(|set| !set.searches.is_empty()).map(|set| &*set.grader.limits)
    }

    /// A grader's set, to be added to.
    pub(super) fn open(&mut self, grader: &Grader) -> &mut GradeSet {
        let old = self.sets.extract_if(.., |set| set.grader == *grader).next();
        let (searches, luck) = Default::default();
        self.sets.insert(0, old.unwrap_or(GradeSet { grader: grader.clone(), searches, luck }));
        self.sets.truncate(MOST_GRADERS);
        self.is_changed = true;
        &mut self.sets[0]
    }
}

fn path(game: &Game) -> Option<PathBuf> {
    let moves = game.moves().take(NAMING_MOVES);
    let name = hash(&(&game.header().start, moves.map(ToString::to_string).collect::<Vec<_>>()));
    Some(files::cache_folder()?.join("grades").join(name + ".json"))
}
