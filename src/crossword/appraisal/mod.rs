//! What the network expects of a move, and its ranking of the best moves by leaves.

mod evaluator;
mod features;
mod lane;
mod lanes;
#[cfg(test)]
mod tests;
mod traits;
mod unseen;

#[cfg(any(test, feature = "training", feature = "page"))]
pub use evaluator::Encoder;
pub use evaluator::Evaluator;
pub use features::Made;

use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{POINT, Rules, ScoredMove, State};
use crate::search::Value;

pub const MOST_RERANKED: usize = 100;
/// A move that is further behind by leaves is never the best by the network.
const REACH: i32 = 18 * POINT;
pub const REACH_NEAR_THE_END: i32 = 40 * POINT;
/// From this many moves on, it pays to find each leave's plays once for all the moves that keep it.
const WORTH_SHARING: usize = 12;

/// A move with what is expected of it without lookahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    pub choice: ScoredMove,
    pub expected: Expectation,
    /// Whether the network has seen this very move.
    pub is_by_net: bool,
    /// In points, on the scale of score plus leave.
    pub equity: f64,
}

fn reach(state: &State, rules: &Rules) -> i32 {
    if state.bag <= rules.rack { REACH_NEAR_THE_END } else { REACH }
}

/// The moves that the network would rerank, best first by leaves.
pub fn contenders(generator: &mut MoveGenerator, state: &State) -> Vec<ScoredMove> {
    let reach = reach(state, &generator.config().rules);
    generator.top_within(state, MOST_RERANKED, i32::MIN, Some(reach)).to_vec()
}

/// The best move without lookahead.
#[inline]
pub fn choose(generator: &mut MoveGenerator, state: &State) -> ScoredMove {
    if generator.config().evaluation.net.is_none() {
        return generator.best(state);
    }
    let moves = contenders(generator, state);
    appraise(generator, state, &moves, MOST_RERANKED)[0].choice
}

/// Ranks moves that come best first by leaves. If the config has a network, it reranks up to `most`.
pub fn appraise(
    generator: &mut MoveGenerator,
    state: &State,
    moves: &[ScoredMove],
    most: usize,
) -> Vec<Appraisal> {
    let config = generator.config();
    let by_leaves = |&choice: &ScoredMove| Appraisal {
        choice,
        expected: config.evaluation.expect(state, &choice),
        is_by_net: false,
        equity: f64::from(choice.equity) / f64::from(POINT),
    };
    let mut appraisals: Vec<_> = moves.iter().map(by_leaves).collect();
    let Some(best) = moves.first().filter(|_| config.evaluation.net.is_some()) else {
        return appraisals;
    };
    let floor = best.equity - reach(state, &config.rules);
    let count = moves.partition_point(|choice| choice.equity >= floor).min(most).min(MOST_RERANKED);
    if count < 2 || state.turns_left == Some(1) {
        return appraisals;
    }
    correct(generator, state, appraisals[..count].iter_mut().collect());
    derive_equities(&mut appraisals[..count], state);
    appraisals.sort_by(|a, b| b.equity.total_cmp(&a.equity));
    appraisals
}

/// Has the network see the moves that it has not, so that what a search expects of each does not
/// depend on the others. Their equities, and so their order, stay as they are.
pub fn complete(generator: &mut MoveGenerator, state: &State, appraisals: &mut [Appraisal]) {
    let unseen = appraisals.iter_mut().filter(|one| !one.is_by_net && state.turns_left != Some(1));
    correct(generator, state, unseen.take(MOST_RERANKED).collect());
}

/// Sets what is expected of each move by the network, if there is one.
fn correct(generator: &mut MoveGenerator, state: &State, mut appraisals: Vec<&mut Appraisal>) {
    let evaluator =
        (!appraisals.is_empty()).then(|| Evaluator::new(generator, state, state.rack()));
    let Some(mut evaluator) = evaluator.flatten() else { return };
    let is_shared = appraisals.len() >= WORTH_SHARING
        && state.bag > 0
        && evaluator.features().has_next_turn(state);
    if is_shared {
        generator.share_replies(state.mover);
    }
    appraisals.sort_by_key(|appraisal| appraisal.choice.pick);
    for Appraisal { choice, expected, is_by_net, equity } in appraisals {
        let goes_out =
            state.bag == 0 && choice.pick == state.rack().whole() && state.turns_left.is_none();
        *is_by_net = true;
        *expected = match goes_out {
            true => Expectation { lead: f64::from(state.spread()) + *equity, std_dev: 0.0 },
            false => evaluator.expect(generator, state, choice),
        };
    }
    if is_shared {
        generator.stop_sharing();
    }
}

/// Turns expectations into equities with the same mean as before.
fn derive_equities(reranked: &mut [Appraisal], state: &State) {
    let usual = reranked[0].expected;
    // The leader gains from less variance, to the extent that the win matters more than the spread.
    let point = |expected: Expectation| Value::new(expected.chance(), 0.0).utility();
    let slope = point(Expectation { lead: usual.lead + 1.0, ..usual }) - point(usual);
    let care = if state.bag == 0 { 0.0 } else { slope / (slope + Value::new(0.5, 1.0).utility()) };
    let adjusted_lead = |Expectation { lead, std_dev }| {
        lead * (1.0 + care * (usual.std_dev / std_dev.max(1.0) - 1.0))
    };
    let offsets = reranked.iter().map(|one| one.equity - adjusted_lead(one.expected));
    let offset = offsets.sum::<f64>() / reranked.len() as f64;
    reranked.iter_mut().for_each(|one| one.equity = adjusted_lead(one.expected) + offset);
}
