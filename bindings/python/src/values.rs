//! Plain values on their way to the classes of `cazique/data.py`, and limits on their way in.

use std::time::Duration;

use cazique::{Analysis, Candidate, Direction, Limits, Mode, Move, Position, Seat, Tiles};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::errors::{Outcome, refusal};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// One of the classes of `cazique.data`, which is looked up once.
macro_rules! class {
    ($py:expr, $name:literal) => {{
        use pyo3::{sync::PyOnceLock, types::PyType};
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import($py, "cazique.data", $name)
    }};
}
pub(crate) use class;

type MoveFields = (String, &'static str, Option<String>, Option<(usize, usize)>);

fn fields_of(action: &Move) -> MoveFields {
    let (kind, start) = match action {
        Move::Play { start, direction: Direction::Across, .. } => ("across", Some(*start)),
        Move::Play { start, .. } => ("down", Some(*start)),
        Move::Exchange(_) | Move::HiddenExchange(_) => ("exchange", None),
        Move::Claim { .. } | Move::Spell(_) => ("word", None),
        Move::DrawVowel | Move::DrawConsonant => ("draw", None),
        _ => ("pass", None),
    };
    let start = start.map(|square| (square.row, square.column));
    (action.to_string(), kind, action.word().map(Tiles::to_string), start)
}

pub fn of_move<'py>(py: Python<'py>, action: &Move) -> Object<'py> {
    class!(py, "Move")?.call1(fields_of(action))
}

pub fn of_candidate<'py>(py: Python<'py>, found: &Candidate) -> Object<'py> {
    let (notation, kind, word, start) = fields_of(&found.action);
    let (score, leave) = (found.score, found.leave.to_string());
    let fields = (notation, kind, word, start, score, leave, found.equity);
    let candidate = class!(py, "Candidate")?.call1(fields)?;
    if found.chance.is_some() || found.spread.is_some() || !found.line.is_empty() {
        let line = found.line.iter().map(|action| of_move(py, action));
        let texts = |draws: &[Tiles]| Vec::from_iter(draws.iter().map(Tiles::to_string));
        let draws = found.draws.as_ref().map(|draws| {
            class!(py, "Draws")?.call1((
                texts(&draws.wins),
                texts(&draws.ties),
                texts(&draws.losses),
            ))
        });
        candidate.setattr("chance", found.chance)?;
        candidate.setattr("chance_error", found.chance_error)?;
        candidate.setattr("equity_error", found.equity_error)?;
        candidate.setattr("spread", found.spread)?;
        candidate.setattr("worlds", found.worlds)?;
        candidate.setattr("line", line.collect::<PyResult<Vec<_>>>()?)?;
        candidate.setattr("draws", draws.transpose()?)?;
    }
    Ok(candidate)
}

pub fn of_candidates<'py>(
    py: Python<'py>,
    found: &[Candidate],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    found.iter().map(|candidate| of_candidate(py, candidate)).collect()
}

/// The move that a search chose, with its figures. A weak level may choose one that has none.
pub fn of_best<'py>(
    py: Python<'py>,
    analysis: &Analysis,
    position: &Position,
) -> Outcome<Option<Bound<'py, PyAny>>> {
    let Some(best) = &analysis.best else { return Ok(None) };
    if let Some(found) = analysis.candidate(best) {
        return Ok(Some(of_candidate(py, found)?));
    }
    let (notation, kind, word, start) = fields_of(best);
    let (score, (leave, worth)) =
        (position.check(best)?.score, position.leave(best).unwrap_or_default());
    let fields = (notation, kind, word, start, score, leave.to_string(), f64::from(score) + worth);
    Ok(Some(class!(py, "Candidate")?.call1(fields)?))
}

pub fn of_analysis<'py>(
    py: Python<'py>,
    analysis: &Analysis,
    position: &Position,
) -> Outcome<Bound<'py, PyAny>> {
    let inferred = analysis.inferred.iter().map(|kept| (kept.leave.to_string(), kept.chance));
    let doubtful = |found: &cazique::DoubtfulMove| {
        let (notation, kind, word, start) = fields_of(&found.action);
        let (words, leave) = (&found.words, found.leave.to_string());
        let fields = (notation, kind, word, start, words, found.score, leave, found.gain);
        class!(py, "DoubtfulMove")?.call1(fields)
    };
    let (depth, nodes, seconds) =
        analysis.progress.map_or((0, 0, 0.0), |at| (at.depth, at.nodes, at.time.as_secs_f64()));
    Ok(class!(py, "Analysis")?.call1((
        of_best(py, analysis, position)?,
        of_candidates(py, &analysis.candidates)?,
        Vec::from_iter(inferred),
        analysis.mode.to_string(),
        analysis.is_proven,
        depth,
        nodes,
        seconds,
        &analysis.remarks,
        analysis.worth_a_try.iter().map(doubtful).collect::<PyResult<Vec<_>>>()?,
        Searched(analysis.clone(), position.to_string()),
    ))?)
}

pub fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyValueError::new_err(error.to_string()))
}

pub fn seat(position: &Position, index: usize) -> PyResult<Seat> {
    let refusal = || PyIndexError::new_err(format!("this game has no seat {index}"));
    position.seats().nth(index).ok_or_else(refusal)
}

/// A search that can be continued. Its work is no part of a pickle.
#[pyclass(frozen, module = "cazique._native")]
pub struct Searched(Analysis, String);

#[pymethods]
impl Searched {
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>) {
        (py.None().bind(py).get_type(), PyTuple::empty(py))
    }
}

/// `cazique.engine.Search`.
#[derive(FromPyObject)]
pub struct Search {
    seconds: Option<f64>,
    iterations: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    threads: Option<usize>,
    lines: Option<usize>,
    mode: String,
    first_win: bool,
    only: Vec<String>,
    also: Vec<String>,
    clock: Option<f64>,
    increment: Option<f64>,
    after: Option<Py<Searched>>,
}

impl Search {
    pub fn limits(&self, position: &Position) -> Outcome<Limits> {
        let modes = [Mode::Auto, Mode::Gen, Mode::Sim, Mode::Endgame, Mode::Peg, Mode::Infer];
        let mode =
            modes.into_iter().find(|mode| mode.to_string() == self.mode).ok_or_else(|| {
                let known = modes.map(|mode| mode.to_string()).join(", ");
                PyValueError::new_err(format!("mode is {:?}, not one of {known}", self.mode))
            })?;
        let time = |seconds| {
            let no_time = |_| PyValueError::new_err(format!("{seconds} is no time in seconds"));
            Duration::try_from_secs_f64(seconds).map_err(no_time)
        };
        let moves = |texts: &[String]| {
            texts.iter().map(|text| position.parse_move(text)).collect::<Result<_, _>>()
        };
        let mut limits = Limits::mode(mode);
        limits.movetime = self.seconds.map(time).transpose()?;
        limits.clock.time = self.clock.map(|left| time(left.max(0.0))).transpose()?;
        limits.clock.increment = self.increment.map(time).transpose()?;
        (limits.iterations, limits.nodes, limits.depth) = (self.iterations, self.nodes, self.depth);
        (limits.threads, limits.lines, limits.first_win) =
            (self.threads, self.lines, self.first_win);
        (limits.search_moves, limits.also_search_moves) = (moves(&self.only)?, moves(&self.also)?);
        match self.after.as_ref().map(Py::get) {
            Some(Searched(earlier, of)) if *of == position.to_string() => {
                Ok(earlier.continued(limits))
            }
            Some(_) => Err(refusal("BadOption", "that analysis is of another position")),
            None => Ok(limits),
        }
    }
}
