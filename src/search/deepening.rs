//! Iterative deepening: the loop that drives every search.

use super::clock::Clock;
use super::progress::Progress;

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
