//! A game, with its variations.

use cazique::{ChallengeRule, EventKind};
use pyo3::prelude::*;

use crate::errors::{Outcome, warn};
use crate::position::Position;
use crate::values::{self, seat};

#[pyclass(module = "cazique._native")]
pub struct Game(pub cazique::Game);

/// The fields of `cazique.data.Event`.
type Event<'py> =
    (usize, &'static str, Option<Bound<'py, PyAny>>, String, i32, i32, i32, Vec<String>);

impl Game {
    pub fn of(py: Python, game: cazique::Game) -> Outcome<Self> {
        let mut game = Self(game);
        game.edit(py, |_| Ok(())).map(|()| game)
    }

    /// Makes a change, and passes on the remarks that it brings.
    pub fn edit<T>(
        &mut self,
        py: Python,
        change: impl FnOnce(&mut cazique::Game) -> Result<T, cazique::Error>,
    ) -> Outcome<T> {
        let result = change(&mut self.0)?;
        warn(py, self.0.take_remarks())?;
        Ok(result)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(position: &Position) -> Self {
        Self(cazique::Game::new(position.0.clone()))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn position(&self) -> Position {
        Position(self.0.position().clone())
    }

    fn positions(&self) -> Vec<Position> {
        self.0.positions().map(Position).collect()
    }

    /// As JSON, with the squares of the last move marked.
    fn view(&self) -> PyResult<String> {
        values::json(&self.0.view())
    }

    fn to_gcg(&self) -> Outcome<String> {
        Ok(self.0.to_gcg()?)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn players(&self) -> Vec<&str> {
        self.0.players().iter().map(cazique::Player::called).collect()
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Event<'py>>> {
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
            ))
        };
        self.0.events().map(fields).collect()
    }

    fn variations(&self) -> Vec<(usize, usize, Vec<String>)> {
        let fields = |line: cazique::Variation| {
            (line.number, line.turn, line.moves.iter().map(ToString::to_string).collect())
        };
        self.0.variations().into_iter().map(fields).collect()
    }

    fn variation(&self) -> usize {
        self.0.variation_in_view()
    }

    fn turn(&self) -> usize {
        self.0.turn()
    }

    fn turns(&self) -> usize {
        self.0.turns()
    }

    fn go_to(&mut self, turn: usize) -> Outcome<()> {
        Ok(self.0.go_to(turn)?)
    }

    /// The main line is number 0.
    fn go_to_variation(&mut self, number: usize) -> Outcome<()> {
        if number == 0 {
            self.0.go_to_main_line();
            self.0.go_to_end();
            return Ok(());
        }
        Ok(self.0.go_to_variation(number)?)
    }

    fn promote_variation(&mut self, py: Python) -> Outcome<()> {
        self.edit(py, cazique::Game::promote_variation)
    }

    fn delete_variation(&mut self, py: Python) -> Outcome<()> {
        self.edit(py, cazique::Game::delete_variation)
    }

    fn play(&mut self, py: Python, action: &str) -> Outcome<i32> {
        self.edit(py, |game| game.play(action))
    }

    fn enter(&mut self, py: Python, action: &str) -> Outcome<()> {
        self.edit(py, |game| game.enter(action))
    }

    fn challenge(&mut self, py: Python, rule: &str) -> Outcome<bool> {
        let rule: ChallengeRule = serde_json::from_value(rule.into())
            .map_err(|error| pyo3::exceptions::PyValueError::new_err(error.to_string()))?;
        self.edit(py, |game| game.challenge(rule))
    }

    fn undo(&mut self, py: Python) -> Outcome<()> {
        self.edit(py, cazique::Game::undo)
    }

    fn resign(&mut self, py: Python) -> Outcome<()> {
        self.edit(py, cazique::Game::resign)
    }

    fn correct(&mut self, py: Python, turn: usize, action: &str) -> Outcome<()> {
        self.edit(py, |game| game.correct(turn, action))
    }

    fn insert_turn(&mut self, py: Python, turn: usize, action: &str) -> Outcome<()> {
        self.edit(py, |game| game.insert_turn(turn, action))
    }

    fn remove_turn(&mut self, py: Python, turn: usize) -> Outcome<()> {
        self.edit(py, |game| game.remove_turn(turn))
    }

    fn set_rack(&mut self, py: Python, rack: &str) -> Outcome<()> {
        self.edit(py, |game| game.set_rack(rack))
    }

    fn set_rack_of(&mut self, py: Python, turn: usize, rack: &str) -> Outcome<()> {
        self.edit(py, |game| game.set_rack_of(turn, rack))
    }

    fn set_score(&mut self, py: Python, turn: usize, score: Option<i32>) -> Outcome<()> {
        self.edit(py, |game| game.set_score(turn, score))
    }

    fn set_name(&mut self, py: Python, index: usize, name: &str) -> Outcome<()> {
        let seat = seat(self.0.position(), index)?;
        self.edit(py, |game| game.set_name(seat, name))
    }

    fn set_layout(&mut self, py: Python, layout: &str) -> Outcome<()> {
        self.edit(py, |game| game.set_layout(layout))
    }

    fn add_note(&mut self, py: Python, text: &str) -> Outcome<()> {
        self.edit(py, |game| game.add_note(text))
    }
}
