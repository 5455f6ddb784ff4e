//! How one move compares with the best.

use serde::Serialize;

use crate::engine::Engine;
use crate::engine::Go;
use crate::error::Error;
use crate::search::Stop;
use crate::tools::findings::{Finding, Findings};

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
    pub played: Finding,
    pub best: Finding,
    /// From 1, among the moves that were reported.
    #[serde(skip)]
    pub rank: usize,
    pub chance_lost: f64,
    pub equity_lost: f64,
    pub mistake: Option<Kind>,
}

/// Searches the engine's position, and compares a move in standard form with the best.
pub fn grade(
    engine: &mut Engine,
    action: &str,
    go: &Go,
    stop: &Stop,
) -> Result<Option<Grade>, Error> {
    let go = Go {
        also_search_moves: vec![action.into()],
        is_analysis: true,
        trusts_words: true,
        ..go.clone()
    };
    let mut findings = Findings::default();
    engine.go(&go, stop, |info| findings.add(info))?;
    let Some(rank) = findings.moves.iter().position(|finding| finding.action == action) else {
        return Ok(None);
    };
    let played = findings.moves[rank].clone();
    let best = findings.moves[0].clone();
    let chance_lost =
        best.chance.zip(played.chance).map_or(0.0, |(best, played)| (best - played).max(0.0));
    let equity_lost = (best.equity - played.equity).max(0.0);
    let is_mistake = chance_lost >= LEAST_CHANCE || equity_lost >= LEAST_EQUITY;
    let mistake = is_mistake
        .then(|| kind_of(engine, [&played.action, &best.action], equity_lost))
        .transpose()?;
    Ok(Some(Grade { played, best, rank: rank + 1, chance_lost, equity_lost, mistake }))
}

fn kind_of(engine: &mut Engine, moves: [&String; 2], equity_lost: f64) -> Result<Kind, Error> {
    let situation = engine.situation()?;
    let [played, best] = moves.map(|action| situation.score(action).unwrap_or_default());
    let [kept, best_kept] =
        moves.map(|action| situation.leave(action).map_or(0.0, |leave| leave.1));
    let points = f64::from(best.score - played.score);
    let tiles = best_kept - kept;
    Ok(if best.bonus > played.bonus {
        Kind::MissedBingo
    } else if best.words.is_empty() != played.words.is_empty() {
        Kind::Exchange
    } else if points + tiles < equity_lost / 2.0 || points.max(tiles) <= 0.0 {
        Kind::Strategy
    } else if points >= tiles {
        Kind::Score
    } else {
        Kind::Leave
    })
}
