//! What the network is told beside the board: the leave, the unseen tiles, the score and the stage.

use super::lane::Hook;
use super::lanes::Lanes;
use super::traits::{self, Traits};
use super::unseen::Unseen;
use crate::crossword::eval::{Expectation, Stage};
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::{Inputs, RULE_FEATURES, SMALL_BAGS};
use crate::crossword::{Ending, GameConfig, POINT, Pool, Rack, ScoredMove, State, Tile};
use crate::lexicon::LetterSet;

fn flag(is_so: bool) -> f32 {
    f32::from(is_so)
}

/// A move that has been made on a generator's board.
#[derive(Clone, Copy)]
pub struct Made<'a> {
    /// As it was before the move. Of its racks, only the mover's is looked at.
    pub state: &'a State,
    pub choice: &'a ScoredMove,
    /// What the mover can expect by score and leave.
    pub by_leaves: Expectation,
}

impl<'a> Made<'a> {
    /// Makes a move for as long as `look` takes.
    pub fn trying<T>(
        generator: &mut MoveGenerator,
        state: &'a State,
        choice: &'a ScoredMove,
        look: impl FnOnce(&mut MoveGenerator, Self) -> T,
    ) -> T {
        let by_leaves = generator.config().evaluation.expect(state, choice);
        generator.push(choice.action.play());
        let seen = look(generator, Self { state, choice, by_leaves });
        generator.pop();
        seen
    }
}

/// What is known of each kind of tile.
#[derive(Clone)]
pub struct Features<'a> {
    config: &'a GameConfig,
    /// If the network reads them.
    traits: Option<Vec<Traits>>,
    /// By kind, its term in a leave: alone, and together with each tile that has been kept.
    alone: Vec<f32>,
    together: Vec<Vec<f32>>,
    values: Vec<f32>,
    /// The tiles in the whole set.
    set_size: usize,
}

impl<'a> Features<'a> {
    pub fn new(config: &'a GameConfig, inputs: Inputs) -> Self {
        let tiles = &config.rules.tiles;
        Self {
            config,
            traits: (inputs == Inputs::Traits).then(|| traits::of_each_kind(config)),
            alone: terms_beside(&[], config),
            together: vec![Vec::new(); tiles.kinds().count()],
            values: tiles.kinds().map(|tile| tiles.value(tile) as f32).collect(),
            set_size: tiles.all.len(),
        }
    }

    /// Whether the network is told the leave's own best play. That takes a search for each move, and
    /// says little until the last tiles are drawn.
    pub fn has_next_turn(&self, state: &State) -> bool {
        self.traits.is_none() || state.bag <= self.config.rules.rack
    }

    /// Appends a move's features. `pool` is what its player cannot see.
    pub fn describe(
        &mut self,
        generator: &mut MoveGenerator,
        made @ Made { state, choice, .. }: Made,
        (pool, lanes): (&Pool, &Lanes),
        row: &mut Vec<f32>,
    ) {
        let (leave, size) = (state.rack().leave(choice.pick), pool.len());
        let kinds = || self.config.rules.tiles.kinds();
        let shares = kinds().map(|kind| 8.0 * pool.count(kind) as f32 / (size + 4) as f32);
        if let Some(traits) = &self.traits {
            row.extend(traits::sum(leave.iter().map(|tile| (&traits[tile.kind()], 1.0))));
            row.extend(traits::sum(traits.iter().zip(shares)));
            row.extend(rule_features(self.config, state));
        } else {
            row.extend(kinds().map(|kind| leave.iter().filter(|&&t| t == kind).count() as f32));
            row.extend(shares);
        }
        let bag = state.bag.saturating_sub(choice.action.placed());
        row.extend((0..SMALL_BAGS).map(|small| flag(bag == small && state.bag > 0)));
        row.extend(self.standing(made, bag));
        row.extend(self.tiles(made, &leave, pool));
        row.extend(self.next_turn(generator, state, leave));
        row.extend(self.last_reply(generator, state, &leave, pool));
        row.extend(hooks_for(&leave, lanes.hooks(), lanes.unseen()));
    }

    fn standing(&self, Made { state, choice, by_leaves }: Made, bag: usize) -> [f32; 8] {
        let config = self.config;
        let lead = (by_leaves.lead / by_leaves.std_dev).clamp(-3.0, 3.0) as f32;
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
    fn tiles(&mut self, Made { state, choice, .. }: Made, leave: &Rack, pool: &Pool) -> [f32; 10] {
        let (config, tiles, size) = (self.config, &self.config.rules.tiles, pool.len().max(1));
        let mean = |by_kind: &[f32]| {
            let parts = tiles.kinds().zip(by_kind).map(|(kind, x)| x * pool.count(kind) as f32);
            parts.sum::<f32>() / size as f32
        };
        let (alone, mean_value, mut together) = (mean(&self.alone), mean(&self.values), 0.0);
        for &tile in leave.iter() {
            let terms = &mut self.together[tile.kind()];
            if terms.is_empty() {
                *terms = terms_beside(&[tile], config);
            }
            together += mean(terms);
        }
        let drawn = choice.action.tiles().len().min(state.bag) as f32 / config.rules.rack as f32;
        let leave_value = choice.leave_value() as f32 / (20 * POINT) as f32;
        [
            leave_value,
            leave_value * flag(state.bag < SMALL_BAGS),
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
    fn next_turn(&self, generator: &mut MoveGenerator, state: &State, leave: Rack) -> [f32; 4] {
        let config = self.config;
        if leave.is_empty() || !self.has_next_turn(state) {
            return [0.0; 4];
        }
        let stage = if state.bag == 0 { Stage::of(state, &config.rules) } else { Stage::LastTurn };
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
    fn last_reply(
        &self,
        generator: &mut MoveGenerator,
        state: &State,
        leave: &Rack,
        pool: &Pool,
    ) -> [f32; 3] {
        if state.bag > 0 || pool.len() > self.config.rules.rack {
            return [0.0; 3];
        }
        let mut racks = state.racks;
        racks[state.mover] = *leave;
        let mover = state.waiter();
        racks[mover] = Rack::from(&pool.tiles().collect::<Vec<_>>()[..]);
        let best = generator.best(&State { racks, mover, ..*state });
        let equity = best.equity as f32 / POINT as f32;
        [best.score as f32 / 20.0, equity / 20.0, flag(best.pick == racks[mover].whole())]
    }
}

/// By kind of tile, the term in points that it adds to a leave together with these.
fn terms_beside(kept: &[Tile], config: &GameConfig) -> Vec<f32> {
    let term = |tile: Tile| config.evaluation.term(&Rack::from(kept).with(&[tile]));
    config.rules.tiles.kinds().map(term).collect()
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
