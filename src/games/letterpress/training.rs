//! Fits the evaluation's weights to self-play.
//!
//! `cargo test --release --lib refit -- --ignored --nocapture` prints them.

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::eval::{COUNTING, DECIDED, Evaluation, FITTED, Tapered, Weights};
use super::position::Position;
use super::situation::{breadth, path_of};
use super::tests::english;
use super::tree::Game;
use super::vocabulary::Vocabulary;
use crate::random;
use crate::search::{Clock, Deadline, Deepening, Edge, Goal, Solver, Stop, Table};

const TERMS: usize = 2 * FITTED.len();
/// The value at which a player is e times as likely to win as to lose.
const SCALE: f64 = 400.0;
const MOST_TURNS: usize = 80;

/// Plays a game from a few random moves. Returns its undecided positions, and the first player's lead.
fn play(seed: u64, players: [&Weights; 2], depth: u32) -> (Vocabulary, Vec<Position>, i32) {
    let rng = &mut random::stream(seed, 0);
    let (mut position, mut seen) = (Position::deal(rng), Vec::new());
    let vocabulary = Vocabulary::new(position.grid, english().trie());
    let players = players.map(|weights| (Evaluation::new(&vocabulary, weights), Table::new(1)));
    for turn in 0..MOST_TURNS {
        if position.is_over() {
            break;
        }
        let (evaluation, table) = &players[position.mover];
        let mut game =
            Game::new(&position, (&vocabulary, evaluation), Some(4), Deadline::default());
        let moves = game.candidates(if turn < 2 { 40 } else { 12 });
        let moves = if turn < 2 { vec![*moves.choose(rng).unwrap()] } else { moves };
        let roots = moves.into_iter().map(|ply| (Edge::unbounded(ply), false)).collect();
        let goal = Goal { lines: 1, depth: Some(depth), enough: None, narrowing: Some(breadth) };
        let mut solver = Solver::new(game, roots, goal, table, 1);
        solver.deepen(&Clock::start(None, None, Stop::default()), |_, _| {});
        let line = &solver.lines()[0];
        seen.extend(
            Some(position.clone())
                .filter(|_| (2..24).contains(&turn) && line.value.abs() < DECIDED),
        );
        position.play(&path_of(line.moves[0], &position, &vocabulary));
    }
    let [first, second] = position.owned();
    (vocabulary, seen, first.len() as i32 - second.len() as i32)
}

fn weights_of(terms: [f64; TERMS]) -> Weights {
    std::array::from_fn(|at| {
        Tapered(terms[2 * at].round() as i32, terms[2 * at + 1].round() as i32)
    })
}

/// Each position as what each term multiplies, with whether its mover won.
fn examples(seed: u64, weights: &Weights) -> Vec<([f64; TERMS], f64)> {
    let (vocabulary, positions, lead) = play(seed, [weights; 2], 3);
    let unit =
        |term: usize| weights_of(std::array::from_fn(|at| if at == term { 1e4 } else { 0.0 }));
    let units: Vec<_> = (0..TERMS).map(|term| Evaluation::new(&vocabulary, &unit(term))).collect();
    let example = |position: &Position| {
        let features =
            std::array::from_fn(|term| f64::from(units[term].of(position.ownership)) / 1e4);
        (features, 0.5 + f64::from(lead.signum()) * (0.5 - position.mover as f64))
    };
    positions.iter().map(example).collect()
}

/// Logistic regression, a term at a time.
fn fit(examples: &[([f64; TERMS], f64)]) -> Weights {
    let (mut terms, mut logits) = ([0.0; TERMS], vec![0.0_f64; examples.len()]);
    for term in (0..TERMS).cycle().take(TERMS * 400) {
        // A weak pull toward zero settles the terms that are seldom seen.
        let (mut slope, mut curve) = (-3.0 * terms[term], 3.0);
        for ((features, won), logit) in examples.iter().zip(&logits) {
            let chance = (1.0 + (-logit).exp()).recip();
            slope += (won - chance) * features[term];
            curve += chance * (1.0 - chance) * features[term].powi(2);
        }
        let step = 1.5 * slope / curve;
        terms[term] += step;
        logits
            .iter_mut()
            .zip(examples)
            .for_each(|(logit, (features, _))| *logit += step * features[term]);
    }
    weights_of(terms.map(|term| term * SCALE))
}

/// The share of games that these weights win against plain counting, over both seats of each grid.
fn against_counting(weights: &Weights, grids: u64) -> f64 {
    let pair = |grid: u64| {
        play(!grid, [weights, &COUNTING], 2).2.signum()
            - play(!grid, [&COUNTING, weights], 2).2.signum()
    };
    0.5 + f64::from((0..grids).into_par_iter().map(pair).sum::<i32>()) / (4 * grids) as f64
}

#[test]
fn the_fitted_weights_beat_plain_counting() {
    assert!(against_counting(&FITTED, 40) > 0.55);
}

#[test]
#[ignore = "takes minutes"]
fn refit() {
    let mut weights = COUNTING;
    for games in [0..1500, 1500..5000] {
        weights = fit(&games
            .into_par_iter()
            .flat_map_iter(|seed| examples(seed, &weights))
            .collect::<Vec<_>>());
        let share = against_counting(&weights, 300);
        println!("{weights:?} wins {share:.3}");
        assert!(share > 0.5);
    }
}
