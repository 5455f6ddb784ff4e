//! The engine against itself, without lookahead.

use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use web_time::Instant;

use crate::engine::Engine;
use crate::error::Error;

#[derive(Serialize)]
pub struct Summary {
    pub games: usize,
    pub turns: usize,
    /// One player's, in one game.
    pub mean_score: f64,
    pub seconds: f64,
}

/// Plays the games, and calls `played` after each.
pub fn selfplay(
    engine: &mut Engine,
    games: usize,
    played: impl Fn() + Sync,
) -> Result<Summary, Error> {
    engine.prepare()?;
    let turns = AtomicUsize::new(0);
    let seats = AtomicUsize::new(0);
    let points = AtomicI64::new(0);
    let Engine { pool, loader, resources, .. } = engine;
    let start = Instant::now();
    pool.run(resources.options.threads, || {
        loader.play_itself(games, resources, |outcome| {
            turns.fetch_add(outcome.turns, Relaxed);
            seats.fetch_add(outcome.scores.len(), Relaxed);
            points.fetch_add(outcome.scores.into_iter().map(i64::from).sum(), Relaxed);
            played();
        })
    })?;
    let mean_score = points.into_inner() as f64 / seats.into_inner().max(1) as f64;
    Ok(Summary {
        games,
        turns: turns.into_inner(),
        mean_score,
        seconds: start.elapsed().as_secs_f64(),
    })
}
