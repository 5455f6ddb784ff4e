//! Grades the turns of a recorded game.

mod grade;
mod totals;

use std::time::Duration;

use serde::Serialize;

pub use grade::{Grade, Kind, grade};
pub use totals::{Losses, Totals};

use super::Study;
use crate::common::View;
use crate::engine::Engine;
use crate::engine::Go;
use crate::error::Error;
use crate::games::{Event, Family, Record};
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

impl Stage {
    fn of(turn: usize, record: &Record, before: &View) -> Self {
        match before.bag {
            _ if turn < 4 && record.start.is_none() => Self::Opening,
            _ if before.family == Family::Letterpress => Self::Middle,
            0 => Self::Endgame,
            bag if bag <= 2 * before.rack_size => Self::PreEndgame,
            _ => Self::Middle,
        }
    }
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

/// Grades one move of a record, counted from 0. The engine is left at no position in particular.
pub fn review_turn(
    engine: &mut Engine,
    record: &Record,
    turn: usize,
    go: &Go,
    stop: &Stop,
) -> Result<Option<Turn>, Error> {
    Ok(review_turns(engine, record, |number, _| number == turn, go, stop, || {})?.pop())
}

/// Grades the turns of the seats that are `wanted` until it is stopped, and calls `graded` after each.
pub fn review(
    engine: &mut Engine,
    study: &mut Study,
    wanted: impl Fn(usize) -> bool,
    go: &Go,
    stop: &Stop,
    graded: impl Fn(),
) -> Result<Review, Error> {
    let (record, shown) = (study.record.clone(), study.turn());
    let count = record.count_moves(&wanted);
    let usual =
        Go { movetime: Some(TURN_TIME.min(GAME_TIME / count.max(1) as u32)), ..Go::default() };
    let go = if *go == Go::default() { &usual } else { go };
    let turns = review_turns(engine, &record, |_, event| wanted(event.player), go, stop, graded)?;
    study.show(engine, usize::MAX)?;
    let scores = engine.standing()?.scores;
    let lexicon = engine.situation()?.lexicon().name().into();
    study.show(engine, shown)?;
    Ok(Review { record, lexicon, scores, turns })
}

/// The record is replayed once for all its turns, so a long one costs no more for each.
fn review_turns(
    engine: &mut Engine,
    record: &Record,
    wanted: impl Fn(usize, &Event) -> bool,
    go: &Go,
    stop: &Stop,
    graded: impl Fn(),
) -> Result<Vec<Turn>, Error> {
    let mut situations = engine.replay(&mut record.clone())?.into_iter().peekable();
    let mut turns = Vec::new();
    for (number, (at, event)) in record.moves().enumerate() {
        let (Some(situation), Some(next)) = (situations.next(), situations.peek()) else { break };
        if !wanted(number, event) {
            continue;
        }
        let (before, mut view) = (situation.view(), next.view());
        view.mark_changes(&before);
        engine.take_up(situation);
        let withdrawn = record.is_withdrawn(at);
        let grade = grade_event(engine, event, withdrawn, &before, go, stop);
        turns.push(Turn {
            turn: number + 1,
            player: event.player,
            rack: event.own_rack().into(),
            action: event.action().unwrap_or_default().into(),
            score: event.score,
            withdrawn,
            stage: Stage::of(number, record, &before),
            ungraded: grade.as_ref().err().cloned(),
            grade: grade.ok(),
            view,
        });
        graded();
        if stop.is_stopped() {
            break;
        }
    }
    Ok(turns)
}

/// The grade of a move in the engine's position, or why it has none.
fn grade_event(
    engine: &mut Engine,
    event: &Event,
    withdrawn: bool,
    before: &View,
    go: &Go,
    stop: &Stop,
) -> Result<Grade, String> {
    if engine.standing().is_ok_and(|standing| standing.is_over) {
        return Err("the game was over".into());
    }
    if before.racks[event.player].len() < before.held[event.player] {
        return Err("the rack is not fully known".into());
    }
    let action = event.action().filter(|_| !withdrawn).unwrap_or("pass");
    let go = Go { lines: Some(1), ..go.clone() };
    let grade = grade(engine, action, &go, stop).map_err(|error| error.to_string())?;
    let grade = grade.ok_or("the search was too short")?;
    Ok(Grade { mistake: withdrawn.then_some(Kind::Phony).or(grade.mistake), ..grade })
}
