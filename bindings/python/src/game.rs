//! A game, in a session of its own.

use cazique::{Attempt, Edit, EventKind, Session};
use pyo3::prelude::*;

use crate::errors::{Outcome, refusal, warn};
use crate::position::Position;
use crate::values::{self, Search};
use crate::view::of_view;
use crate::waiting::interruptibly;

#[pyclass(module = "cazique._native")]
pub struct Game(pub Session);

/// The fields of `cazique.data.Event`.
type Event<'py> = (
    usize,
    &'static str,
    Option<Bound<'py, PyAny>>,
    String,
    i32,
    i32,
    i32,
    Vec<String>,
    Option<String>,
);

impl Game {
    pub fn of(py: Python, engine: cazique::Engine, game: cazique::Game) -> Outcome<Self> {
        let mut own = Self(Session::new(engine));
        own.0.open(game);
        own.with(py, |_| Ok(())).map(|()| own)
    }

    /// Does some work, and passes on the remarks that it brings.
    pub fn with<T>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut Session) -> Result<T, cazique::Error>,
    ) -> Outcome<T> {
        let result = work(&mut self.0)?;
        warn(py, self.0.take_remarks())?;
        Ok(result)
    }
}

#[pymethods]
impl Game {
    /// Takes a `cazique::Edit` as JSON.
    fn edit(&mut self, py: Python, edit: &str) -> Outcome<()> {
        let edit = serde_json::from_str(edit).map_err(|fault| refusal("Error", fault))?;
        self.with(py, |session| session.edit(edit))
    }

    /// Makes a move only if it is legal, and returns its score.
    fn play(&mut self, py: Python, action: &str) -> Outcome<i32> {
        self.with(py, |session| {
            let position = session.position()?;
            let action = position.parse_move(action)?;
            let score = position.check(&action)?.score;
            let attempt = Attempt::Read(action);
            session.edit(Edit::Play { attempt, score: None, total: None }).map(|()| score)
        })
    }

    fn write(&mut self, py: Python, path: std::path::PathBuf) -> Outcome<()> {
        self.with(py, |session| session.write(&path))
    }

    fn copy(&mut self, py: Python) -> Outcome<Self> {
        Self::of(py, self.0.engine.sibling(), self.0.game()?.clone())
    }

    fn snapshot(&mut self) -> Outcome<String> {
        Ok(self.0.snapshot()?)
    }

    fn position(&mut self) -> Outcome<Position> {
        Ok(Position(self.0.position()?.clone()))
    }

    fn positions(&mut self) -> Outcome<Vec<Position>> {
        Ok(self.0.game()?.positions().map(Position).collect())
    }

    /// The squares of the last move are marked.
    fn view<'py>(&mut self, py: Python<'py>) -> Outcome<Bound<'py, PyAny>> {
        Ok(of_view(py, &self.0.game()?.view())?)
    }

    #[pyo3(name = "to_gcg")]
    fn gcg(&mut self) -> Outcome<String> {
        Ok(self.0.game()?.to_gcg()?)
    }

    #[pyo3(name = "to_json")]
    fn json(&mut self) -> Outcome<String> {
        Ok(self.0.game()?.to_json())
    }

    fn players(&mut self) -> Outcome<Vec<String>> {
        Ok(self.0.game()?.players().iter().map(|player| player.called().into()).collect())
    }

    fn events<'py>(&mut self, py: Python<'py>) -> Outcome<Vec<Event<'py>>> {
        let fields = |event: &cazique::Event| {
            let kind = match event.kind() {
                EventKind::Move(_) => "move",
                EventKind::LostTurn => "lost_turn",
                EventKind::Withdrawn => "withdrawn",
                EventKind::ChallengeBonus(_) => "bonus",
                EventKind::TilesGained(_) | EventKind::TilesLost(_) => "leftover",
                EventKind::TimePenalty(_) => "penalty",
                _ => "resigned",
            };
            Ok((
                event.seat().index(),
                kind,
                event.action().map(|action| values::of_move(py, action)).transpose()?,
                event.rack().to_string(),
                event.score(),
                event.computed_score(),
                event.total(),
                event.notes().map(String::from).collect(),
                event.waiting().map(String::from),
            ))
        };
        self.0.game()?.events().map(fields).collect()
    }

    fn variations(&mut self) -> Outcome<Vec<(usize, usize, Vec<String>)>> {
        let fields = |line: cazique::Variation| {
            (line.number, line.turn, line.moves.iter().map(ToString::to_string).collect())
        };
        Ok(self.0.game()?.variations().into_iter().map(fields).collect())
    }

    /// The turn in view, and how many its line has.
    fn turns(&mut self) -> Outcome<(usize, usize)> {
        Ok(self.0.game().map(|game| (game.turn(), game.turns()))?)
    }

    /// As JSON. With no `risk`, it is a challenge that is weighed.
    fn weigh(
        &mut self,
        py: Python,
        risk: Option<&str>,
        rule: Option<&str>,
        search: Search,
    ) -> Outcome<String> {
        let position = self.0.position()?;
        let (risk, limits) =
            (risk.map(|text| position.parse_move(text)).transpose()?, search.limits(position)?);
        let rule =
            serde_json::from_value(rule.into()).map_err(|fault| refusal("BadOption", fault))?;
        let decision = interruptibly(py, |stop| self.0.weigh(risk.as_ref(), rule, &limits, stop))??;
        let mut fields = serde_json::json!(decision);
        fields["advice"] = decision.to_string().into();
        Ok(fields.to_string())
    }

    fn is_withdrawn(&mut self, turn: usize) -> Outcome<bool> {
        Ok(self.0.game()?.is_withdrawn(turn))
    }
}
