//! Self-play as bytes, which `cazique/learning.py` gives their shapes.

use bytemuck::cast_slice;
use cazique::{Experience, Policy, SelfPlayOptions, Setting};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::engine::Engine;
use crate::errors::Outcome;
use crate::values::Search;
use crate::waiting::interruptibly;

fn fields<'py>(py: Python<'py>, batch: &Experience) -> PyResult<Bound<'py, PyDict>> {
    let (fields, candidates) = (PyDict::new(py), &batch.candidates);
    for (name, bytes) in [
        ("game", cast_slice(&batch.games)),
        ("mover", &batch.movers[..]),
        ("board", cast_slice(&batch.boards)),
        ("rack", &batch.racks),
        ("leave", &batch.leaves),
        ("unseen", cast_slice(&batch.unseen)),
        ("bag", cast_slice(&batch.bags)),
        ("scores", cast_slice(&batch.scores)),
        ("move", cast_slice(&batch.move_numbers)),
        ("score", cast_slice(&batch.move_scores)),
        ("final_scores", cast_slice(&batch.final_scores)),
        ("count", cast_slice(&candidates.counts)),
        ("choice", cast_slice(&candidates.choices)),
        ("each_move", cast_slice(&candidates.move_numbers)),
        ("each_score", cast_slice(&candidates.scores)),
        ("each_leave", &candidates.leaves),
        ("equity", cast_slice(&candidates.equities)),
        ("value", cast_slice(&candidates.values)),
        ("chance", cast_slice(&candidates.chances)),
    ] {
        fields.set_item(name, PyByteArray::new(py, bytes))?;
    }
    fields.set_item("moves", Vec::from_iter(batch.moves.iter().map(ToString::to_string)))?;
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
                let places =
                    Python::attach(|py| policy.call1(py, (fields(py, turns)?,))?.extract(py));
                // No move is chosen then, which ends the games.
                Ok(places.map_err(|error: PyErr| raised = Some(error)).unwrap_or_default())
            }
        });
        let policy = choose.as_mut().map(|choose| choose as &mut Policy);
        engine.self_play_with(games, SelfPlayOptions { candidates, search, policy }, stop)
    })?;
    raised.map_or(Ok(()), Err)?;
    Ok(fields(py, &batch?)?)
}
