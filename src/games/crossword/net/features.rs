//! What the network is told beside the board: the leave, the unseen tiles, the score and the stage.

use super::lane::{Hook, Unseen};
use crate::games::crossword::eval::Stage;
use crate::games::crossword::movegen::Explorer;
use crate::games::crossword::{Candidate, Kit, POINT, Rack, Rules, State, Tile};
use crate::lexicon::LetterSet;

/// Each size of bag below this has a feature of its own.
const SMALL_BAGS: usize = 9;
/// The features that are not for one kind of tile.
const GENERAL: usize = SMALL_BAGS + 28;

pub fn count(rules: &Rules) -> usize {
    2 * rules.tiles.kinds().count() + GENERAL
}

fn flag(is_so: bool) -> f32 {
    f32::from(is_so)
}

/// One move, with the explorer on the board after it.
pub struct Subject<'a, 'k> {
    pub explorer: &'a mut Explorer<'k>,
    pub state: &'a State,
    pub unseen: &'a Unseen<'k>,
    pub choice: &'a Candidate,
}

impl Subject<'_, '_> {
    pub fn describe<'h>(&mut self, hooks: impl Iterator<Item = &'h Hook>, features: &mut Vec<f32>) {
        let kit = self.explorer.kit();
        let Unseen { pool, size, .. } = self.unseen;
        let leave = self.state.rack().leave(self.choice.pick);
        let kinds = || kit.rules.tiles.kinds();
        features
            .extend(kinds().map(|kind| leave.iter().filter(|&&tile| tile == kind).count() as f32));
        features.extend(kinds().map(|kind| 8.0 * pool.count(kind) as f32 / (size + 4) as f32));
        let bag = self.state.bag.saturating_sub(self.choice.action.placed());
        features.extend((0..SMALL_BAGS).map(|small| flag(bag == small && self.state.bag > 0)));
        features.extend(self.standing(bag, kit));
        features.extend(self.tiles(&leave, kit));
        features.extend(self.next_turn(leave, kit));
        features.extend(self.last_reply(&leave, kit));
        features.extend(hooks_for(&leave, hooks, &kit.rules));
    }

    fn standing(&self, bag: usize, kit: &Kit) -> [f32; 8] {
        let state = self.state;
        let expected = kit.evaluation.expect(self.state, self.choice);
        let lead = (expected.lead / expected.doubt).clamp(-3.0, 3.0) as f32;
        [
            bag.min(20) as f32 / 20.0,
            bag as f32 / kit.rules.tiles.all.len() as f32,
            flag(state.bag == 0),
            state.held[state.waiter()] as f32 / kit.rules.rack as f32,
            flag(self.choice.score == 0),
            state.scoreless as f32 / kit.rules.scoreless_limit as f32,
            lead / 2.0,
            lead.abs() / 2.0,
        ]
    }

    /// Leaves are valued for a full bag. This says how the tiles that are left differ from one.
    fn tiles(&self, leave: &Rack, kit: &Kit) -> [f32; 10] {
        let Unseen { pool, size, mean_value, .. } = self.unseen;
        let tiles = &kit.rules.tiles;
        let drawn =
            self.choice.action.tiles().len().min(self.state.bag) as f32 / kit.rules.rack as f32;
        let mean_term = |kept: &[Tile]| {
            let term = |tile: Tile| {
                let set = Rack::from(kept).with(&[tile]);
                kit.evaluation.leaves.as_ref().map_or(0, |leaves| leaves.term(&set))
                    * pool.count(tile) as i32
            };
            tiles.kinds().map(term).sum::<i32>() as f32 / (POINT as f32 * (*size).max(1) as f32)
        };
        let alone = mean_term(&[]);
        let together = leave.chunks(1).map(mean_term).sum::<f32>();
        let worth = self.choice.kept_worth() as f32 / (20 * POINT) as f32;
        [
            worth,
            worth * flag(self.state.bag < SMALL_BAGS),
            leave.len() as f32 / kit.rules.rack as f32,
            tiles.total(leave) as f32 / 10.0,
            drawn,
            mean_value / 2.0,
            alone / 2.0,
            alone * drawn,
            together / 2.0,
            together * drawn,
        ]
    }

    /// The best play that the leave has by itself.
    fn next_turn(&mut self, leave: Rack, kit: &Kit) -> [f32; 4] {
        if leave.is_empty() {
            return [0.0; 4];
        }
        let stage =
            if self.state.bag == 0 { Stage::of(self.state, &kit.rules) } else { Stage::LastTurn };
        let best = self.explorer.above(leave, stage, 0, 1, i32::MIN)[0];
        let unplayed = leave.leave(best.pick);
        let tiles = &kit.rules.tiles;
        [
            best.score.min(120) as f32 / 30.0,
            flag(unplayed.is_empty()),
            flag(best.pick == 0),
            unplayed.iter().map(|&tile| tiles.value(tile)).max().unwrap_or(0) as f32 / 8.0,
        ]
    }

    /// With the bag empty the unseen tiles are the opponent's, and their best play is known.
    fn last_reply(&mut self, leave: &Rack, kit: &Kit) -> [f32; 3] {
        if self.state.bag > 0 || self.unseen.size > kit.rules.rack {
            return [0.0; 3];
        }
        let mut racks = [*leave; 2];
        let mover = self.state.waiter();
        racks[mover] = Rack::from(&self.unseen.pool.tiles().collect::<Vec<_>>()[..]);
        let best = self.explorer.best(&State { racks, mover, ..*self.state });
        let equity = best.equity as f32 / POINT as f32;
        [best.score as f32 / 20.0, equity / 20.0, flag(best.pick == racks[mover].whole())]
    }
}

/// The best hook for a tile of the leave, the best that is likely to be left alone, and how many are.
fn hooks_for<'h>(leave: &Rack, hooks: impl Iterator<Item = &'h Hook>, rules: &Rules) -> [f32; 3] {
    let letters: LetterSet = leave[leave.blanks()..].iter().map(|tile| tile.letter()).collect();
    let mut best = 0f32;
    let mut best_exclusive = 0f32;
    let mut exclusive = 0f32;
    for hook in hooks {
        let values =
            (hook.letters & letters).iter().map(|letter| rules.tiles.value(Tile::of(letter)));
        if let Some(value) = values.max() {
            let score = hook.base + hook.factor * value as f32;
            best = best.max(score);
            best_exclusive = best_exclusive.max(score * hook.exclusive);
            exclusive += hook.exclusive;
        }
    }
    [best / 30.0, best_exclusive / 15.0, exclusive / 2.0]
}
