//! How far one move is ahead of another, and where that comes from.

use serde::Serialize;

use super::{Basis, ExplainedMove, Rating};
use crate::common::Seat;

/// A difference is clear if it exceeds this many standard errors, which chance does once in twenty.
pub const SIGMAS: f64 = 2.0;

/// One round of playouts misses about so many points of what a search sees.
const SHORT_SIGHT: f64 = 1.0;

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
    /// A second opinion on `equity`, if the playouts are far more precise than the search. That
    /// happens where a search has dropped one of the moves early.
    pub played_out: Option<SecondOpinion>,
    /// Whether the better move leads by more than twice the error: in chance, in equity, or by the
    /// second opinion.
    #[serde(rename = "clear")]
    pub is_clear: bool,
    /// The parts of `equity`.
    pub parts: Parts,
}

/// A gap in equity, by one round of playouts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SecondOpinion {
    /// The gap, which is all its parts but the later turns.
    pub equity: f64,
    /// Its standard error.
    pub error: f64,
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
    /// Each with its name, in the order of the game. They are rounded to tenths that add up to
    /// the rounded whole.
    pub fn named(&self) -> [(&'static str, f64); 5] {
        let tenths = |points: f64| (10.0 * points).round();
        let first = [self.score, self.leave, self.opponent, self.next];
        let whole = tenths(first.iter().sum::<f64>() + self.later);
        let [score, leave, opponent, next] = first.map(tenths);
        let later = whole - score - leave - opponent - next;
        [
            ("Score", score),
            ("Leave", leave),
            ("The reply", opponent),
            ("The next turn", next),
            ("Later turns", later),
        ]
        .map(|(name, tenths)| (name, tenths / 10.0))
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

        let lead = |figure: &dyn Fn(&ExplainedMove) -> f64| figure(first) - figure(second);
        let score = lead(&|one| one.rated.score.into());
        let leave = lead(&|one| one.leave_value);
        let opponent = lead(&|one| -one.reply_score(mover));
        let next_score = |one: &ExplainedMove| one.next_ply(mover).map_or(0.0, |ply| ply.score);
        let next = lead(&|one| next_score(one) + one.next_leave_value) - leave;
        let later = equity - score - leave - opponent - next;
        let parts = Parts { score, leave, opponent, next, later };

        let error = first.lead_error.map(|error| error.hypot(SHORT_SIGHT));
        let played_out = (error.filter(|error| equity_error > Some(2.0 * error)))
            .map(|error| SecondOpinion { equity: equity - later, error });
        let is_clear = exceeds(sign * chance.unwrap_or(0.0), chance_error)
            || exceeds(sign * equity, equity_error)
            || played_out.is_some_and(|second| exceeds(sign * second.equity, Some(second.error)));
        Self { chance, equity, chance_error, equity_error, played_out, is_clear, parts }
    }
}
