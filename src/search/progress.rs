//! The counters that a search reports.

use std::time::Duration;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Plies searched; in a sampled search, those after the candidate.
    pub depth: u32,
    /// The most moves tried in one position below the root.
    pub width: usize,
    /// Time since the search began.
    pub time: Duration,
    /// Positions visited.
    pub nodes: u64,
    /// How often alpha-beta left moves or draws unsearched.
    pub cutoffs: u64,
}
