//! A game of duplicate. To the rest of the desk it is a game that starts at the turn being played.

use itertools::Itertools;
use serde::Serialize;

use super::moves::Drawn;
use super::shelf::Standing;
use crate::record::{Duplicate, DuplicatePlayer};

pub fn standing(game: &Duplicate) -> Standing {
    let sheet = game.sheet();
    let scores: Vec<_> = sheet.players.iter().map(|player| player.total).collect();
    let leaders = (0..scores.len()).max_set_by_key(|&player| scores[player]);
    let winner = leaders.into_iter().exactly_one().ok().filter(|_| sheet.over);
    let players = sheet.players.into_iter().map(|player| player.name).collect();
    Standing { players, scores, mover: game.waiting().unwrap_or(0), over: sheet.over, winner }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DuplicateSheet {
    turns: Vec<DuplicateTurn>,
    tops: i32,
    players: Vec<DuplicatePlayer>,
    /// The plays that the arbiter may still choose in place of the last top, which score the same.
    other_tops: Vec<Drawn>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DuplicateTurn {
    rack: String,
    top: Drawn,
    score: i32,
    /// By player.
    answers: Vec<Option<DuplicateAnswer>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DuplicateAnswer {
    #[serde(rename = "move")]
    action: Drawn,
    score: i32,
    bad: bool,
}

pub fn sheet(game: &Duplicate) -> DuplicateSheet {
    let (sheet, position) = (game.sheet(), game.position());
    let drawn = |text: &str| Some(Drawn::new(&position.state().read_move(text).ok()?, position));
    let turns = sheet.turns.iter().filter_map(|turn| {
        let answers = turn.answers.iter().map(|answer| {
            let own = answer.as_ref()?;
            Some(DuplicateAnswer { action: drawn(&own.action)?, score: own.score, bad: own.bad })
        });
        let (rack, answers) = (turn.rack.clone(), answers.collect());
        Some(DuplicateTurn { rack, top: drawn(&turn.top)?, score: turn.score, answers })
    });
    let last = sheet.turns.last().filter(|_| !sheet.players.iter().any(|own| own.has_answered));
    let tops = last.and_then(|_| game.tops(sheet.turns.len()).ok()).unwrap_or_default();
    let others = tops.iter().filter(|top| last.is_some_and(|last| last.top != top.to_string()));
    let other_tops = others.map(|top| Drawn::new(top, position)).collect();
    DuplicateSheet { turns: turns.collect(), tops: sheet.tops, players: sheet.players, other_tops }
}
