//! What the network is told beside the board: the leave, the unseen tiles, the score and the stage.

use super::lane::{Hook, Unseen};
use crate::crossword::eval::Stage;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::SMALL_BAGS;
use crate::crossword::{GameConfig, POINT, Rack, Rules, ScoredMove, State, Tile};
use crate::lexicon::LetterSet;

fn flag(is_so: bool) -> f32 {
    f32::from(is_so)
}

/// One move, with the generator on the board after it.
pub struct Subject<'a, 'k> {
    pub generator: &'a mut MoveGenerator<'k>,
    pub state: &'a State,
    pub unseen: &'a Unseen<'k>,
    pub choice: &'a ScoredMove,
}

impl Subject<'_, '_> {
    pub fn describe<'h>(&mut self, hooks: impl Iterator<Item = &'h Hook>, features: &mut Vec<f32>) {
        let config = self.generator.config();
        let Unseen { pool, size, .. } = self.unseen;
        let leave = self.state.rack().leave(self.choice.pick);
        let kinds = || config.rules.tiles.kinds();
        features
            .extend(kinds().map(|kind| leave.iter().filter(|&&tile| tile == kind).count() as f32));
        features.extend(kinds().map(|kind| 8.0 * pool.count(kind) as f32 / (size + 4) as f32));
        let bag = self.state.bag.saturating_sub(self.choice.action.placed());
        features.extend((0..SMALL_BAGS).map(|small| flag(bag == small && self.state.bag > 0)));
        features.extend(self.standing(bag, config));
        features.extend(self.tiles(&leave, config));
        features.extend(self.next_turn(leave, config));
        features.extend(self.last_reply(&leave, config));
        features.extend(hooks_for(&leave, hooks, &config.rules));
    }

    fn standing(&self, bag: usize, config: &GameConfig) -> [f32; 8] {
        let state = self.state;
        let expected = config.evaluation.expect(self.state, self.choice);
        let lead = (expected.lead / expected.std_dev).clamp(-3.0, 3.0) as f32;
        [
            bag.min(20) as f32 / 20.0,
            bag as f32 / config.rules.tiles.all.len() as f32,
            flag(state.bag == 0),
            state.held[state.waiter()] as f32 / config.rules.rack as f32,
            flag(self.choice.score == 0),
            state.scoreless as f32 / config.rules.scoreless_limit as f32,
            lead / 2.0,
            lead.abs() / 2.0,
        ]
    }

    /// Leaves are valued for a full bag. This says how the tiles that are left differ from one.
    fn tiles(&self, leave: &Rack, config: &GameConfig) -> [f32; 10] {
        let Unseen { pool, size, mean_value, .. } = self.unseen;
        let tiles = &config.rules.tiles;
        let drawn =
            self.choice.action.tiles().len().min(self.state.bag) as f32 / config.rules.rack as f32;
        let mean_term = |kept: &[Tile]| {
            let term = |tile: Tile| {
                let set = Rack::from(kept).with(&[tile]);
                config.evaluation.leaves.as_ref().map_or(0, |leaves| leaves.term(&set))
                    * pool.count(tile) as i32
            };
            tiles.kinds().map(term).sum::<i32>() as f32 / (POINT as f32 * (*size).max(1) as f32)
        };
        let alone = mean_term(&[]);
        let together = leave.chunks(1).map(mean_term).sum::<f32>();
        let leave_value = self.choice.leave_value() as f32 / (20 * POINT) as f32;
        [
            leave_value,
            leave_value * flag(self.state.bag < SMALL_BAGS),
            leave.len() as f32 / config.rules.rack as f32,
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
    fn next_turn(&mut self, leave: Rack, config: &GameConfig) -> [f32; 4] {
        if leave.is_empty() {
            return [0.0; 4];
        }
        let stage = if self.state.bag == 0 {
            Stage::of(self.state, &config.rules)
        } else {
            Stage::LastTurn
        };
        let best = self.generator.above(leave, stage, 0, 1, i32::MIN)[0];
        let unplayed = leave.leave(best.pick);
        let tiles = &config.rules.tiles;
        [
            best.score.min(120) as f32 / 30.0,
            flag(unplayed.is_empty()),
            flag(best.pick == 0),
            unplayed.iter().map(|&tile| tiles.value(tile)).max().unwrap_or(0) as f32 / 8.0,
        ]
    }

    /// With the bag empty the unseen tiles are the opponent's, and their best play is known.
    fn last_reply(&mut self, leave: &Rack, config: &GameConfig) -> [f32; 3] {
        if self.state.bag > 0 || self.unseen.size > config.rules.rack {
            return [0.0; 3];
        }
        let mut racks = [*leave; 2];
        let mover = self.state.waiter();
        racks[mover] = Rack::from(&self.unseen.pool.tiles().collect::<Vec<_>>()[..]);
        let best = self.generator.best(&State { racks, mover, ..*self.state });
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
