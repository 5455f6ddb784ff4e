//! Grades the turns of a recorded game.

mod grade;
mod totals;

use std::time::Duration;

use serde::Serialize;

pub use grade::{Grade, Kind, grade};
pub use totals::{Losses, Totals};

use crate::common::{Family, Limits, Move, Seat, Tiles, View};
use crate::engine::{Engine, Go};
use crate::error::Error;
use crate::games::{EventKind, Position};
use crate::record::{Event, Game};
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
    fn of(turn: usize, game: &Game, before: &View) -> Self {
        match before.bag {
            _ if turn < 4 && game.origin().start.is_none() => Self::Opening,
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
    pub player: Seat,
    pub rack: Tiles,
    #[serde(rename = "move")]
    pub action: Move,
    pub score: i32,
    pub withdrawn: bool,
    pub stage: Stage,
    pub grade: Option<Grade>,
    /// Why there is no grade.
    pub ungraded: Option<Ungraded>,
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
            .map(|chance| if self.player == Seat::FIRST { chance } else { 1.0 - chance })
    }
}

/// Why a turn has no grade.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Ungraded {
    #[error("the game was over")]
    GameOver,
    #[error("the rack is not fully known")]
    PartialRack,
    #[error("the search was too short")]
    TooShort,
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Serialize for Ungraded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub struct Review {
    /// With the end of the reviewed line in view.
    pub game: Game,
    pub turns: Vec<Turn>,
}

impl Review {
    pub fn lexicon(&self) -> &str {
        self.game.position().lexicon().name()
    }

    /// Each player with their final score.
    pub fn result(&self) -> impl Iterator<Item = (&crate::record::Player, i32)> {
        self.game.players().iter().zip(self.game.position().scores())
    }
}

/// How many turns of the line in view were taken by the seats that are `wanted`.
pub fn count_turns(game: &Game, wanted: impl Fn(Seat) -> bool) -> usize {
    game.events().filter(|event| event.action().is_some() && wanted(event.seat())).count()
}

/// Grades one turn of the line in view, if it has that turn.
pub fn review_turn(
    engine: &mut Engine,
    game: &Game,
    turn: usize,
    go: &Go,
    stop: &Stop,
) -> Option<Turn> {
    review_turns(engine, game, |number, _| number == turn, go, stop, || {}).pop()
}

/// Grades the turns of the seats that are `wanted` until it is stopped, and calls `graded` after each.
pub fn review(
    engine: &mut Engine,
    mut game: Game,
    wanted: impl Fn(Seat) -> bool,
    go: &Go,
    stop: &Stop,
    graded: impl Fn(),
) -> Review {
    let time = TURN_TIME.min(GAME_TIME / count_turns(&game, &wanted).max(1) as u32);
    let usual = Go { movetime: Some(time), ..Go::default() };
    let go = if *go == Go::default() { &usual } else { go };
    let turns = review_turns(engine, &game, |_, seat| wanted(seat), go, stop, graded);
    game.go_to_end();
    Review { game, turns }
}

fn review_turns(
    engine: &mut Engine,
    game: &Game,
    wanted: impl Fn(usize, Seat) -> bool,
    go: &Go,
    stop: &Stop,
    graded: impl Fn(),
) -> Vec<Turn> {
    let mut positions = game.positions().peekable();
    let events: Vec<&Event> = game.events().collect();
    let by_turn = events.chunk_by(|_, next| next.action().is_none());
    let moves = by_turn.filter_map(|events| Some((events[0], events[0].action()?, events)));
    let mut turns = Vec::new();
    for (turn, (event, action, events)) in (1..).zip(moves) {
        let (Some(position), Some(next)) = (positions.next(), positions.peek()) else { break };
        if !wanted(turn, event.seat()) {
            continue;
        }
        let (before, mut view) = (position.view(), next.view());
        view.mark_changes(&before);
        let withdrawn = events.iter().any(|event| *event.kind() == EventKind::Withdrawn);
        let grade = grade_move(engine, &position, (!withdrawn).then_some(action), go, stop);
        turns.push(Turn {
            turn,
            player: event.seat(),
            rack: event.rack().clone(),
            action: action.clone(),
            score: event.score(),
            withdrawn,
            stage: Stage::of(turn - 1, game, &before),
            ungraded: grade.as_ref().err().cloned(),
            grade: grade.ok(),
            view,
        });
        graded();
        if stop.is_stopped() {
            break;
        }
    }
    turns
}

/// Grades a move. With none, it was a play that was challenged off, which is as bad as a pass.
fn grade_move(
    engine: &mut Engine,
    position: &Position,
    action: Option<&Move>,
    go: &Go,
    stop: &Stop,
) -> Result<Grade, Ungraded> {
    let (view, mover) = (position.view(), position.mover().index());
    if position.is_over() {
        return Err(Ungraded::GameOver);
    }
    if view.racks[mover].len() < view.held[mover] {
        return Err(Ungraded::PartialRack);
    }
    let limits = Limits { lines: Some(1), ..go.limits(position)? };
    let grade = grade(engine, position, action.unwrap_or(&Move::Pass), &limits, stop)?;
    let grade = grade.ok_or(Ungraded::TooShort)?;
    Ok(Grade { mistake: action.is_none().then_some(Kind::Phony).or(grade.mistake), ..grade })
}
