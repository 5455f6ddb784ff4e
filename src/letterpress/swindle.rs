//! In a lost position, the move that is hardest to answer.
//!
//! Against best play every move loses, so what counts is the chance that the opponent slips.

use super::eval::DECIDED;
use super::tree::{Game, Ply};
use crate::search::{self, Clock, Deepening, Solvable, Solver, TranspositionTable, Tree};

/// How many of the opponent's most inviting replies are tried.
const REPLIES: usize = 6;
/// Anyone finds a win that lies within this many plies, beside the last word.
const PLAIN_TO_SEE: u8 = 2;
/// A search that keeps finding a loss ends once this share of its time is used.
const SHARE_TO_GIVE_UP: f64 = 0.3;

/// A solver that, if `gives_up`, ends early in a lost position to leave time for a swindle.
pub struct Resigning<'a, 'g> {
    pub solver: Solver<'a, Game<'g>>,
    gives_up: bool,
    /// The depth of the last iteration, and how many in a row have found a loss.
    pub depth: u8,
    losses: u8,
}

impl<'a, 'g> Resigning<'a, 'g> {
    pub fn new(solver: Solver<'a, Game<'g>>, gives_up: bool) -> Self {
        Self { solver, gives_up, depth: 0, losses: 0 }
    }

    pub fn has_given_up(&self) -> bool {
        self.gives_up && self.losses > 0
    }
}

impl Deepening for Resigning<'_, '_> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        let (depth, width) = self.solver.iterate(clock)?;
        let is_lost = self.solver.lines().first().is_some_and(|best| best.value < -DECIDED);
        // The iteration after a first loss looks at every move again, and may find a way out.
        let count = if clock.share_used() > SHARE_TO_GIVE_UP { 2 } else { 1 };
        self.losses = if is_lost { self.losses.saturating_add(count) } else { 0 };
        self.depth = depth as u8;
        Some((depth, width))
    }

    fn is_done(&self) -> bool {
        self.solver.is_done() || self.gives_up && self.losses >= 2
    }
}

pub struct Swindler<'a, 'g> {
    pub game: Game<'g>,
    pub table: &'a TranspositionTable,
    pub clock: &'a Clock,
    /// How deep the search that found the loss was.
    pub depth: u8,
}

impl Swindler<'_, '_> {
    /// The hardest of the moves that time allows, which come likeliest first, or none if every
    /// inviting reply to each of them wins.
    pub fn choose(&mut self, moves: impl Iterator<Item = Ply>) -> Option<Ply> {
        let weighed = moves.map_while(|ply| Some((self.chance_of_slip(ply)?, ply)));
        let first_best = |best: (f64, Ply), other: (f64, Ply)| match other.0 > best.0 {
            true => other,
            false => best,
        };
        weighed.reduce(first_best).filter(|best| best.0 > 0.0).map(|best| best.1)
    }

    /// Roughly how likely the opponent is to let the win go, after a move.
    fn chance_of_slip(&mut self, ply: Ply) -> Option<f64> {
        self.game.play(ply);
        let chance = self.chance_of_slip_here();
        self.game.undo();
        chance
    }

    fn chance_of_slip_here(&mut self) -> Option<f64> {
        if self.game.is_over() {
            return Some(0.0);
        }
        let is_plain = self.value_exceeds(DECIDED, PLAIN_TO_SEE)?;
        let (mut slips, mut all) = (0.0, 0.0);
        for (rank, reply) in (1..).zip(self.game.promising(REPLIES)) {
            self.game.play(reply);
            let is_slip = match self.game.is_over() {
                true => Some(self.game.gain() < DECIDED),
                false => self.value_exceeds(-DECIDED, self.depth.saturating_sub(2).max(1)),
            };
            self.game.undo();
            let weight = f64::from(rank).recip();
            slips += weight * f64::from(u8::from(is_slip?));
            all += weight;
        }
        // A win that takes longer to see leaves room for a slip on a later turn too.
        Some(if is_plain { 0.1 * slips / all } else { 0.2 + 0.8 * slips / all })
    }

    /// Whether the mover's value exceeds a bound after so many plies, unless time runs out.
    fn value_exceeds(&mut self, bound: i32, plies: u8) -> Option<bool> {
        let window = (bound, bound + 1);
        Some(search::solve(&mut self.game, self.table, window, plies, self.clock)?.0 > bound)
    }
}
