//! How one move compares with the best.

use serde::Serialize;

use crate::common::{Analysis, Candidate, Limits, Move};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::Position;
use crate::search::Stop;

/// A move is a mistake if it gives up this much of the chance of winning, or this much equity
/// without gaining any chance. Less is within the noise of a short search.
const LEAST_CHANCE: f64 = 0.02;
const LEAST_EQUITY: f64 = 6.0;

/// What the better move had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The play was challenged off.
    Phony,
    MissedBingo,
    /// One of the two moves plays no word.
    Exchange,
    Score,
    Leave,
    /// Neither points nor tiles explain it.
    Strategy,
}

/// A move beside the best one.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    #[serde(serialize_with = "briefly")]
    pub played: Candidate,
    #[serde(serialize_with = "briefly")]
    pub best: Candidate,
    pub chance_lost: f64,
    pub equity_lost: f64,
    pub mistake: Option<Kind>,
}

fn briefly<S: serde::Serializer>(candidate: &Candidate, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Brief<'a> {
        #[serde(rename = "move")]
        action: &'a Move,
        chance: Option<f64>,
        equity: f64,
    }
    let Candidate { action, chance, .. } = candidate;
    Brief { action, chance: *chance, equity: candidate.headline() }.serialize(serializer)
}

/// Searches a position, and compares a move with the best. There is no grade if the search was too short.
pub fn grade(
    engine: &mut Engine,
    position: &Position,
    action: &Move,
    limits: &Limits,
    stop: &Stop,
) -> Result<Option<Grade>, Error> {
    let limits = Limits {
        also_search_moves: vec![action.clone()],
        is_analysis: true,
        trusts_words: true,
        ..limits.clone()
    };
    let analysis = engine.analyse_with(position, &limits, stop, |_| {})?;
    Ok(Grade::of(action, &analysis, position))
}

impl Grade {
    fn of(action: &Move, analysis: &Analysis, position: &Position) -> Option<Self> {
        let (played, best) =
            (analysis.candidate(action)?.clone(), analysis.candidates.first()?.clone());
        let chance_lost =
            best.chance.zip(played.chance).map_or(0.0, |(best, played)| (best - played).max(0.0));
        let equity_lost = (best.equity - played.equity).max(0.0);
        let is_mistake = chance_lost >= LEAST_CHANCE || equity_lost >= LEAST_EQUITY;
        let mistake = is_mistake.then(|| kind_of(position, [&played, &best], equity_lost));
        Some(Self { played, best, chance_lost, equity_lost, mistake })
    }
}

fn kind_of(position: &Position, moves: [&Candidate; 2], equity_lost: f64) -> Kind {
    let scoring = |found: &Candidate| position.judge(&found.action).map(|ruling| ruling.scoring);
    let [played, best] = moves.map(|found| scoring(found).unwrap_or_default());
    let [kept, best_kept] =
        moves.map(|found| position.leave(&found.action).map_or(0.0, |leave| leave.1));
    let points = f64::from(best.score - played.score);
    let tiles = best_kept - kept;
    if best.bonus > played.bonus {
        Kind::MissedBingo
    } else if best.words.is_empty() != played.words.is_empty() {
        Kind::Exchange
    } else if points + tiles < equity_lost / 2.0 || points.max(tiles) <= 0.0 {
        Kind::Strategy
    } else if points >= tiles {
        Kind::Score
    } else {
        Kind::Leave
    }
}
