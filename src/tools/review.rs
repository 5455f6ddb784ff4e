//! Grades the turns of a recorded game.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::Study;
use super::findings::{Finding, Findings};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{Family, Go, Record, View};
use crate::search::Stop;

/// The time for a turn and for a whole game, when no limit is given.
const TURN_TIME: Duration = Duration::from_secs(1);
const GAME_TIME: Duration = Duration::from_secs(22);
/// A move is a mistake if it gives up this much of the chance of winning, or this much equity
/// without gaining any chance. Less is within the noise of a short search.
const LEAST_CHANCE: f64 = 0.02;
const LEAST_EQUITY: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Opening,
    Middle,
    PreEndgame,
    Endgame,
}

/// What the better move had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The play was challenged off.
    Phony,
    MissedBingo,
    /// One of the two moves plays no word.
    Exchange,
    Score,
    Leave,
    /// Neither points nor tiles explain it.
    Strategy,
}

/// A move beside the best one.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    pub played: Finding,
    pub best: Finding,
    /// From 1, among the moves that were reported.
    #[serde(skip)]
    pub rank: usize,
    pub chance_lost: f64,
    pub equity_lost: f64,
    pub mistake: Option<Kind>,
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

/// Searches the engine's position, and compares a move in standard form with the best.
pub fn grade(
    engine: &mut Engine,
    action: &str,
    go: &Go,
    stop: &Stop,
) -> Result<Option<Grade>, Error> {
    let (go, mut findings) = (
        Go { also_search_moves: vec![action.into()], is_grading: true, ..go.clone() },
        Findings::default(),
    );
    engine.go(&go, stop, |info| findings.add(info))?;
    let Some(rank) = findings.moves.iter().position(|finding| finding.action == action) else {
        return Ok(None);
    };
    let (played, best) = (findings.moves[rank].clone(), findings.moves[0].clone());
    let chance_lost =
        best.chance.zip(played.chance).map_or(0.0, |(best, played)| (best - played).max(0.0));
    let equity_lost = (best.equity - played.equity).max(0.0);
    let is_mistake = chance_lost >= LEAST_CHANCE || equity_lost >= LEAST_EQUITY;
    let mistake = is_mistake
        .then(|| kind_of(engine, [&played.action, &best.action], equity_lost))
        .transpose()?;
    Ok(Some(Grade { played, best, rank: rank + 1, chance_lost, equity_lost, mistake }))
}

fn kind_of(engine: &mut Engine, moves: [&String; 2], equity_lost: f64) -> Result<Kind, Error> {
    let situation = engine.situation()?;
    let [played, best] = moves.map(|action| situation.score(action).unwrap_or_default());
    let [kept, best_kept] =
        moves.map(|action| situation.leave(action).map_or(0.0, |leave| leave.1));
    let (points, tiles) = (f64::from(best.score - played.score), best_kept - kept);
    Ok(match () {
        () if best.bonus > played.bonus => Kind::MissedBingo,
        () if best.words.is_empty() != played.words.is_empty() => Kind::Exchange,
        () if points + tiles < equity_lost / 2.0 || points.max(tiles) <= 0.0 => Kind::Strategy,
        () if points >= tiles => Kind::Score,
        () => Kind::Leave,
    })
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
    let (before, action, withdrawn) =
        (engine.situation()?.view(), event.action().unwrap_or_default(), record.is_withdrawn(at));
    view.mark_changes(&before);
    let graded = match () {
        () if engine.standing()?.is_over => Err("the game was over".into()),
        () if before.racks[event.player].len() < before.held[event.player] => {
            Err("the rack is not fully known".into())
        }
        () => match grade(
            engine,
            if withdrawn { "pass" } else { action },
            &Go { lines: Some(1), ..go.clone() },
            stop,
        ) {
            Ok(grade) => grade.ok_or("the search was too short".into()),
            Err(error) => Err(error.to_string()),
        },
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
    let (rack, ungraded) = (event.own_rack().into(), graded.as_ref().err().cloned());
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
    (go, stop): (&Go, &Stop),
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
    let (scores, lexicon) =
        (engine.standing()?.scores, engine.situation()?.lexicon().name().into());
    study.show(engine, shown)?;
    Ok(Review { record, lexicon, scores, turns })
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Losses {
    pub mistakes: usize,
    pub chance_lost: f64,
    pub equity_lost: f64,
}

/// One player's mistakes over any number of games.
#[derive(Default, Serialize)]
pub struct Totals {
    pub graded: usize,
    pub ungraded: usize,
    pub all: Losses,
    pub by_kind: BTreeMap<Kind, Losses>,
    pub by_stage: BTreeMap<Stage, Losses>,
}

impl Totals {
    pub fn of<'t>(turns: impl Iterator<Item = &'t Turn>) -> Self {
        let mut totals = Self::default();
        for turn in turns {
            *if turn.grade.is_some() { &mut totals.graded } else { &mut totals.ungraded } += 1;
            let Some(Grade { mistake: Some(kind), chance_lost, equity_lost, .. }) = turn.grade
            else {
                continue;
            };
            for losses in [
                &mut totals.all,
                totals.by_kind.entry(kind).or_default(),
                totals.by_stage.entry(turn.stage).or_default(),
            ] {
                losses.mistakes += 1;
                losses.chance_lost += chance_lost;
                losses.equity_lost += equity_lost;
            }
        }
        totals
    }
}
