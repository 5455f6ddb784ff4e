//! What the user has chosen, with every file already found and read.

use std::sync::Arc;

use super::crossword::{LeavesFile, Variant, WinTable};
use crate::files::DataPath;
use crate::lexicon::WordList;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    Leaves,
    Score,
}

/// Wherever a choice is `None`, the game's own applies.
#[derive(Clone, Debug)]
pub struct Options {
    pub data_path: DataPath,
    pub words: Arc<WordList>,
    pub tiles: Option<Variant>,
    pub leaves: Option<Arc<LeavesFile>>,
    pub winning: Option<Arc<WinTable>>,
    pub eval: Eval,
    pub threads: usize,
    pub hash_megabytes: usize,
    /// 0 is all.
    pub multi_pv: usize,
    pub candidates: Option<usize>,
    pub width: Option<usize>,
    pub narrowing: bool,
    pub seed: u64,
}

impl Options {
    pub const MOST_THREADS: usize = 256;
}

impl Default for Options {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            data_path: DataPath::default(),
            words: WordList::bundled().into(),
            tiles: None,
            leaves: None,
            winning: None,
            eval: Eval::Leaves,
            threads: cores.min(Self::MOST_THREADS),
            hash_megabytes: 64,
            multi_pv: 10,
            candidates: None,
            width: None,
            narrowing: true,
            seed: 0,
        }
    }
}
