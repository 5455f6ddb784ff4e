//! The engine against itself, without lookahead.

use std::path::Path;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use web_time::Instant;

use super::scoresheet::Scoresheet;
use crate::common::{Limits, Mode, Outcome};
use crate::engine::Engine;
use crate::error::Error;
use crate::files;

#[derive(Serialize)]
pub struct Summary {
    pub games: usize,
    pub turns: usize,
    /// One player's, in one game.
    pub mean_score: f64,
    pub seconds: f64,
}

/// Plays the games, saves them in any `folder`, and calls `played` after each.
pub fn selfplay(
    engine: &mut Engine,
    games: usize,
    folder: Option<&Path>,
    played: impl Fn() + Sync,
) -> Result<Summary, Error> {
    engine.prepare()?;
    let turns = AtomicUsize::new(0);
    let seats = AtomicUsize::new(0);
    let points = AtomicI64::new(0);
    let count = |outcome: Outcome| {
        turns.fetch_add(outcome.turns, Relaxed);
        seats.fetch_add(outcome.scores.len(), Relaxed);
        points.fetch_add(outcome.scores.into_iter().map(i64::from).sum(), Relaxed);
        played();
    };
    let (start, threads) = (Instant::now(), engine.resources.options.threads);
    if let Some(folder) = folder {
        files::check_writable(folder)?;
        let play = |engine: &mut Engine, game| play_recorded(engine, game, folder).map(count);
        engine.share(threads, games, play).into_iter().collect::<Result<(), _>>()?;
    } else {
        let Engine { pool, loader, resources, .. } = engine;
        pool.run(threads, || loader.play_itself(games, resources, count))?;
    }
    let mean_score = points.into_inner() as f64 / seats.into_inner().max(1) as f64;
    Ok(Summary {
        games,
        turns: turns.into_inner(),
        mean_score,
        seconds: start.elapsed().as_secs_f64(),
    })
}

/// The numbered game, played through the referee so that it can be written down.
fn play_recorded(engine: &mut Engine, number: usize, folder: &Path) -> Result<Outcome, Error> {
    let mut game = engine.loader.deal(number as u64, &mut engine.resources)?;
    let (mut sheet, mut turns) = (Scoresheet::new(Some(folder)), 0);
    let limits = Limits { threads: Some(1), lines: Some(1), ..Limits::mode(Mode::Gen) };
    while !game.position().is_over() {
        // As in self-play that is not saved, a network plays only if it is asked for.
        let action = match game.position().crossword() {
            Some(crossword) if !engine.resources.options.asks_for_net() => {
                Some(crossword.static_move().0)
            }
            _ => engine.analyse(&game.seen_by(game.position().mover()), &limits)?.best,
        };
        let Some(action) = action else { break };
        sheet.enter(&game, &action)?;
        game.play(&action)?;
        turns += 1;
    }
    sheet.save(&format!("game-{:05}", number + 1), &[])?;
    Ok(Outcome { turns, scores: game.position().scores() })
}
