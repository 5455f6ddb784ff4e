//! What a review keeps of the games that it has finished with.

use std::path::PathBuf;

use crate::cli::input;
use crate::tools::season::Season;

pub struct Report<'r> {
    pub player: Option<&'r str>,
    /// Its missed bingos are taken out as they come, since each has a whole explanation.
    pub season: Season,
    /// The cells of their rows.
    pub missed_bingos: Vec<Row>,
    /// By game and seat, what the players are called.
    pub players: Vec<Vec<String>>,
    /// The length of the folders that all the files share.
    shared: usize,
}

#[derive(Clone)]
pub struct Row {
    pub cells: Vec<String>,
    /// The game that it is about, and any turn of that.
    pub about: Option<(usize, Option<usize>)>,
}

impl<'r> Report<'r> {
    pub fn new(player: Option<&'r str>, files: &[PathBuf]) -> Self {
        let names: Vec<String> = files.iter().map(|file| input::name(file)).collect();
        let folders =
            names[0].rmatch_indices(std::path::is_separator).map(|(at, _)| &names[0][..=at]);
        let shared =
            folders.into_iter().find(|folder| names.iter().all(|name| name.starts_with(folder)));
        let (season, missed_bingos, players) = Default::default();
        Self { player, season, missed_bingos, players, shared: shared.map_or(0, str::len) }
    }

    /// A file's name without the folders that all the games share.
    pub fn short<'n>(&self, name: &'n str) -> &'n str {
        &name[self.shared..]
    }
}
