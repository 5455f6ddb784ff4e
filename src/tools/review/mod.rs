//! Grades the turns of a recorded game.

mod grade;
mod totals;

use std::time::Duration;

use serde::Serialize;

pub use grade::{Grade, Kind, grade};
pub use totals::{Losses, Totals};

use super::Study;
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{Family, Go, Record, View};
use crate::search::Stop;

/// The time for a turn and for a whole game, when no limit is given.
const TURN_TIME: Duration = Duration::from_secs(1);
const GAME_TIME: Duration = Duration::from_secs(22);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Opening,
    Middle,
    PreEndgame,
    Endgame,
}

#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    /// From 1.
    pub turn: usize,
    pub player: usize,
    pub rack: String,
    #[serde(rename = "move")]
    pub action: String,
    pub score: i32,
    pub withdrawn: bool,
    pub stage: Stage,
    pub grade: Option<Grade>,
    /// Why there is no grade.
    pub ungraded: Option<String>,
    /// The board after the turn.
    #[serde(skip)]
    pub view: View,
}

impl Turn {
    /// The first player's chance of winning after this turn.
    pub fn chance(&self) -> Option<f64> {
        self.grade
            .as_ref()?
            .played
            .chance
            .map(|chance| if self.player == 0 { chance } else { 1.0 - chance })
    }
}

pub struct Review {
    pub record: Record,
    pub lexicon: String,
    pub scores: [i32; 2],
    pub turns: Vec<Turn>,
}

/// Grades one move of a record, counted from 0, and leaves the engine before it.
pub fn review_turn(
    engine: &mut Engine,
    record: &Record,
    turn: usize,
    go: &Go,
    stop: &Stop,
) -> Result<Option<Turn>, Error> {
    let Some((at, event)) = record.moves().nth(turn) else { return Ok(None) };
    engine.set_record(record, turn + 1)?;
    let mut view = engine.situation()?.view();
    engine.set_record(record, turn)?;
    let before = engine.situation()?.view();
    let action = event.action().unwrap_or_default();
    let withdrawn = record.is_withdrawn(at);
    view.mark_changes(&before);
    let graded = if engine.standing()?.is_over {
        Err("the game was over".into())
    } else if before.racks[event.player].len() < before.held[event.player] {
        Err("the rack is not fully known".into())
    } else {
        let go = Go { lines: Some(1), ..go.clone() };
        match grade(engine, if withdrawn { "pass" } else { action }, &go, stop) {
            Ok(grade) => grade.ok_or("the search was too short".into()),
            Err(error) => Err(error.to_string()),
        }
    };
    let graded = graded.map(|grade| Grade {
        mistake: if withdrawn { Some(Kind::Phony) } else { grade.mistake },
        ..grade
    });
    let stage = match before.bag {
        _ if turn < 4 && record.start.is_none() => Stage::Opening,
        _ if before.family == Family::Letterpress => Stage::Middle,
        0 => Stage::Endgame,
        bag if bag <= 2 * before.rack_size => Stage::PreEndgame,
        _ => Stage::Middle,
    };
    let rack = event.own_rack().into();
    let ungraded = graded.as_ref().err().cloned();
    Ok(Some(Turn {
        turn: turn + 1,
        player: event.player,
        rack,
        action: action.into(),
        score: event.score,
        withdrawn,
        stage,
        grade: graded.ok(),
        ungraded,
        view,
    }))
}

/// Grades the turns that are `wanted` until it is stopped, and calls `graded` after each.
pub fn review(
    engine: &mut Engine,
    study: &mut Study,
    wanted: impl Fn(usize) -> bool,
    go: &Go,
    stop: &Stop,
    graded: impl Fn(),
) -> Result<Review, Error> {
    let (record, shown) = (study.record.clone(), study.turn());
    let numbers: Vec<usize> = (0..)
        .zip(record.moves())
        .filter(|(_, (_, event))| wanted(event.player))
        .map(|(turn, _)| turn)
        .collect();
    let usual = Go {
        movetime: Some(TURN_TIME.min(GAME_TIME / numbers.len().max(1) as u32)),
        ..Go::default()
    };
    let mut turns = Vec::new();
    for turn in numbers.into_iter().take_while(|_| !stop.is_stopped()) {
        turns.extend(review_turn(
            engine,
            &record,
            turn,
            if *go == Go::default() { &usual } else { go },
            stop,
        )?);
        graded();
    }
    study.show(engine, usize::MAX)?;
    let scores = engine.standing()?.scores;
    let lexicon = engine.situation()?.lexicon().name().into();
    study.show(engine, shown)?;
    Ok(Review { record, lexicon, scores, turns })
}
