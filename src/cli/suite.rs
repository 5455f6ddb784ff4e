//! `cazique suite`.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::flags::{Limits, Shared};
use super::output::{Failure, Status, complain, prepared, print};
use super::{draw, input, progress};
use crate::tools::suite::{self, Miss, Outcome};

#[derive(Serialize)]
struct Report {
    passed: usize,
    failed: usize,
    positions: Vec<Outcome>,
}

fn describe(Outcome { id, place, position, misses, .. }: &Outcome) -> String {
    let name = id.as_ref().map(|id| format!(" {id}")).unwrap_or_default();
    let misses = misses.iter().map(|Miss { opcode, expected, found }| {
        format!("expected {opcode} {expected}, but found {found}")
    });
    let lines = [format!("FAILED{name} at {place}"), position.clone()].into_iter().chain(misses);
    lines.map(|line| draw::plain(&line)).join("\n  ") + "\n"
}

pub fn run(files: &[PathBuf], limits: &Limits, shared: &Shared) -> Result<Status, Failure> {
    let mut cases = Vec::new();
    for file in &input::position_files(files)? {
        cases.extend(suite::read(&input::read_text(file)?, &input::name(file))?);
    }
    let go = limits.go()?;
    let mut engine = prepared(shared.engine()?)?;
    // Each position gets one thread.
    let threads = std::mem::replace(&mut engine.resources.options.threads, 1);
    let bar = progress::of(cases.len() as u64, "positions");
    let game = shared.game.as_deref().unwrap_or("scrabble");
    let outcomes = engine.share(threads, cases.len(), |engine, number| {
        let outcome = cases[number].run(engine, game, &go);
        bar.inc(1);
        outcome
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
    let text = format!("{failures}{passed} passed, {failed} failed");
    print(shared, &Report { passed, failed, positions }, &text)?;
    Ok(status.max(if failed > 0 { Status::Failed } else { Status::Passed }))
}
