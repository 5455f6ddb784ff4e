//! In a lost position, the move that is hardest to answer.
//!
//! Against best play every move loses, so what counts is the chance that the opponent slips. They
//! are taken to play as most people do: they see a win on the spot, and otherwise pick one of the
//! words that take the most, without asking what it allows.

use super::eval::{DECIDED, Evaluation, SQUARE_VALUE};
use super::tree::{Game, Ply};
use crate::search::{Clock, Deepening, Solvable, Solver, Tree};

/// Once it has found a loss, the solver has until this share of the time to find a way out.
const SHARE_TO_GIVE_UP: f64 = 0.35;
/// The swindler's passes, each a turn deeper: how many moves it weighs, and by what share of the time.
const PASSES: [(usize, f64); 4] = [(usize::MAX, 0.6), (100, 1.0), (25, 1.0), (6, 1.0)];
/// How many replies the opponent picks from, and how steeply their chances fall with their rank.
const REPLIES: usize = 4;
const FALL: f64 = 0.7;
/// The replies after these are followed a turn less far.
const LIKELY_REPLIES: u8 = 2;
/// How many moves the swindler tries on each later turn, unless one is this sure to win.
const WIDTH: usize = 4;
const SURE: f64 = 0.95;

/// A solver that, if `gives_up`, ends early in a lost position to leave time for a swindle.
pub struct Resigning<'a, 'g> {
    pub solver: Solver<'a, Game<'g>>,
    gives_up: bool,
    /// The depth of the last iteration, and how many in a row have found a loss or no way out of one.
    pub depth: u32,
    losses: u32,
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
        // The iteration after a first loss looks at every move again.
        let share = if self.has_given_up() { SHARE_TO_GIVE_UP } else { 1.0 };
        let found = self.solver.iterate(&clock.until_share(share));
        let is_lost = self.solver.lines().first().is_some_and(|best| best.value < -DECIDED);
        self.losses = if is_lost { self.losses + 1 } else { 0 };
        self.depth = found.map_or(self.depth, |(depth, _)| depth);
        found
    }

    fn is_done(&self) -> bool {
        self.solver.is_done() || self.gives_up && self.losses >= 2
    }
}

/// Expectimax against the greedy opponent. Each chance is that of the swindler's winning.
pub struct Swindler<'a, 'g> {
    pub game: Game<'g>,
    /// What the opponent judges moves by.
    pub counting: &'g Evaluation,
    pub clock: &'a Clock,
}

impl Swindler<'_, '_> {
    /// The most hopeful of the moves that time allows, which come likeliest first, if any has hope.
    pub fn choose(&mut self, moves: impl Iterator<Item = Ply>) -> Option<Ply> {
        let mut ranked: Vec<(f64, Ply)> = moves.map(|ply| (0.0, ply)).collect();
        for (turns, (count, share)) in (0..).zip(PASSES) {
            let clock = self.clock.until_share(share);
            let in_time = ranked.iter().take(count).take_while(|_| !clock.is_up());
            let weighed: Vec<_> =
                in_time.map_while(|&(_, ply)| Some((self.after(ply, turns)?, ply))).collect();
            if !weighed.is_empty() {
                ranked = weighed;
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            }
        }
        ranked.first().filter(|best| best.0 > 0.0).map(|best| best.1)
    }

    /// The chance after a move, looking so many more of the swindler's turns ahead, unless time runs out.
    fn after(&mut self, ply: Ply, turns: u8) -> Option<f64> {
        self.clock.count_node();
        if self.clock.is_up() {
            return None;
        }
        self.game.play(ply);
        let chance = self.on_their_turn(turns);
        self.game.undo();
        chance
    }

    fn on_their_turn(&mut self, turns: u8) -> Option<f64> {
        if self.game.is_over() {
            return Some(f64::from(self.game.gain() > 0));
        }
        if self.game.estimate() > DECIDED {
            return Some(0.0);
        }
        let own = std::mem::replace(&mut self.game.evaluation, self.counting);
        let mut replies = self.game.greedy(REPLIES);
        self.game.evaluation = own;
        replies.extend(replies.is_empty().then_some(Ply::PASS));
        let (mut sum, mut all) = (0.0, 0.0);
        for (rank, reply) in (1..).zip(replies) {
            self.game.play(reply);
            let chance = self.on_own_turn(turns - u8::from(rank > LIKELY_REPLIES && turns > 1));
            self.game.undo();
            let weight = f64::from(rank).powf(-FALL);
            sum += weight * chance?;
            all += weight;
        }
        Some(sum / all)
    }

    fn on_own_turn(&mut self, turns: u8) -> Option<f64> {
        if self.game.is_over() {
            return Some(f64::from(self.game.gain() < 0));
        }
        let value = self.game.estimate();
        if value > DECIDED || turns == 0 {
            return Some(hope(value));
        }
        let mut best = 0.0;
        for ply in self.game.promising(WIDTH) {
            best = self.after(ply, turns - 1)?.max(best);
            if best > SURE {
                break;
            }
        }
        Some(best)
    }
}

/// A rough chance from the evaluation of a position on the swindler's turn. Each word swings the
/// evaluation far, so in an even game it is about 20 squares against the mover.
fn hope(value: i32) -> f64 {
    let squares = f64::from(value) / f64::from(SQUARE_VALUE);
    if value > DECIDED { 1.0 } else { 0.02 + 0.7 / (1.0 + (-(squares + 20.0) / 8.0).exp()) }
}
