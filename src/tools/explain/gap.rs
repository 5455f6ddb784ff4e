//! How far one move is ahead of another, and where that comes from.

use serde::Serialize;

use super::{Basis, ExplainedMove, Rating};
use crate::common::Seat;

/// A difference is clear if it exceeds this many standard errors, which chance does once in twenty.
pub const SIGMAS: f64 = 2.0;

/// By how much the first move of an explanation is ahead of the second. It may be below zero.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// In the chance of winning.
    pub chance: Option<f64>,
    /// In equity.
    pub equity: f64,
    /// The standard error of `chance`, where the search sampled.
    pub chance_error: Option<f64>,
    /// The standard error of `equity`.
    pub equity_error: Option<f64>,
    /// Whether the better move leads by more than twice the error, in chance or in equity.
    #[serde(rename = "clear")]
    pub is_clear: bool,
    /// The parts of `equity`.
    pub parts: Parts,
}

/// The parts of a gap in equity, which add up to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Parts {
    /// What the move scores.
    pub score: f64,
    /// What its leave is usually worth.
    pub leave: f64,
    /// How much less the opponent's reply scores. Several opponents count by their mean.
    pub opponent: f64,
    /// The score and the leave of the player's next turn, beyond what `leave` has counted.
    pub next: f64,
    /// The rest: what the search sees in later turns, and its error.
    pub later: f64,
}

impl Parts {
    /// Each with its name, in the order of the game.
    pub fn named(&self) -> [(&'static str, f64); 5] {
        [
            ("Score", self.score),
            ("Leave", self.leave),
            ("The reply", self.opponent),
            ("The next turn", self.next),
            ("Later turns", self.later),
        ]
    }
}

/// Whether a lead is more than its error allows.
pub fn exceeds(lead: f64, error: Option<f64>) -> bool {
    lead > SIGMAS * error.unwrap_or(0.0) + 1e-6
}

impl Gap {
    pub(super) fn between(
        [first, second]: [&ExplainedMove; 2],
        is_first_better: bool,
        basis: Basis,
        mover: Seat,
    ) -> Self {
        let [one, other] = [first, second].map(|explained| &explained.rated.rating);
        // The errors are added as if the moves had met different worlds, which is on the safe side.
        let error = |of: fn(&Rating) -> Option<f64>| {
            of(one).zip(of(other)).map(|(a, b)| a.hypot(b)).filter(|_| basis == Basis::Sampled)
        };
        let chance_error = error(|rating| rating.chance_error);
        let equity_error = error(|rating| rating.equity_error);
        let chance = one.chance.zip(other.chance).map(|(one, other)| one - other);
        let equity = one.equity - other.equity;
        let sign = if is_first_better { 1.0 } else { -1.0 };
        let is_clear = exceeds(sign * chance.unwrap_or(0.0), chance_error)
            || exceeds(sign * equity, equity_error);

        let lead = |figure: &dyn Fn(&ExplainedMove) -> f64| figure(first) - figure(second);
        let score = lead(&|one| one.rated.score.into());
        let leave = lead(&|one| one.leave_value);
        let opponent = lead(&|one| -one.reply_score(mover));
        let next_score = |one: &ExplainedMove| one.next_ply(mover).map_or(0.0, |ply| ply.score);
        let next = lead(&|one| next_score(one) + one.next_leave_value) - leave;
        let later = equity - score - leave - opponent - next;
        let parts = Parts { score, leave, opponent, next, later };
        Self { chance, equity, chance_error, equity_error, is_clear, parts }
    }
}
