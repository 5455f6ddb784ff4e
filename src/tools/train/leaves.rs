//! Fits the evaluation to a game and a word list, and saves it.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::crossword::{self, Batch, Leaves, WinTable};
use crate::engine::Engine;
use crate::error::Error;
use crate::files;
pub use crate::tools::lexicons::fit_list;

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
