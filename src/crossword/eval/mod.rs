//! What a move and a position are worth without lookahead.

mod leaves;
mod winning;

use std::sync::Arc;

pub use leaves::{Leaves, Multisets, foreign};
pub use winning::{Expectation, Outlook, WinTable};

use super::net::Net;
use super::{Action, Ending, MAX_RACK, POINT, Rack, Rules, ScoredMove, State};

/// Indexed by a `RackMask` of tiles played: the value of the tiles kept, in hundredths of a point.
pub type LeaveValues = [i32; 1 << MAX_RACK];

/// The name of values that no training went into.
pub const GUESSED: &str = "guessed";

/// A pass gives up a turn and keeps the same trouble.
const PASS_COST: i32 = 20 * POINT;
/// With the bag empty, a player who does not go out gives the opponent another turn.
const NOT_OUT_COST: i32 = 10 * POINT;

/// A penalty that ranks a move behind nearly any other, yet fits 16 bits in whole points.
const UNWANTED: i32 = 10_000 * POINT;

/// What the worth of kept tiles depends on, beside the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// More tiles will be drawn.
    Drawing,
    /// The bag is empty, and the opponents hold tiles of this value.
    RacingOut(i32),
    /// The same, but exactly as if the game ended before the mover's next turn.
    Settling(i32),
    /// Only the score counts.
    LastTurn,
    /// Only the score counts, and only a play of every tile.
    GoingOut,
}

impl Stage {
    pub fn of(state: &State, rules: &Rules) -> Self {
        match rules.ending {
            _ if state.bag > 0 => Self::Drawing,
            Ending::Out => Self::RacingOut(state.opposing_value(rules)),
            Ending::LastTurns => Self::LastTurn,
        }
    }
}

#[derive(Clone)]
pub struct Evaluation {
    /// `None` plays for the highest score.
    pub leaves: Option<Arc<Leaves>>,
    pub winning: Arc<WinTable>,
    /// Reranks the best moves by leaves.
    pub net: Option<Arc<Net>>,
}

impl Evaluation {
    /// The name of the leaves, followed by that of any network: `scrabble+scrabble.net`.
    pub fn name(&self) -> String {
        let leaves = self.leaves.as_ref().map_or("none", |leaves| &leaves.name);
        self.net.as_ref().map_or(leaves.into(), |net| format!("{leaves}+{}.net", net.name))
    }

    /// What the tiles that a move keeps add to their holder's later turns.
    pub fn kept(&self, choice: &ScoredMove) -> i32 {
        let is_charged = self.leaves.is_some() && choice.action == Action::Pass;
        choice.leave_value() + if is_charged { PASS_COST } else { 0 }
    }

    /// What a set of tiles adds to a leave beyond what its parts do, in points.
    pub fn term(&self, set: &Rack) -> f32 {
        self.leaves.as_ref().map_or(0, |leaves| leaves.term(set)) as f32 / POINT as f32
    }

    /// What the mover can expect after a move, by its score and its leave.
    pub fn expect(&self, state: &State, choice: &ScoredMove) -> Expectation {
        let Outlook { tempo, std_dev } =
            *self.winning.outlook(state.bag.saturating_sub(choice.action.placed()));
        let lead = f64::from(state.spread()) + f64::from(choice.equity) / f64::from(POINT);
        Expectation { lead: lead - tempo, std_dev }
    }

    /// Fills in the value of what is kept, for each choice of tiles from the rack.
    #[inline(always)]
    pub fn value_leaves(
        &self,
        rack: &Rack,
        stage: Stage,
        rules: &Rules,
        leave_values: &mut LeaveValues,
    ) {
        let leave_values = &mut leave_values[..1 << rack.len()];
        match (&self.leaves, stage) {
            (_, Stage::GoingOut) => {
                leave_values.fill(-UNWANTED);
                leave_values[usize::from(rack.whole())] = 0;
            }
            (_, Stage::Settling(theirs)) => value_leftovers(rack, theirs, 0, rules, leave_values),
            (None, _) | (_, Stage::LastTurn) => leave_values.fill(0),
            (Some(leaves), Stage::Drawing) => {
                leaves.of_each_pick(rack, leave_values);
                leave_values[0] = leave_values[0].min(0) - PASS_COST;
            }
            (Some(_), Stage::RacingOut(theirs)) => {
                value_leftovers(rack, theirs, NOT_OUT_COST, rules, leave_values);
            }
        }
    }
}

/// Tiles that are kept count twice against their holder, beside `cost`. Going out wins the
/// opponent's, which are worth `theirs`.
#[inline(always)]
fn value_leftovers(rack: &Rack, theirs: i32, cost: i32, rules: &Rules, values: &mut [i32]) {
    values[0] = -2 * POINT * rules.tiles.total(rack) - cost;
    for (slot, &tile) in rack.iter().enumerate() {
        let (without, with) = values.split_at_mut(1 << slot);
        for (with, without) in with.iter_mut().zip(without) {
            *with = *without + 2 * POINT * rules.tiles.value(tile);
        }
    }
    values[usize::from(rack.whole())] = 2 * POINT * theirs;
}
