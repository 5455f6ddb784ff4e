//! The exact search, for the endgames that a search over worlds runs into.

use super::Endgame;
use crate::crossword::{ScoredMove, State};
use crate::search::{self, Clock, TranspositionTable};

/// No endgame gains more.
const MOST_GAIN: i32 = 1 << 24;

#[derive(Clone)]
pub struct Finisher<'a> {
    /// On the board of the root.
    pub game: Endgame<'a>,
    pub table: &'a TranspositionTable,
    pub clock: &'a Clock,
    pub plies: u8,
}

impl Finisher<'_> {
    /// The mover's final lead after these moves, and whether it is proven. If its `utility` lies
    /// outside the window it is only a bound, and past the clock it means nothing.
    pub fn lead(
        &mut self,
        moves: &[ScoredMove],
        state: State,
        (alpha, beta): (f64, f64),
        utility: impl Fn(i32) -> f64,
    ) -> (i32, bool) {
        let least_gain = |suffices: &dyn Fn(f64) -> bool| {
            let (mut low, mut high) = (-MOST_GAIN, MOST_GAIN);
            while low < high {
                let middle = (low + high) >> 1;
                (low, high) = if suffices(utility(state.spread() + middle)) {
                    (low, middle)
                } else {
                    (middle + 1, high)
                };
            }
            low
        };
        let above = least_gain(&|utility| utility > alpha);
        let window = (above - 1, least_gain(&|utility| utility >= beta).max(above));
        self.game.start_after(moves, state);
        let (gain, is_proven) =
            search::solve(&mut self.game, self.table, window, self.plies, self.clock)
                .unwrap_or_default();
        (state.spread() + gain, is_proven)
    }
}
