//! What a network should say of some moves: their means over the same worlds.
//!
//! A game's result is mostly luck, so a label looks only two turns ahead. What lies beyond comes
//! from the network as it is, and so each round of training sees two turns further.

use rand::RngExt;

use crate::games::crossword::eval::Expectation;
use crate::games::crossword::movegen::Explorer;
use crate::games::crossword::net::{Forecast, Sight};
use crate::games::crossword::search::{Worlds, horizon};
use crate::games::crossword::{Candidate, Deal, POINT, Position, Rack, State};
use crate::random::Rng;

const WORLDS: usize = 16;
/// The network is asked in only the first few, as it costs more than a playout and varies less.
const WORLDS_BEYOND: usize = 3;

pub const LABELS: usize = 7;
pub type Label = [f32; LABELS];

/// Where a move has led in one world, for its player.
fn play_out(
    explorer: &mut Explorer,
    mut deal: Deal,
    first: &Candidate,
    asks_net: bool,
) -> (Expectation, Forecast) {
    let (kit, player) = (explorer.kit(), deal.state.mover);
    let mut choice = *first;
    let mut forecast = Forecast::NEUTRAL;
    let mut turns = 0;
    loop {
        let is_asked = asks_net && turns == 2 && deal.state.bag > choice.action.placed();
        if let Some(net) = kit.evaluation.net.as_ref().filter(|_| is_asked) {
            forecast = net.forecasts(&Sight::of(explorer, &deal.state, &[choice]), kit.vectors)[0];
        }
        deal.play(&choice, kit);
        explorer.push(choice.action.play());
        turns += 1;
        if turns == 3 || deal.state.over || deal.state.bag == 0 {
            break;
        }
        choice = explorer.best(&deal.state);
    }
    let expected = horizon::expect(explorer, &deal);
    (0..turns).for_each(|_| explorer.pop());
    (if deal.state.mover == player { expected } else { -expected }, forecast)
}

/// For each move: the margins near and beyond, and the logarithm of the later doubt; the mean lead
/// and the chance of winning; and the lead and the doubt by leaves.
///
/// `their_leave` is what the opponent really kept. Half the worlds hold it, as real racks are
/// better than random ones.
pub fn label(
    explorer: &mut Explorer,
    state: &State,
    their_leave: Rack,
    moves: &[Candidate],
    rng: &mut Rng,
) -> Vec<Label> {
    let kit = explorer.kit();
    let mut position = Position { board: explorer.grid().board().clone(), state: *state };
    position.state.racks[state.waiter()] = Rack::default();
    let belief = vec![(Rack::default(), 0.5), (their_leave, 0.5)];
    let worlds = Worlds::sampled(&position, &kit.rules, rng.random(), belief);
    let count = if state.bag == 0 { 1 } else { WORLDS };
    let mut kept = 0.0;
    let mut results = vec![Vec::new(); moves.len()];
    for world in 0..count {
        let deal = worlds.deal(world).0;
        let leaves = kit.evaluation.leaves.as_ref().filter(|_| state.bag > 0);
        kept += leaves
            .map_or(0.0, |leaves| f64::from(leaves.of(&worlds.kept(world))) / f64::from(POINT));
        for (choice, results) in moves.iter().zip(&mut results) {
            results.push(play_out(explorer, deal.clone(), choice, world < WORLDS_BEYOND));
        }
    }
    let sum_up = |(choice, results): (&Candidate, Vec<(Expectation, Forecast)>)| {
        let asked = &results[..count.min(WORLDS_BEYOND)];
        let beyond = mean(asked, |(_, f)| f.near + f.beyond);
        let later = mean(asked, |(_, f)| f.doubt.ln());
        let lead = mean(&results, |(expected, _)| expected.lead);
        let chance = mean(&results, |&(Expectation { lead, doubt }, _)| {
            Expectation { lead, doubt: doubt * later.exp() }.chance()
        });
        // A search counts the opponent's leave by itself, so the margin leaves it out.
        let by_leaves = kit.evaluation.expect(state, choice);
        let near = lead - by_leaves.lead + kept / count as f64;
        let [beyond, later] =
            if kit.evaluation.net.is_some() { [beyond, later] } else { [f64::NAN; 2] };
        [near, beyond, later, lead, chance, by_leaves.lead, by_leaves.doubt]
            .map(|label| label as f32)
    };
    moves.iter().zip(results).map(sum_up).collect()
}

fn mean<T>(items: &[T], part: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(part).sum::<f64>() / items.len() as f64
}
