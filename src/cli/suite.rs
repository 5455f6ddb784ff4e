//! `cazique suite`.

use std::path::PathBuf;

use serde::Serialize;

use super::flags::{Limits, Shared};
use super::output::{Failure, Status, complain, pass_on_notes, print};
use super::{draw, input, progress};
use crate::engine::Engine;
use crate::error::Error;
use crate::search::share;
use crate::tools::suite::{self, Miss, Outcome};

#[derive(Serialize)]
struct Report {
    passed: usize,
    failed: usize,
    positions: Vec<Outcome>,
}

fn describe(Outcome { id, place, position, misses, .. }: &Outcome) -> String {
    let miss = |Miss { opcode, expected, found }: &Miss| {
        format!("\n  expected {opcode} {}, but found {found}", draw::plain(expected))
    };
    let name = id.as_ref().map(|id| format!(" {id}")).unwrap_or_default();
    format!(
        "{}\n  {}{}\n",
        draw::plain(&format!("FAILED{name} at {place}")),
        draw::plain(position),
        misses.iter().map(miss).collect::<String>()
    )
}

pub fn run(files: &[PathBuf], limits: &Limits, shared: &Shared) -> Result<Status, Failure> {
    let mut cases = Vec::new();
    for file in &input::position_files(files)? {
        cases.extend(suite::read(&input::read_text(file)?, &input::name(file))?);
    }
    let go = limits.go()?;
    let mut first = shared.engine()?;
    first.prepare()?;
    pass_on_notes(&mut first);
    // Each position gets one thread, and each thread an engine that shares the first one's word list.
    let mut engines: Vec<Engine> =
        (0..first.resources.options.threads.min(cases.len())).map(|_| first.sibling()).collect();
    engines.iter_mut().try_for_each(|engine| engine.set_option("Threads", "1"))?;
    let bar = progress::of(cases.len() as u64, "positions");
    let game = shared.game.as_deref().unwrap_or("scrabble");
    let outcomes: Vec<Result<Outcome, Error>> = first.pool.run(engines.len(), || {
        share(&mut engines, 0..cases.len(), |engine, number| {
            let outcome = cases[number].run(engine, game, &go);
            bar.inc(1);
            outcome
        })
    });
    bar.finish_and_clear();

    let mut status = Status::Passed;
    let positions: Vec<Outcome> = outcomes
        .into_iter()
        .filter_map(|outcome| outcome.map_err(|error| status = complain(&error)).ok())
        .collect();
    let passed = positions.iter().filter(|outcome| outcome.passed).count();
    let failures: String =
        positions.iter().filter(|outcome| !outcome.passed).map(describe).collect();
    let failed = cases.len() - passed;
    print(
        shared,
        &Report { passed, failed, positions },
        &format!("{failures}{passed} passed, {failed} failed"),
    )?;
    Ok(status.max(if failed > 0 { Status::Failed } else { Status::Passed }))
}
