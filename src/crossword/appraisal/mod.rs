//! Reranking the best moves by leaves with the network.

mod encoding;
mod features;
mod lane;
#[cfg(test)]
mod tests;
mod traits;
mod unseen;

pub use encoding::encode;

use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::{Net, NetOutput};
use crate::crossword::{POINT, Rules, ScoredMove, State};
use crate::search::Value;

pub const MOST_RERANKED: usize = 100;
/// A move that is further behind by leaves is never the best by the network.
const REACH: i32 = 18 * POINT;
const REACH_NEAR_THE_END: i32 = 40 * POINT;

/// A move with what is expected of it without lookahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    pub choice: ScoredMove,
    pub expected: Expectation,
    pub net_output: NetOutput,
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
    let floor = generator.best(state).equity - reach(state, &generator.config().rules);
    generator.top_above(state, MOST_RERANKED, floor).to_vec()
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
        net_output: NetOutput::NEUTRAL,
        is_by_net: false,
        equity: f64::from(choice.equity) / f64::from(POINT),
    };
    let mut appraisals: Vec<_> = moves.iter().map(by_leaves).collect();
    let (Some(net), Some(best)) = (&config.evaluation.net, moves.first()) else {
        return appraisals;
    };
    let floor = best.equity - reach(state, &config.rules);
    let count = moves.partition_point(|choice| choice.equity >= floor).min(most).min(MOST_RERANKED);
    if count < 2 || state.turns_left == Some(1) {
        return appraisals;
    }
    correct(generator, state, net, &mut appraisals[..count]);
    derive_equities(&mut appraisals, count, state);
    appraisals.sort_by(|a, b| b.equity.total_cmp(&a.equity));
    appraisals
}

/// Has the network see the moves that it has not, so that what a search expects of each does not
/// depend on the others. Their equities, and so their order, stay as they are.
pub fn complete(generator: &mut MoveGenerator, state: &State, appraisals: &mut [Appraisal]) {
    let net = generator.config().evaluation.net.as_ref().filter(|_| state.turns_left != Some(1));
    let mut unseen: Vec<_> =
        appraisals.iter_mut().filter(|one| !one.is_by_net).take(MOST_RERANKED).collect();
    if let Some(net) = net.filter(|_| !unseen.is_empty()) {
        let mut seen: Vec<_> = unseen.iter().map(|one| **one).collect();
        correct(generator, state, net, &mut seen);
        unseen.iter_mut().zip(seen).for_each(|(old, new)| **old = new);
    }
}

/// Sets what is expected of each move by the network's output for it.
fn correct(generator: &mut MoveGenerator, state: &State, net: &Net, appraisals: &mut [Appraisal]) {
    let config = generator.config();
    let moves: Vec<_> = appraisals.iter().map(|appraisal| appraisal.choice).collect();
    let outputs = net.evaluate(&encode(generator, state, &moves, net.inputs()), config.vectors);
    for (appraisal, net_output) in appraisals.iter_mut().zip(outputs) {
        let Expectation { lead, std_dev } = config.evaluation.expect(state, &appraisal.choice);
        (appraisal.net_output, appraisal.is_by_net) = (net_output, true);
        appraisal.expected = if state.bag == 0
            && appraisal.choice.pick == state.rack().whole()
            && state.turns_left.is_none()
        {
            Expectation { lead: f64::from(state.spread()) + appraisal.equity, std_dev: 0.0 }
        } else {
            Expectation {
                lead: lead + net_output.first_round + net_output.later_rounds,
                std_dev: std_dev * net_output.std_dev,
            }
        };
    }
}

/// Turns the expectations of the first `count` into equities, and keeps the rest in step with them.
fn derive_equities(appraisals: &mut [Appraisal], count: usize, state: &State) {
    let (reranked, rest) = appraisals.split_at_mut(count);
    let usual = reranked[0].expected;
    // The leader gains from less variance, to the extent that the win matters more than the spread.
    let point = |expected: Expectation| Value::new(expected.chance(), 0.0).utility();
    let slope = point(Expectation { lead: usual.lead + 1.0, ..usual }) - point(usual);
    let care = if state.bag == 0 { 0.0 } else { slope / (slope + Value::new(0.5, 1.0).utility()) };
    let adjusted_lead = |Expectation { lead, std_dev }| {
        lead * (1.0 + care * (usual.std_dev / std_dev.max(1.0) - 1.0))
    };
    let mean =
        |part: &dyn Fn(&Appraisal) -> f64| reranked.iter().map(part).sum::<f64>() / count as f64;
    let offset = mean(&|appraisal| appraisal.equity - adjusted_lead(appraisal.expected));
    let margins = (mean(&|a| a.net_output.first_round), mean(&|a| a.net_output.later_rounds));
    let std_devs = (mean(&|a| a.net_output.std_dev), mean(&|a| a.net_output.later_std_dev));
    reranked
        .iter_mut()
        .for_each(|appraisal| appraisal.equity = adjusted_lead(appraisal.expected) + offset);
    for Appraisal { expected, net_output, .. } in rest {
        *net_output = NetOutput {
            first_round: margins.0,
            later_rounds: margins.1,
            std_dev: std_devs.0,
            later_std_dev: std_devs.1,
        };
        *expected = Expectation {
            lead: expected.lead + margins.0 + margins.1,
            std_dev: expected.std_dev * std_devs.0,
        };
    }
}
