//! How one move compares with the best.

use serde::Serialize;

use crate::common::Move;
use crate::games::Position;
use crate::tools::explain::{Basis, Explanation, Ranking, RatedMove};

/// A move is a mistake if it gives up this much of the chance of winning, or this much equity
/// without gaining any chance. Less is within the noise of a short search.
const LEAST_CHANCE: f64 = 0.02;
const LEAST_EQUITY: f64 = 6.0;

/// A kind of mistake, by what the better move had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mistake {
    /// The play was challenged off, or stood with a word that is not in the list.
    Phony,
    /// The player challenged a good play, and lost the turn.
    WrongChallenge,
    /// The better move was a bingo.
    MissedBingo,
    /// Only one of the two moves plays a word, where an exchange is allowed.
    Exchange,
    /// The better move scored more.
    Score,
    /// It kept better tiles.
    Leave,
    /// Neither points nor tiles explain it.
    Strategy,
}

/// A move beside the best legal one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The move that was made. A play that was challenged off counts as a pass.
    pub played: RatedMove,
    /// The best legal move, which may be the same.
    pub best: RatedMove,
    /// How much of the chance of winning it gave up.
    pub chance_lost: f64,
    /// How much equity it gave up.
    pub equity_lost: f64,
    /// How far these figures can be trusted.
    pub basis: Basis,
    /// Whether they are of an ending that the search did not prove. Then they make no mistake.
    #[serde(rename = "unproven")]
    pub is_unproven: bool,
    /// The kind of mistake, if it is one.
    pub mistake: Option<Mistake>,
    /// For a mistake that stayed on the board, the played move beside the best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    pub(crate) ranking: Ranking,
}

/// What one move gives up against a better, in chance and in equity.
pub fn losses(played: &RatedMove, best: &RatedMove) -> (f64, f64) {
    let (played, best) = (&played.rating, &best.rating);
    let chance = best.chance.zip(played.chance).map_or(0.0, |(best, played)| best - played);
    (chance.max(0.0), (best.equity - played.equity).max(0.0))
}

pub fn is_costly((chance_lost, equity_lost): (f64, f64)) -> bool {
    chance_lost >= LEAST_CHANCE || equity_lost >= LEAST_EQUITY
}

impl Grade {
    /// There is none if the search was too short to value both moves.
    pub(crate) fn of(action: &Move, ranking: Ranking, position: &Position) -> Option<Self> {
        let places = [ranking.place_of(action)?, ranking.best(None)?];
        let [played, best] = places.map(|place| ranking.moves[place].clone());
        // A phony may be ahead of every legal move.
        let lost = if places[0] > places[1] { losses(&played, &best) } else { (0.0, 0.0) };
        let (chance_lost, equity_lost) = lost;
        let (basis, is_unproven) = (ranking.basis, ranking.basis.is_provisional(position));
        let mistake = (is_costly(lost) && !is_unproven)
            .then(|| kind_of(position, [&played, &best], equity_lost));
        Some(Self {
            played,
            best,
            chance_lost,
            equity_lost,
            basis,
            is_unproven,
            mistake,
            explanation: None,
            ranking,
        })
    }

    /// The places in the ranking of the played move and of the best.
    pub(crate) fn places(&self) -> Vec<usize> {
        let moves = [&self.played, &self.best].into_iter();
        moves.filter_map(|one| self.ranking.place_of(&one.action)).collect()
    }

    /// Whether it gave up enough to be a mistake, and more than the search's error can account for.
    pub(crate) fn is_clear_mistake(&self) -> bool {
        let gap = self.explanation.as_ref().and_then(|explanation| explanation.gap.as_ref());
        is_costly((self.chance_lost, self.equity_lost))
            && !self.is_unproven
            && gap.is_none_or(|gap| gap.is_clear)
    }

    /// The chance and the equity that it counts for in a sum of mistakes. Unproven ones count for nothing.
    pub(crate) fn counted_losses(&self) -> (f64, f64) {
        if self.is_unproven { (0.0, 0.0) } else { (self.chance_lost, self.equity_lost) }
    }

    /// One figure by which mistakes are ranked: the chance lost, and a little for the points.
    pub(crate) fn cost(&self) -> f64 {
        const CHANCE_PER_POINT: f64 = 0.0005;
        let (chance, equity) = self.counted_losses();
        chance + CHANCE_PER_POINT * equity
    }
}

fn kind_of(position: &Position, moves: [&RatedMove; 2], equity_lost: f64) -> Mistake {
    let scoring = |found: &RatedMove| position.judge(&found.action).map(|ruling| ruling.scoring);
    let [played, best] = moves.map(|found| scoring(found).unwrap_or_default());
    let [kept, best_kept] =
        moves.map(|found| position.leave(&found.action).map_or(0.0, |leave| leave.1));
    let points = f64::from(best.score - played.score);
    let tiles = best_kept - kept;
    if best.bonus > played.bonus {
        Mistake::MissedBingo
    } else if best.words.is_empty() != played.words.is_empty() && position.view().may_exchange {
        Mistake::Exchange
    } else if points + tiles < equity_lost / 2.0 || points.max(tiles) <= 0.0 {
        Mistake::Strategy
    } else if points >= tiles {
        Mistake::Score
    } else {
        Mistake::Leave
    }
}
