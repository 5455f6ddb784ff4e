//! The file of a comparison of choices: its positions, the opponent's moves, and the referee's values.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Entrant;
use super::player::Valued;
use crate::files::{self, FileError, Limit};

const VERSION: u32 = 2;

/// All that decides the positions and the opponent's moves.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub opponent: Entrant,
    pub seed: u64,
    pub bag: Option<usize>,
    #[serde(default)]
    pub whole_games: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    #[serde(default)]
    pub deal: usize,
    /// What follows `position` for a player.
    pub position: String,
    pub bag: usize,
    /// The tiles that the other side kept, which only the referee is told.
    #[serde(default)]
    pub kept: String,
    /// The opponent's move.
    #[serde(default)]
    pub choice: String,
    /// Each move that the referee has played out.
    pub moves: Vec<Valued>,
}

#[derive(Serialize, Deserialize)]
pub struct Reference {
    version: u32,
    terms: Terms,
    /// In the order of their deals.
    #[serde(rename = "positions")]
    pub turns: Vec<Turn>,
}

impl Reference {
    pub fn open(path: &Path, terms: Terms) -> Result<Self, FileError> {
        if !path.exists() {
            return Ok(Self { version: VERSION, terms, turns: Vec::new() });
        }
        let refuse = |problem: String| FileError::new(path.display(), problem);
        let mut saved: Self =
            files::parse_json(&files::read_text(path, Limit::Collection)?, VERSION)
                .map_err(|problem| refuse(format!("it is no reference of a match ({problem})")))?;
        files::check_same(&saved.terms, &terms).map_err(|problem| {
            refuse(format!("it is of a search {problem}")).and("name another")
        })?;
        // Version 1 has a position for each deal, and the opponent's own values, best first.
        for (deal, turn) in saved.turns.iter_mut().enumerate().filter(|_| saved.version == 1) {
            let best = std::mem::take(&mut turn.moves).into_iter().next();
            (turn.deal, turn.choice) = (deal, best.map(|best| best.action).unwrap_or_default());
        }
        match saved.turns.iter().position(|turn| turn.choice.is_empty()) {
            Some(index) => Err(refuse(format!("position {} has no moves", index + 1))),
            None => Ok(Self { version: VERSION, ..saved }),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_atomically(path, |out| Ok(serde_json::to_writer(out, self)?))
    }
}
