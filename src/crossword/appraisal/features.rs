//! What the network is told beside the board: the leave, the unseen tiles, the score and the stage.

use super::lane::Hook;
use super::traits::{self, TRAITS, Traits};
use super::unseen::Unseen;
use crate::crossword::eval::Stage;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::{Inputs, RULE_FEATURES, SMALL_BAGS};
use crate::crossword::tile::KINDS;
use crate::crossword::{Ending, GameConfig, POINT, Rack, ScoredMove, State, Tile};
use crate::lexicon::LetterSet;

fn flag(is_so: bool) -> f32 {
    f32::from(is_so)
}

/// What the features of all the moves in one position have in common.
pub struct Features<'a> {
    config: &'a GameConfig,
    state: &'a State,
    /// By kind of tile, if the network reads them.
    traits: Option<Vec<Traits>>,
    /// The features that follow those of the leave: the unseen tiles, and with traits the rules.
    shared: Vec<f32>,
    /// The mean term of an unseen tile in a leave: alone, and together with each kind on the rack.
    alone: f32,
    together: [f32; KINDS],
    /// The tiles in the whole set.
    set_size: usize,
}

impl<'a> Features<'a> {
    pub fn new(config: &'a GameConfig, state: &'a State, unseen: &Unseen, inputs: Inputs) -> Self {
        let (tiles, Unseen { pool, size, .. }) = (&config.rules.tiles, unseen);
        let mean_term = |kept: &[Tile]| {
            let term = |tile: Tile| {
                let set = Rack::from(kept).with(&[tile]);
                config.evaluation.leaves.as_ref().map_or(0, |leaves| leaves.term(&set))
                    * pool.count(tile) as i32
            };
            tiles.kinds().map(term).sum::<i32>() as f32 / (POINT as f32 * (*size).max(1) as f32)
        };
        let mut together = [0.0; KINDS];
        state.rack().iter().for_each(|&tile| together[tile.kind()] = mean_term(&[tile]));
        let shares = tiles.kinds().map(|kind| 8.0 * pool.count(kind) as f32 / (size + 4) as f32);
        let traits = (inputs == Inputs::Traits).then(|| traits::of_each_kind(config));
        let shared = match &traits {
            Some(traits) => {
                [&traits::sum(traits.iter().zip(shares))[..], &rule_features(config, state)]
                    .concat()
            }
            None => shares.collect(),
        };
        let (alone, set_size) = (mean_term(&[]), tiles.all.len());
        Self { config, state, traits, shared, alone, together, set_size }
    }

    /// Whether the network is told the leave's own best play. That takes a search for each move, and
    /// says little until the last tiles are drawn.
    pub fn has_next_turn(&self) -> bool {
        self.traits.is_none() || self.state.bag <= self.config.rules.rack
    }

    /// Fills a row of zeros with a move's features. `generator` and `hooks` are of the board after it.
    pub fn describe<'h>(
        &self,
        generator: &mut MoveGenerator,
        choice: &ScoredMove,
        unseen: &Unseen,
        hooks: impl Iterator<Item = &'h [Hook]>,
        mut row: &mut [f32],
    ) {
        let leave = self.state.rack().leave(choice.pick);
        let of_leave = if let Some(traits) = &self.traits {
            row[..TRAITS]
                .copy_from_slice(&traits::sum(leave.iter().map(|t| (&traits[t.kind()], 1.0))));
            TRAITS
        } else {
            leave.iter().for_each(|tile| row[tile.kind()] += 1.0);
            self.shared.len()
        };
        row = &mut row[of_leave..];
        let bag = self.state.bag.saturating_sub(choice.action.placed());
        let small_bags: [f32; SMALL_BAGS] =
            std::array::from_fn(|small| flag(bag == small && self.state.bag > 0));
        for part in [
            &self.shared[..],
            &small_bags,
            &self.standing(choice, bag),
            &self.tiles(choice, &leave, unseen),
            &self.next_turn(generator, leave),
            &self.last_reply(generator, &leave, unseen),
            &hooks_for(&leave, hooks, unseen),
        ] {
            row[..part.len()].copy_from_slice(part);
            row = &mut row[part.len()..];
        }
        invariant!(row.is_empty());
    }

    fn standing(&self, choice: &ScoredMove, bag: usize) -> [f32; 8] {
        let Self { config, state, .. } = *self;
        let expected = config.evaluation.expect(self.state, choice);
        let lead = (expected.lead / expected.std_dev).clamp(-3.0, 3.0) as f32;
        [
            bag.min(20) as f32 / 20.0,
            bag as f32 / self.set_size as f32,
            flag(state.bag == 0),
            state.held(state.waiter()) as f32 / config.rules.rack as f32,
            flag(choice.score == 0),
            state.scoreless as f32 / config.rules.scoreless_limit as f32,
            lead / 2.0,
            lead.abs() / 2.0,
        ]
    }

    /// Leaves are valued for a full bag. This says how the tiles that are left differ from one.
    fn tiles(&self, choice: &ScoredMove, leave: &Rack, unseen: &Unseen) -> [f32; 10] {
        let Self { config, alone, .. } = *self;
        let (tiles, mean_value) = (&config.rules.tiles, unseen.mean_value);
        let drawn =
            choice.action.tiles().len().min(self.state.bag) as f32 / config.rules.rack as f32;
        let together = leave.iter().map(|tile| self.together[tile.kind()]).sum::<f32>();
        let leave_value = choice.leave_value() as f32 / (20 * POINT) as f32;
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
    fn next_turn(&self, generator: &mut MoveGenerator, leave: Rack) -> [f32; 4] {
        let config = self.config;
        if leave.is_empty() || !self.has_next_turn() {
            return [0.0; 4];
        }
        let stage = if self.state.bag == 0 {
            Stage::of(self.state, &config.rules)
        } else {
            Stage::LastTurn
        };
        let best = generator.above(leave, stage, 0, 1, i32::MIN)[0];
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
    fn last_reply(&self, generator: &mut MoveGenerator, leave: &Rack, unseen: &Unseen) -> [f32; 3] {
        if self.state.bag > 0 || unseen.size > self.config.rules.rack {
            return [0.0; 3];
        }
        let mut racks = self.state.racks;
        racks[self.state.mover] = *leave;
        let mover = self.state.waiter();
        racks[mover] = Rack::from(&unseen.pool.tiles().collect::<Vec<_>>()[..]);
        let best = generator.best(&State { racks, mover, ..*self.state });
        let equity = best.equity as f32 / POINT as f32;
        [best.score as f32 / 20.0, equity / 20.0, flag(best.pick == racks[mover].whole())]
    }
}

/// What tells one game from another, beside its board and its tiles.
fn rule_features(config: &GameConfig, state: &State) -> [f32; RULE_FEATURES] {
    let (rules, outlook) = (&config.rules, config.evaluation.winning.outlook(state.bag));
    [
        rules.bingo.min(100) as f32 / 50.0,
        flag(rules.ending == Ending::LastTurns),
        flag(state.exchangeable(rules) > 0),
        outlook.tempo as f32 / 20.0,
        outlook.std_dev as f32 / 100.0,
    ]
}

/// The best hook for a tile of the leave, the best that is likely to be left alone, and how many are.
fn hooks_for<'h>(
    leave: &Rack,
    hooks: impl Iterator<Item = &'h [Hook]>,
    unseen: &Unseen,
) -> [f32; 3] {
    let letters: LetterSet = leave[leave.blanks()..].iter().map(|tile| tile.letter()).collect();
    let letters = unseen.ranked(letters);
    let [mut best, mut best_exclusive, mut exclusive] = [0f32; 3];
    let greater = |one: f32, other: f32| if one > other { one } else { other };
    for lane in hooks.take_while(|_| letters != 0) {
        for hook in lane {
            let fitting = hook.letters & letters;
            let value = unseen.values[fitting.trailing_zeros() as usize];
            let score = flag(fitting != 0) * (hook.base + hook.factor * value);
            best = greater(best, score);
            best_exclusive = greater(best_exclusive, score * hook.exclusive);
            exclusive += flag(fitting != 0) * hook.exclusive;
        }
    }
    [best / 30.0, best_exclusive / 15.0, exclusive / 2.0]
}
