//! What a network should say of some moves: their means over the same worlds.
//!
//! A game's result is mostly luck, so a label looks only two turns ahead. What lies beyond comes
//! from the network as it is, and so each round of training sees two turns further.

use rand::RngExt;

use crate::crossword::appraisal::encode;
use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::NetOutput;
use crate::crossword::search::{Worlds, horizon};
use crate::crossword::{Deal, POINT, Position, Rack, ScoredMove, State};
use crate::random::Rng;

const WORLDS: usize = 16;
/// The network is asked in only the first few, as it costs more than a playout and varies less.
const WORLDS_BEYOND: usize = 3;

pub const LABELS: usize = 7;
pub type Label = [f32; LABELS];

/// Where a move has led in one world, for its player.
fn play_out(
    generator: &mut MoveGenerator,
    mut deal: Deal,
    first: &ScoredMove,
    asks_net: bool,
) -> (Expectation, NetOutput) {
    let (config, player) = (generator.config(), deal.state.mover);
    let mut choice = *first;
    let mut net_output = NetOutput::NEUTRAL;
    let mut turns = 0;
    loop {
        let is_asked = asks_net && turns == 2 && deal.state.bag > choice.action.placed();
        if let Some(net) = config.evaluation.net.as_ref().filter(|_| is_asked) {
            net_output =
                net.evaluate(&encode(generator, &deal.state, &[choice]), config.vectors)[0];
        }
        deal.play(&choice, config);
        generator.push(choice.action.play());
        turns += 1;
        if turns == 3 || deal.state.over || deal.state.bag == 0 {
            break;
        }
        choice = generator.best(&deal.state);
    }
    let expected = horizon::expect(generator, &deal);
    (0..turns).for_each(|_| generator.pop());
    (if deal.state.mover == player { expected } else { -expected }, net_output)
}

/// The labels of each move: the targets for `near`, `beyond` and the logarithm of `later_std_dev`
/// in [`NetOutput`]; the mean lead and the chance of winning in its playouts; and the lead and its
/// standard deviation by leaves alone.
///
/// `their_leave` is what the opponent really kept. Half the worlds hold it, as real racks are
/// better than random ones.
pub fn label(
    generator: &mut MoveGenerator,
    state: &State,
    their_leave: Rack,
    moves: &[ScoredMove],
    rng: &mut Rng,
) -> Vec<Label> {
    let config = generator.config();
    let mut position = Position { board: generator.grid().board().clone(), state: *state };
    position.state.racks[state.waiter()] = Rack::default();
    let belief = vec![(Rack::default(), 0.5), (their_leave, 0.5)];
    let worlds = Worlds::sampled(&position, &config.rules, rng.random(), belief);
    let count = if state.bag == 0 { 1 } else { WORLDS };
    let mut kept = 0.0;
    let mut results = vec![Vec::new(); moves.len()];
    for world in 0..count {
        let deal = worlds.deal(world).0;
        let leaves = config.evaluation.leaves.as_ref().filter(|_| state.bag > 0);
        kept += leaves
            .map_or(0.0, |leaves| f64::from(leaves.of(&worlds.kept(world))) / f64::from(POINT));
        for (choice, results) in moves.iter().zip(&mut results) {
            results.push(play_out(generator, deal.clone(), choice, world < WORLDS_BEYOND));
        }
    }
    let sum_up = |(choice, results): (&ScoredMove, Vec<(Expectation, NetOutput)>)| {
        let asked = &results[..count.min(WORLDS_BEYOND)];
        let beyond = mean(asked, |(_, f)| f.near + f.beyond);
        let later = mean(asked, |(_, f)| f.std_dev.ln());
        let lead = mean(&results, |(expected, _)| expected.lead);
        let chance = mean(&results, |&(Expectation { lead, std_dev }, _)| {
            Expectation { lead, std_dev: std_dev * later.exp() }.chance()
        });
        // A search counts the opponent's leave by itself, so the margin leaves it out.
        let by_leaves = config.evaluation.expect(state, choice);
        let near = lead - by_leaves.lead + kept / count as f64;
        let [beyond, later] =
            if config.evaluation.net.is_some() { [beyond, later] } else { [f64::NAN; 2] };
        [near, beyond, later, lead, chance, by_leaves.lead, by_leaves.std_dev]
            .map(|label| label as f32)
    };
    moves.iter().zip(results).map(sum_up).collect()
}

fn mean<T>(items: &[T], part: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(part).sum::<f64>() / items.len() as f64
}
