//! Self-play as bytes, which `cazique/learning.py` gives their shapes.

use bytemuck::{NoUninit, cast_slice};
use cazique::{Experience, Policy, SelfPlayOptions, Setting};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};

use crate::engine::Engine;
use crate::errors::Outcome;
use crate::values::Search;
use crate::waiting::interruptibly;

/// Takes the list, so that no more than one is held twice.
fn bytes<T: NoUninit>(py: Python<'_>, list: Vec<T>) -> Bound<'_, PyByteArray> {
    PyByteArray::new(py, cast_slice(&list))
}

fn fields(py: Python<'_>, batch: Experience) -> PyResult<Bound<'_, PyDict>> {
    let (fields, candidates) = (PyDict::new(py), batch.candidates);
    for (name, array) in [
        ("game", bytes(py, batch.games)),
        ("mover", bytes(py, batch.movers)),
        ("board", bytes(py, batch.boards)),
        ("rack", bytes(py, batch.racks)),
        ("leave", bytes(py, batch.leaves)),
        ("unseen", bytes(py, batch.unseen)),
        ("bag", bytes(py, batch.bags)),
        ("scores", bytes(py, batch.scores)),
        ("move", bytes(py, batch.move_numbers)),
        ("score", bytes(py, batch.move_scores)),
        ("final_scores", bytes(py, batch.final_scores)),
        ("count", bytes(py, candidates.counts)),
        ("choice", bytes(py, candidates.choices)),
        ("each_move", bytes(py, candidates.move_numbers)),
        ("each_score", bytes(py, candidates.scores)),
        ("each_leave", bytes(py, candidates.leaves)),
        ("equity", bytes(py, candidates.equities)),
        ("value", bytes(py, candidates.values)),
        ("chance", bytes(py, candidates.chances)),
    ] {
        fields.set_item(name, array)?;
    }
    fields
        .set_item("moves", PyList::new(py, batch.moves.into_iter().map(|one| one.to_string()))?)?;
    fields.set_item("tiles", &batch.tiles)?;
    let shape = (batch.rows, batch.columns, batch.seats, batch.rack_size, candidates.width);
    fields.set_item("shape", shape)?;
    Ok(fields)
}

/// `policy` takes the fields of some turns, and returns the place of a candidate for each.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of `cazique.selfplay`")]
pub fn self_play<'py>(
    py: Python<'py>,
    engine: &Engine,
    games: usize,
    seed: u64,
    threads: Option<usize>,
    candidates: usize,
    search: Option<Search>,
    policy: Option<Py<PyAny>>,
) -> Outcome<Bound<'py, PyDict>> {
    let mut engine = engine.seeded(Some(seed))?;
    threads.map_or(Ok(()), |threads| engine.set(Setting::Threads(threads)))?;
    let start = engine.start_position()?;
    let search = search.map(|search| search.limits(&start)).transpose()?;
    let mut raised = None;
    let batch = interruptibly(py, |stop| {
        let mut choose = policy.as_ref().map(|policy| {
            |turns: &Experience| {
                let places = Python::attach(|py| {
                    policy.call1(py, (fields(py, turns.clone())?,))?.extract(py)
                });
                // No move is chosen then, which ends the games.
                Ok(places.map_err(|error: PyErr| raised = Some(error)).unwrap_or_default())
            }
        });
        let policy = choose.as_mut().map(|choose| choose as &mut Policy);
        engine.self_play_with(games, SelfPlayOptions { candidates, search, policy }, stop)
    })?;
    raised.map_or(Ok(()), Err)?;
    Ok(fields(py, batch?)?)
}
