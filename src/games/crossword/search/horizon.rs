//! What a position promises where a search stops looking.

use crate::games::crossword::eval::Expectation;
use crate::games::crossword::movegen::Explorer;
use crate::games::crossword::{Deal, Move, State};

/// How many points each turn of a greedy finish may be off by.
const DOUBT_PER_TURN: f64 = 4.0;

/// That of the player to move. The explorer is on the deal's board.
pub fn expect(explorer: &mut Explorer, deal: &Deal) -> Expectation {
    if deal.state.over || deal.state.bag == 0 {
        return finish_greedily(explorer, deal.clone());
    }
    let outlook = explorer.kit().evaluation.winning.outlook(deal.state.bag);
    Expectation { lead: deal.lead() + outlook.tempo, doubt: outlook.doubt }
}

/// With the bag empty, both players make their best static moves to the end.
fn finish_greedily(explorer: &mut Explorer, mut deal: Deal) -> Expectation {
    let kit = explorer.kit();
    let player = deal.state.mover;
    let mut turns = 0;
    let mut passes = 0;
    while !deal.state.over && passes < 2 {
        let choice = explorer.best(&deal.state);
        deal.play(&choice, kit);
        explorer.push(choice.action.play());
        passes = if choice.action == Move::Pass { passes + 1 } else { 0 };
        turns += 1;
    }
    (0..turns).for_each(|_| explorer.pop());
    let lead = State { mover: player, over: true, ..deal.state }.settled_spread(&kit.rules);
    Expectation { lead: lead.into(), doubt: DOUBT_PER_TURN * f64::from(turns) }
}
