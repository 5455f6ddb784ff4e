//! A fixed workload, whose count of nodes changes only when the search does.

use serde::Serialize;
use web_time::Instant;

use crate::common::Limits;
use crate::engine::{Engine, Setting};
use crate::error::Error;

const SUITES: [(&str, usize); 2] = [
    (include_str!("../../positions/plays-scrabble.cgp"), 12),
    (include_str!("../../positions/endgames.cgp"), 24),
];
const ITERATIONS: u64 = 2000;

#[derive(Serialize)]
pub struct Bench {
    pub nodes: u64,
    pub seconds: f64,
    pub nps: u64,
}

/// Searches mid-game positions and solves endgames, on one thread and with the default options.
pub fn bench() -> Result<Bench, Error> {
    let mut engine = Engine::new();
    engine.set(Setting::Threads(1))?;
    engine.set(Setting::MultiPv(1))?;
    engine.prepare()?;
    let limits = Limits::iterations(ITERATIONS);
    let start = Instant::now();
    let mut nodes = 0;
    for (suite, count) in SUITES {
        for position in suite.lines().filter(|line| !line.starts_with('#')).take(count) {
            let position = engine.read_position(position)?;
            nodes +=
                engine.analyse(&position, &limits)?.progress.map_or(0, |progress| progress.nodes);
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    Ok(Bench { nodes, seconds, nps: (nodes as f64 / seconds) as u64 })
}
