//! A duplicate game's scoresheet, and what its file has.

use serde::{Deserialize, Serialize};

/// The scoresheet of a duplicate game. It has nothing of the answers to the turn that is being played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DuplicateSheet {
    /// The turns that are finished.
    pub turns: Vec<DuplicateTurn>,
    /// The sum of their tops.
    pub tops: i32,
    /// Each player's result so far.
    pub players: Vec<DuplicatePlayer>,
    /// Whether the game has ended.
    pub over: bool,
}

/// A finished turn of a duplicate game, with tiles and moves as the protocol writes them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuplicateTurn {
    /// The rack that all played.
    pub rack: String,
    /// Whether the last leave went back in the bag.
    #[serde(default)]
    pub redrawn: bool,
    /// The highest-scoring play, which went on the board.
    pub top: String,
    /// Its points.
    pub score: i32,
    /// By player, what each answered, if anything.
    pub answers: Vec<Option<DuplicateAnswer>>,
}

/// What one player made of a rack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuplicateAnswer {
    /// A play, or a pass.
    #[serde(rename = "move")]
    pub action: String,
    /// Its points, or 0 if it is bad.
    pub score: i32,
    /// Whether it makes a word that is not in the list.
    #[serde(default)]
    pub bad: bool,
}

/// One player's result in a duplicate game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DuplicatePlayer {
    /// What the player is called.
    pub name: String,
    /// The points of the finished turns.
    pub total: i32,
    /// That total as a share of the tops, from 0 to 100. There is none until those have scored.
    pub percentage: Option<f64>,
    /// Whether the player has answered the turn that is being played.
    pub has_answered: bool,
}

/// The part of a record that only a duplicate game has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DuplicateFile {
    pub seed: u64,
    pub turns: Vec<DuplicateTurn>,
    /// The turn that is being played. Its rack is empty once the game is over.
    pub rack: String,
    pub redrawn: bool,
    pub answers: Vec<Option<DuplicateAnswer>>,
    /// The top that the arbiter has chosen for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<String>,
}

impl DuplicateFile {
    pub fn totals(&self, players: usize) -> Vec<i32> {
        let total = |player: usize| {
            let answers = self.turns.iter().filter_map(|turn| turn.answers.get(player)?.as_ref());
            answers.fold(0, |total: i32, answer| total.saturating_add(answer.score))
        };
        (0..players).map(total).collect()
    }

    /// Whether all its finished turns are in a `later` game too.
    pub fn is_within(&self, later: &Self) -> bool {
        self.seed == later.seed && later.turns.starts_with(&self.turns)
    }
}
