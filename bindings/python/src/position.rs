//! A position, which never changes: a move gives another.

use cazique::Seat;
use pyo3::prelude::*;

use crate::errors::Outcome;
use crate::lexicon::Lexicon;
use crate::values::{self, Object};
use crate::view::of_view;

#[pyclass(frozen, module = "cazique._native")]
pub struct Position(pub cazique::Position);

type WordScore = (String, Vec<(String, i32)>, i32, i32);

type Scoring = (i32, i32, Vec<WordScore>, Vec<String>);

#[pymethods]
impl Position {
    fn text(&self) -> String {
        self.0.to_string()
    }

    /// A record, unlike its text, names the rules, the words and the seat on turn.
    fn record(&self) -> String {
        cazique::Game::new(self.0.clone()).to_json()
    }

    fn placed_by(&self, action: &str) -> Outcome<Vec<(usize, usize, String, bool)>> {
        let tiles = self.0.placed_by(&self.0.parse_move(action)?).into_iter();
        Ok(tiles.map(|tile| (tile.row, tile.column, tile.label, tile.blank)).collect())
    }

    fn leave_value(&self, tiles: &str) -> Outcome<f64> {
        Ok(self.0.leave_value(tiles)?)
    }

    fn view<'py>(&self, py: Python<'py>) -> Object<'py> {
        of_view(py, &self.0.view())
    }

    fn lexicon(&self) -> Lexicon {
        Lexicon(self.0.clone().into())
    }

    fn mover(&self) -> usize {
        self.0.mover().index()
    }

    fn scores(&self) -> Vec<i32> {
        self.0.scores()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn winner(&self) -> Option<usize> {
        self.0.winner().map(Seat::index)
    }

    fn rack(&self) -> String {
        self.0.rack(self.0.mover()).to_string()
    }

    fn with_rack(&self, rack: &str) -> Outcome<Self> {
        let mut position = self.0.clone();
        position.set_rack(rack)?;
        Ok(Self(position))
    }

    fn with_layout(&self, layout: &str) -> Outcome<Self> {
        let mut position = self.0.clone();
        position.set_layout(layout)?;
        Ok(Self(position))
    }

    fn after(&self, action: &str) -> Outcome<(Self, i32)> {
        let mut position = self.0.clone();
        let score = position.play(action)?;
        Ok((Self(position), score))
    }

    fn parse_move<'py>(&self, py: Python<'py>, text: &str) -> Outcome<Bound<'py, PyAny>> {
        Ok(values::of_move(py, &self.0.parse_move(text)?)?)
    }

    /// The score, the bonus, the words, and those of them that are doubtful.
    fn check(&self, action: &str) -> Outcome<Scoring> {
        let scoring = self.0.check(&self.0.parse_move(action)?)?;
        let words =
            scoring.words.into_iter().map(|one| (one.word, one.letters, one.factor, one.score));
        Ok((scoring.score, scoring.bonus, words.collect(), scoring.doubtful_words))
    }

    fn moves<'py>(&self, py: Python<'py>) -> Outcome<Vec<Bound<'py, PyAny>>> {
        Ok(values::of_candidates(py, &py.detach(|| self.0.moves())?)?)
    }
}
