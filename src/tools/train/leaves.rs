//! Fits the evaluation to a game and a word list, and saves it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::crossword::{self, Batch, Leaves, WinTable};
use crate::engine::Engine;
use crate::error::Error;
use crate::files;
use crate::lexicon::beside;
use crate::search::Stop;

/// More than a thread plays with any list of real size. A tiny list is done before its time is up.
const GAMES_A_SECOND: f64 = 1000.0;
const MOST_GAMES: usize = 5_000_000;

#[derive(Serialize)]
pub struct Trained {
    pub leaves: PathBuf,
    pub win_table: PathBuf,
}

/// Trains on about `games` games, calls `played` after each, and writes two files to `folder`.
pub fn train_leaves(
    engine: &mut Engine,
    games: usize,
    folder: &Path,
    played: impl Fn() + Sync + Send,
) -> Result<Trained, Error> {
    let Engine { pool, loader, resources, .. } = engine;
    let configs = loader.configs("train leaves")?;
    let config = configs.by_options(resources)?;
    let name = configs.name();

    let [leaves_path, win_table] =
        ["leaves", "winpct"].map(|kind| folder.join(format!("{name}.{kind}")));
    files::check_replaceable(&leaves_path, "a file of leaves", Leaves::is_start_of_file)?;
    files::check_replaceable(&win_table, "a table of winning chances", WinTable::is_start_of_file)?;
    files::check_writable(folder)?;

    let seed = resources.options.seed;
    let threads = resources.options.threads;
    let (leaves, winning) = pool.run(threads, || {
        crossword::train(&config, name, Batch { deals: games, seed, threads }, played)
    });
    files::write_atomically(&leaves_path, |out| leaves.write(out))?;
    files::write_atomically(&win_table, |out| winning.write(out))?;
    Ok(Trained { leaves: leaves_path, win_table })
}

/// Fits leaves and winning chances to the engine's word list for some time, or until `stop`, and
/// keeps them beside the list. `watch` hears how much of the time is used. Returns the games played.
pub fn fit_list(
    engine: &mut Engine,
    list: &Path,
    time: Duration,
    stop: &Stop,
    watch: impl Fn(f64) + Sync + Send,
) -> Result<usize, Error> {
    let Engine { pool, loader, resources, .. } = engine;
    let config = loader.configs("fitting leaves")?.by_options(resources)?;
    let (seed, threads) = (resources.options.seed, resources.options.threads);
    let deals = (time.as_secs_f64() * GAMES_A_SECOND) as usize * threads;
    let batch = Batch { deals: deals.min(MOST_GAMES), seed, threads };
    let (start, games) = (Instant::now(), AtomicUsize::new(0));
    let time_used = || if stop.is_stopped() { 1.0 } else { start.elapsed().div_duration_f64(time) };
    let (leaves, winning) = pool.run(threads, || {
        crossword::train_in_time(&config, config.lexicon.name(), batch, time_used, || {
            games.fetch_add(1, Relaxed);
            watch(time_used());
        })
    });
    // The winning chances are used only with the leaves, so they are written first.
    files::write_atomically(&beside(list, "winpct"), |out| winning.write(out))?;
    files::write_atomically(&beside(list, "leaves"), |out| leaves.write(out))?;
    Ok(games.into_inner())
}
