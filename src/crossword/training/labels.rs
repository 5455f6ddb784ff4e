//! What a network should say of some moves: their means over the same worlds.
//!
//! A game's result is mostly luck, so a label looks only two turns ahead. What lies beyond comes
//! from the network as it is, and so each round of training sees two turns further.

use rand::RngExt;

use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::NetOutput;
use crate::crossword::search::{Lookahead, Worlds};
use crate::crossword::{POINT, Position, Rack, ScoredMove, State};
use crate::random::Rng;
use crate::search::{Chance, Deadline, Hidden, Tree, Value};

const WORLDS: usize = 12;
/// The network chooses among so many moves in a playout, so that it learns the value of its own play,
/// in which a leader closes the board.
const WIDTH: usize = 3;

pub const LABELS: usize = 7;
pub type Label = [f32; LABELS];

/// Where a move has led in one world, for its player.
#[derive(Clone, Copy)]
struct Playout {
    by_leaves: Expectation,
    luck: Value,
    /// What the network says of the player's next move.
    net_output: NetOutput,
}

fn play_out(game: &mut Lookahead, first: ScoredMove) -> Playout {
    let (mut choice, mut turns) = (first, 0);
    loop {
        game.play(choice);
        game.draw(&None);
        turns += 1;
        if turns == 3 || game.is_over() {
            break;
        }
        choice = game.best_moves(WIDTH)[0];
    }
    let by_leaves = game.expect_by_leaves();
    let net_output = game.ask_net(by_leaves);
    (0..turns).for_each(|_| game.undo());
    let luck = game.take_luck();
    if turns % 2 == 0 {
        return Playout { by_leaves, luck, net_output };
    }
    let net_output = -net_output;
    Playout { by_leaves: -by_leaves, luck, net_output }
}

/// The labels of each move: its margin over the next two turns; the network's margin and the
/// logarithm of its `std_dev` after those; the mean lead and the chance of winning in its playouts;
/// and the lead and its standard deviation by leaves alone.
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
    let game = &mut Lookahead::new(config, &position, &[], &worlds, Deadline::default());
    for world in 0..count {
        game.enter(world);
        let leaves = config.evaluation.leaves.as_ref().filter(|_| state.bag > 0);
        kept += leaves
            .map_or(0.0, |leaves| f64::from(leaves.of(&worlds.kept(world))) / f64::from(POINT));
        for (choice, results) in moves.iter().zip(&mut results) {
            results.push(play_out(game, *choice));
        }
    }
    let sum_up = |(choice, results): (&ScoredMove, Vec<Playout>)| {
        let later_rounds = mean(&results, |one| one.net_output.margin);
        let later = mean(&results, |one| one.net_output.std_dev.ln());
        let lead = mean(&results, |one| one.by_leaves.lead - one.luck.gain) + later_rounds;
        let chance =
            mean(&results, |one| one.net_output.correct(one.by_leaves).chance() - one.luck.edge);
        // A search counts the opponent's leave by itself, so the margin leaves it out.
        let by_leaves = config.evaluation.expect(state, choice);
        let first_round = lead - later_rounds - by_leaves.lead + kept / count as f64;
        let [later_rounds, later] =
            if config.evaluation.net.is_some() { [later_rounds, later] } else { [f64::NAN; 2] };
        [first_round, later_rounds, later, lead, chance, by_leaves.lead, by_leaves.std_dev]
            .map(|label| label as f32)
    };
    moves.iter().zip(results).map(sum_up).collect()
}

fn mean<T>(items: &[T], part: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(part).sum::<f64>() / items.len() as f64
}
