//! Everything that one search works with, beside its position.

use std::sync::OnceLock;

use super::{Go, Options};
use crate::search::{Clock, Stop, Table};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub go: &'a Go,
    pub options: &'a Options,
    /// How many moves to report.
    pub lines: usize,
    pub threads: usize,
    pub stop: &'a Stop,
    /// Made by the first search that needs it.
    pub table: &'a OnceLock<Table>,
}

impl Job<'_> {
    /// Starts the clock of a player who has about `turns` more turns.
    pub fn start_clock(&self, mover: usize, turns: usize) -> Clock {
        Clock::start(self.go.time(mover, turns), self.go.nodes, self.stop.clone())
    }

    pub fn table(&self) -> &Table {
        self.table.get_or_init(|| Table::new(self.options.hash_megabytes))
    }
}
