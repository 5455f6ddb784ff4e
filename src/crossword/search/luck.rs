//! Taking the luck of the draw out of a playout.
//!
//! Candidates keep different tiles and open different lanes, so even in one world a bingo falls to
//! one of them and not to another. A quick estimate of a rack's next turn foresees most of that. A
//! draw's luck is the estimate for its rack, less the mean over other draws from the same bag. It
//! averages zero however poor the estimate is, and subtracting it leaves a third of the variance.

use std::sync::Arc;

use crate::crossword::eval::Expectation;
use crate::crossword::movegen::BingoSpots;
use crate::crossword::tile::KINDS;
use crate::crossword::{Deal, GameConfig, MAX_RACK, Rack, Tile};
use crate::search::Value;

/// How many draws are averaged, the real one among them.
const DRAWS: usize = 10;

// The estimate is a least-squares fit to the equity of the best move in games of Scrabble.
const PLAIN_TURN: f32 = 33.0;
const BINGO_TURN: f32 = 15.0;
const PER_BINGO_POINT: f32 = 0.8;
/// What a leave's terms count for on a whole rack. A bad tile counts for little, as it can be played.
const GOOD_TILE: f32 = 0.9;
const BAD_TILE: f32 = 0.4;
const PAIR: f32 = 0.7;

/// How a rack was filled: `count` tiles of a shuffled `pool`, from its place `first` on.
pub struct Draw<'a> {
    pub kept: Rack,
    pub pool: &'a [Tile],
    pub first: usize,
    pub count: usize,
}

impl Draw<'_> {
    /// Whether other tiles could have come.
    pub fn has_luck(&self) -> bool {
        self.count > 0 && self.count < self.pool.len()
    }
}

/// Estimates the equity of a rack's best move.
#[derive(Clone)]
pub struct RackValues<'a> {
    config: &'a GameConfig,
    /// By kind of tile: what it adds alone, and beside each other kind.
    terms: Arc<[(f32, [f32; KINDS])]>,
}

impl<'a> RackValues<'a> {
    pub fn new(config: &'a GameConfig) -> Self {
        let tiles = &config.rules.tiles;
        let term = |set: &[Tile]| config.evaluation.term(&Rack::from(set));
        let terms_of = |tile: Tile| {
            let mut pairs = [0.0; KINDS];
            tiles.kinds().for_each(|other| pairs[other.kind()] = PAIR * term(&[tile, other]));
            let alone = term(&[tile]);
            (alone * if alone > 0.0 { GOOD_TILE } else { BAD_TILE }, pairs)
        };
        Self { config, terms: tiles.kinds().map(terms_of).collect() }
    }

    fn estimate(&self, rack: &[Tile], spots: &BingoSpots) -> f32 {
        if rack.len() == self.config.rules.rack
            && let Some(score) = spots.score(rack, self.config)
        {
            return BINGO_TURN + PER_BINGO_POINT * score as f32;
        }
        let added = |(at, tile): (usize, &Tile)| {
            let (alone, pairs) = &self.terms[tile.kind()];
            alone + rack[..at].iter().map(|other| pairs[other.kind() % KINDS]).sum::<f32>()
        };
        PLAIN_TURN + rack.iter().enumerate().map(added).sum::<f32>()
    }

    /// What the mover of a deal for two owes to their last draw.
    pub fn luck(&self, draw: &Draw, deal: &Deal, spots: &BingoSpots) -> Value {
        let state = &deal.state;
        let later_bag = state.bag.saturating_sub(self.config.rules.rack.div_ceil(2));
        let outlook = self.config.evaluation.winning.outlook(later_bag);
        let lead =
            f64::from(state.scores[state.mover]) - deal.worth(state.waiter()) - outlook.tempo;
        self.luck_by(draw, spots, |points| Value {
            edge: Expectation { lead: lead + points, std_dev: outlook.std_dev }.chance(),
            gain: points,
        })
    }

    /// A draw's luck, where `worth` gives the value of a turn with so much equity. Neither that nor
    /// the board's `spots` may depend on the draw.
    pub fn luck_by(&self, draw: &Draw, spots: &BingoSpots, worth: impl Fn(f64) -> Value) -> Value {
        let &Draw { kept, pool, first, count } = draw;
        let mut rack = [Tile::BLANK; MAX_RACK];
        rack[..kept.len()].copy_from_slice(&kept);
        // The other draws lie at even steps around the pool, so that they share few tiles.
        let draws = DRAWS.min(pool.len());
        let mut value = |number: usize| {
            let start = first + number * pool.len() / draws;
            for (at, slot) in (start..).zip(&mut rack[kept.len()..][..count]) {
                *slot = pool[at % pool.len()];
            }
            worth(self.estimate(&rack[..kept.len() + count], spots).into())
        };
        let real = value(0);
        real - (1..draws).map(value).fold(real, |sum, other| sum + other) * (draws as f64).recip()
    }
}
