//! A fixed workload, whose count of nodes changes only when the search does.

use serde::Serialize;
use web_time::Instant;

use crate::engine::Engine;
use crate::engine::{Go, Info};
use crate::error::Error;
use crate::search::Stop;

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
    engine.set_option("Threads", "1")?;
    engine.set_option("MultiPV", "1")?;
    engine.prepare()?;
    let go = Go { iterations: Some(ITERATIONS), ..Go::default() };
    let start = Instant::now();
    let mut nodes = 0;
    for (suite, count) in SUITES {
        for position in suite.lines().filter(|line| !line.starts_with('#')).take(count) {
            engine.set_position(Some(position), &[])?;
            let mut searched = 0;
            engine.go(&go, &Stop::default(), |info| {
                if let Info::Progress(progress) = info {
                    searched = progress.nodes;
                }
            })?;
            nodes += searched;
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    Ok(Bench { nodes, seconds, nps: (nodes as f64 / seconds) as u64 })
}
