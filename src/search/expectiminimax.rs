//! Alpha-beta with chance nodes, inside one world.

use smallvec::{SmallVec, smallvec};

use super::clock::{Clock, Meter, OutOfTime};
use super::tree::Tree;
use super::value::{ByDraw, MAX_UTILITY, Value};

/// A game in which a draw follows each move.
pub trait Chance: Tree {
    type Draw;

    /// The `width` best moves by static value, best first. There is at least one.
    fn best_moves(&mut self, width: usize) -> SmallVec<[Self::Move; 4]>;
    /// The draws that may follow the last move, with their chances: all of them if they are few,
    /// or else one sample.
    fn draws(&self) -> SmallVec<[(Self::Draw, f64); 1]>;
    /// Completes the last move with this draw, in place of any tried before.
    fn draw(&mut self, draw: &Self::Draw);
    /// The value for the player to move: exact if the game is over, or else an estimate. Outside
    /// the window of utilities, a bound will do.
    fn value(&mut self, window: (f64, f64)) -> Value;

    /// Whether the mover cannot see all of this world, and so may search only one move in it. A game
    /// in which that is never so needs none of the methods below.
    fn is_blind(&self) -> bool {
        false
    }
    /// What such a mover expects of a move without lookahead.
    fn static_utility(&mut self, _choice: Self::Move) -> f64 {
        0.0
    }
    /// Deals again all that the mover cannot see. The new deal depends only on what they can see,
    /// and on its number.
    fn enter_guess(&mut self, _number: usize) {}
    fn leave_guess(&mut self) {}
}

/// Searches one move in the game's present world, unless the clock runs out.
pub fn weigh_draws<G: Chance>(
    game: &mut G,
    choice: G::Move,
    depth: u32,
    width: usize,
    clock: &Clock,
) -> Option<ByDraw> {
    Expectiminimax { game, meter: clock.meter(), width, guesses: 0 }.by_draw(choice, depth).ok()
}

pub(super) struct Expectiminimax<'a, G> {
    pub game: &'a mut G,
    pub meter: Meter<'a>,
    pub width: usize,
    /// In how many guesses a blind player searches their replies to a move of the root.
    pub guesses: usize,
}

impl<G: Chance> Expectiminimax<'_, G> {
    /// Looks `depth` plies past a move.
    pub fn by_draw(&mut self, choice: G::Move, depth: u32) -> Result<ByDraw, OutOfTime> {
        self.game.play(choice);
        let draws = self.game.draws();
        let weigh = |(draw, chance)| {
            self.game.draw(&draw);
            Ok((-self.best(depth, self.guesses, f64::NEG_INFINITY, f64::INFINITY)?, chance))
        };
        let values = draws.into_iter().map(weigh).collect();
        self.game.undo();
        values
    }

    /// The value of a move for its player. As in all of alpha-beta, a result outside the window is
    /// only a bound.
    pub(super) fn after(
        &mut self,
        choice: G::Move,
        depth: u32,
        alpha: f64,
        beta: f64,
    ) -> Result<Value, OutOfTime> {
        self.game.play(choice);
        let mean = self.mean_over_draws(depth, -beta, -alpha);
        self.game.undo();
        Ok(-mean?)
    }

    /// Ballard's Star1: each draw gets the window in which it can still matter, were the rest to
    /// turn out as well or as badly as they can.
    fn mean_over_draws(&mut self, depth: u32, alpha: f64, beta: f64) -> Result<Value, OutOfTime> {
        let (mut sum, mut rest) = (Value::default(), 1.0);
        let draws = self.game.draws();
        invariant!((draws.iter().map(|draw| draw.1).sum::<f64>() - 1.0).abs() < 1e-9);
        for (index, (draw, chance)) in draws.iter().enumerate() {
            let is_last = index + 1 == draws.len();
            rest = if is_last { 0.0 } else { rest - chance };
            let low = (alpha - sum.utility() - rest * MAX_UTILITY) / chance;
            let high = (beta - sum.utility() + rest * MAX_UTILITY) / chance;
            self.game.draw(draw);
            let value = self.best(depth, 0, low, high)?;
            sum = sum + value * *chance;
            if !is_last && (value.utility() <= low || value.utility() >= high) {
                self.meter.count_cutoff();
                let edge = if value.utility() <= low { MAX_UTILITY } else { -MAX_UTILITY };
                return Ok(sum + Value { edge, gain: 0.0 } * rest);
            }
        }
        Ok(sum)
    }

    fn best(
        &mut self,
        depth: u32,
        guesses: usize,
        alpha: f64,
        beta: f64,
    ) -> Result<Value, OutOfTime> {
        self.meter.count_node();
        if depth == 0 || self.game.is_over() {
            let value = self.game.value((alpha, beta));
            return self.meter.check().map(|()| value);
        }
        let mut moves = self.game.best_moves(self.width);
        self.meter.check()?;
        if moves.len() > 1 && self.game.is_blind() {
            let only = if guesses > 0 { self.best_by_guesses(&moves, guesses)? } else { moves[0] };
            moves = smallvec![only];
        }
        let mut best = Value { edge: f64::NEG_INFINITY, gain: 0.0 };
        for &choice in &moves {
            if best.utility() > f64::NEG_INFINITY && best.utility() >= beta {
                self.meter.count_cutoff();
                break;
            }
            let value = self.after(choice, depth - 1, alpha.max(best.utility()), beta)?;
            if value.utility() > best.utility() {
                best = value;
            }
        }
        Ok(best)
    }
}
