//! What a position promises where a search stops looking.

use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{Action, Deal, State};

/// A greedy finish is cut off here, in case rules let players exchange for ever.
const MOST_TURNS: u32 = 64;
/// How many points each turn of a greedy finish may be off by.
const STD_DEV_PER_TURN: f64 = 4.0;

/// The final lead that the player to move can expect. `generator` must be on the deal's board.
pub fn expect(generator: &mut MoveGenerator, deal: &Deal) -> Expectation {
    if deal.state.over || deal.state.bag == 0 {
        return finish_greedily(generator, deal.clone());
    }
    let outlook = generator.config().evaluation.winning.outlook(deal.state.bag);
    Expectation { lead: deal.lead() + outlook.tempo, std_dev: outlook.std_dev }
}

/// The mover's final lead if both players make their best static moves to the end.
pub fn finish_greedily(generator: &mut MoveGenerator, mut deal: Deal) -> Expectation {
    let config = generator.config();
    let player = deal.state.mover;
    let mut turns = 0;
    let mut passes = 0;
    while !deal.state.over && passes < 2 && turns < MOST_TURNS {
        let choice = generator.best(&deal.state);
        deal.play(&choice, config);
        generator.push(choice.action.play());
        passes = if choice.action == Action::Pass { passes + 1 } else { 0 };
        turns += 1;
    }
    (0..turns).for_each(|_| generator.pop());
    let lead = State { mover: player, over: true, ..deal.state }.settled_spread(&config.rules);
    Expectation { lead: lead.into(), std_dev: STD_DEV_PER_TURN * f64::from(turns) }
}
