//! Tunes the evaluation's weights by self-play.
//!
//! `cargo test --release --lib retune -- --ignored --nocapture` prints them.

use rand::RngExt;
use rayon::prelude::*;

use super::eval::{COUNTING, Evaluation, FITTED, Weights};
use super::position::Position;
use super::search::{breadth, path_of};
use super::tests::english;
use super::tree::Game;
use super::vocabulary::Vocabulary;
use crate::lexicon::Lexicon;
use crate::random;
use crate::search::{Clock, Deadline, Deepening, Edge, Goal, Solver, Stop, TranspositionTable};

const MOST_TURNS: usize = 50;

/// The first player's lead at the end of a game.
fn play(
    mut position: Position,
    vocabulary: &Vocabulary,
    players: [&Weights; 2],
    depth: u32,
) -> i32 {
    let players =
        players.map(|weights| (Evaluation::new(vocabulary, weights), TranspositionTable::new(0)));
    for _ in 0..MOST_TURNS {
        if position.is_over() {
            break;
        }
        let (evaluation, table) = &players[position.mover];
        let mut game = Game::new(&position, vocabulary, evaluation, Some(3), Deadline::default());
        let roots =
            game.candidates(6).into_iter().map(|ply| (Edge::unbounded(ply), false)).collect();
        let goal = Goal {
            lines: 1,
            depth: Some(depth),
            enough: None,
            narrowing: Some(breadth),
            is_playing: false,
        };
        let mut solver = Solver::new(game, roots, goal, table, 1);
        solver.deepen(&Clock::start(None, None, Stop::default()), |_, _| {});
        position.play(&path_of(solver.lines()[0].moves[0], &position, vocabulary));
    }
    let [first, second] = position.owned();
    first.len() as i32 - second.len() as i32
}

/// Wins less losses, over both seats of one grid.
fn pair(lexicon: &Lexicon, seed: u64, [one, other]: [&Weights; 2], depth: u32) -> i32 {
    let position = Position::deal(&mut random::stream(seed, 0));
    let vocabulary = Vocabulary::new(position.grid, lexicon.trie());
    let lead = |players| play(position.clone(), &vocabulary, players, depth).signum();
    lead([one, other]) - lead([other, one])
}

/// The share of games that these weights win against plain counting, on grids that tuning never has.
fn against_counting(weights: &Weights, grids: u64, depth: u32) -> f64 {
    // Building the list takes the pool's threads, so they must not all be waiting for it.
    let lexicon = english();
    let net: i32 = (0..grids)
        .into_par_iter()
        .map(|grid| pair(lexicon, !grid, [weights, &COUNTING], depth))
        .sum();
    0.5 + f64::from(net) / (4 * grids) as f64
}

#[test]
fn the_tuned_weights_beat_plain_counting() {
    assert!(against_counting(&FITTED, 60, 2) > 0.53);
}

/// SPSA: two opposite nudges play each other, and the weights drift toward the winner.
#[test]
#[ignore = "takes minutes"]
fn retune() {
    const NUDGE: f64 = 45.0;
    let lexicon = english();
    let mut weights = COUNTING.map(|row| row.map(f64::from));
    for batch in 0..300 {
        let step = |seed: u64| {
            let rng = &mut random::stream(seed, 1);
            let mut signs = weights.map(|row| row.map(|_| if rng.random() { 1.0 } else { -1.0 }));
            // A square on a full grid is the unit.
            signs[0][1] = 0.0;
            let nudged = |by: f64| {
                std::array::from_fn(|row| {
                    std::array::from_fn(|at| (weights[row][at] + by * signs[row][at]) as i32)
                })
            };
            (signs, pair(lexicon, seed, [&nudged(NUDGE), &nudged(-NUDGE)], 2))
        };
        for (signs, net) in
            (20 * batch..20 * (batch + 1)).into_par_iter().map(step).collect::<Vec<_>>()
        {
            let rate = 1.5 - batch as f64 / 250.0;
            weights
                .as_flattened_mut()
                .iter_mut()
                .zip(signs.as_flattened())
                .for_each(|(weight, sign)| *weight += rate * sign * f64::from(net));
        }
    }
    let weights = weights.map(|row| row.map(|weight| weight.round() as i32));
    let share = against_counting(&weights, 300, 3);
    println!("{weights:?} wins {share:.3}");
    assert!(share > 0.5);
}
