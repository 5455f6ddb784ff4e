//! How a game's clock is shared among its turns.

use crate::common::Pace;
use crate::crossword::eval::Expectation;
use crate::crossword::{GameConfig, State};

/// About how many tiles both players use in a round, for each tile of a rack.
const ROUND: f64 = 1.25;
/// Kept for the turns that follow the first of an endgame, and for a game that drags on.
const RESERVE: f64 = 1.5;
/// What a turn gets when the game is as good as decided, beside one in a level game.
const DECIDED: f64 = 0.35;

/// How much time is worth with this bag, beside a turn in mid-game.
fn weight(bag: usize, rack: usize) -> f64 {
    match bag {
        0 => 2.0,
        _ if bag <= rack => 4.0,
        _ if bag <= 2 * rack => 2.0,
        _ => 1.0,
    }
}

pub fn pace(state: &State, config: &GameConfig) -> Pace {
    let rack = config.rules.rack;
    let outlook = config.evaluation.winning.outlook(state.bag);
    let round = (ROUND * rack as f64).round() as usize;
    let next = |&bag: &usize| (bag > 0).then(|| bag.saturating_sub(round));
    let later: Vec<usize> = std::iter::successors(next(&state.bag), next).collect();
    // A rack that has not been looked at may hold a bingo, so the deviation is wider than the table's.
    let lead = f64::from(state.spread()) + outlook.tempo;
    let chance = Expectation { lead, std_dev: 1.5 * outlook.std_dev }.chance();
    let now = weight(state.bag, rack) * (DECIDED + (1.0 - DECIDED) * 4.0 * chance * (1.0 - chance));
    let rest: f64 = later.iter().map(|&bag| weight(bag, rack) * (1.0 + DECIDED) / 2.0).sum();
    Pace { share: now / (now + rest + RESERVE), turns: later.len() + 2 }
}
