//! Looking ahead. Nothing here knows a game.
//!
//! [`Sampler`] weighs moves when something is hidden, [`Solver`] when nothing is, and [`Planner`]
//! when there is no opponent. All deepen under one [`Clock`].

mod clock;
mod expectimax;
mod expectiminimax;
mod negamax;
mod sampler;
mod schedule;
mod sharing;
mod solver;
mod table;
mod tally;

use std::time::Duration;

pub use clock::{Clock, Deadline, Stop};
pub use expectimax::{Planner, Solitaire};
pub use expectiminimax::{ByDraw, Chance, Value, weigh_draws};
pub use negamax::{Edge, Solvable, solve};
pub use sampler::{Hidden, Sampler};
pub use schedule::Plan;
pub use sharing::share;
pub use solver::{Goal, Line, Solver};
pub use table::TranspositionTable;
pub use tally::Estimate;

/// A game whose moves can be made and taken back.
pub trait Tree: Clone + Send {
    type Move: Copy + PartialEq + Send + Sync;

    fn play(&mut self, choice: Self::Move);
    fn undo(&mut self);
    fn is_over(&self) -> bool;
}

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

/// A search that has an answer ready after every iteration.
pub trait Deepening {
    /// Runs one iteration and returns its depth and width, or `None` if it brought nothing new.
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)>;

    fn is_done(&self) -> bool;

    /// Iterates until the search is done or the clock runs out, reporting at least once.
    fn deepen(&mut self, clock: &Clock, mut report: impl FnMut(&Self, Progress)) {
        let mut reported = false;
        loop {
            if let Some((depth, width)) = self.iterate(clock) {
                report(self, clock.progress(depth, width));
                reported = true;
            }
            if self.is_done() || clock.is_up() {
                break;
            }
        }
        if !reported {
            report(self, clock.progress(0, 0));
        }
    }
}
