//! Guesses at where the unseen tiles are.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::crossword::pool::{chance_of_draw, every_draw};
use crate::crossword::{Deal, Position, Rack, Rules, State, Tile};
use crate::random;

/// The largest bag whose worlds can all be visited.
pub const ENUMERATED_BAG: usize = 4;
/// No belief rules out an enumerated world: each keeps this share of its plain chance.
const SURPRISE: f64 = 0.02;
/// Steps of this size spread evenly between 0 and 1, however few are taken.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// Sets of unseen tiles that the opponent may be known to hold, each with its chance. The rest of
/// the rack is random.
pub type Belief = Vec<(Rack, f64)>;

pub fn no_belief() -> Belief {
    vec![(Rack::default(), 1.0)]
}

pub struct Worlds {
    state: State,
    unseen: Vec<Tile>,
    seed: u64,
    belief: Belief,
    /// The chances of the belief, added up so far.
    totals: Vec<f64>,
    /// Each possible bag with its chance, in random order with the likelier ones sooner.
    enumeration: Option<Vec<(Rack, f64)>>,
}

impl Worlds {
    pub fn sampled(position: &Position, rules: &Rules, seed: u64, belief: Belief) -> Self {
        let state = position.state;
        let unseen = position.unseen(rules).tiles().collect();
        let add = |total: &mut f64, &(_, chance): &(Rack, f64)| {
            *total += chance;
            Some(*total)
        };
        let totals = belief.iter().scan(0.0, add).collect();
        Self { state, unseen, seed, belief, totals, enumeration: None }
    }

    /// Every world is visited if they are few.
    pub fn enumerated(mut self) -> Self {
        let state = self.state;
        if state.bag > ENUMERATED_BAG || state.rack().len() < state.held(state.mover) {
            return self;
        }
        let unseen = &self.unseen;
        let beside = |&(held, chance): &(Rack, f64)| {
            let mut spare = held;
            (unseen.iter().copied().filter(|&tile| !spare.remove(tile)).collect(), chance)
        };
        let pools: Vec<(Vec<Tile>, f64)> = self.belief.iter().map(beside).collect();
        let rng = &mut random::stream(self.seed, 0);
        let weigh = |(bag, plain): (Rack, f64)| {
            let believed: f64 =
                pools.iter().map(|(pool, chance)| chance * chance_of_draw(pool, &bag)).sum();
            let chance = believed + SURPRISE * (plain - believed);
            (-rng.random::<f64>().ln() / chance, (bag, chance))
        };
        let mut bags: Vec<_> = every_draw(unseen, state.bag).into_iter().map(weigh).collect();
        bags.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.enumeration = Some(bags.into_iter().map(|(_, bag)| bag).collect());
        self
    }

    pub fn count(&self) -> Option<usize> {
        self.enumeration.as_ref().map(Vec::len)
    }

    /// The bag of an enumerated world, and its chance.
    pub fn bag(&self, world: usize) -> (Rack, f64) {
        self.enumeration.as_ref().map(|bags| bags[world]).unwrap_or_default()
    }

    /// The tiles that the opponent is taken to have kept in a sampled world.
    pub fn kept(&self, world: usize) -> Rack {
        let share = (0.5 + GOLDEN * world as f64).fract();
        self.belief[self.totals.partition_point(|&total| total < share).min(self.belief.len() - 1)]
            .0
    }

    /// The world with this number, and its weight.
    pub fn deal(&self, world: usize) -> (Deal, f64) {
        if let Some(bags) = &self.enumeration {
            let (bag, chance) = bags[world];
            let mut tiles = self.unseen.clone();
            let mut spare = bag;
            tiles.retain(|&tile| !spare.remove(tile));
            tiles.extend(bag.iter());
            return (Deal::new(self.state, &tiles, 0), chance * bags.len() as f64);
        }
        let (tiles, exchange_seed) = self.shuffled(world);
        (Deal::new(self.state, &tiles, exchange_seed), 1.0)
    }

    /// The unseen tiles of a sampled world, in the order that they are dealt: first those that the
    /// opponent kept. With them comes the seed for the world's exchanges.
    pub fn shuffled(&self, world: usize) -> (Vec<Tile>, u64) {
        // The copies that were kept are set aside first, or the shuffle would decide which they are.
        let kept = self.kept(world);
        let mut spare = self.kept(world);
        let mut places: Vec<Option<Tile>> =
            self.unseen.iter().map(|&tile| (!spare.remove(tile)).then_some(tile)).collect();
        // Worlds in a row share a shuffle and take its racks in turn, so that each tile is the
        // opponent's about as often as it should be.
        let racked = (places.len() - self.state.bag).max(1);
        let racks = (places.len() / racked).max(1);
        let rng = &mut random::stream(self.seed, (world / racks) as u64);
        places.shuffle(rng);
        places.rotate_left(world % racks * racked);
        let tiles = kept.iter().copied().chain(places.into_iter().flatten()).collect();
        (tiles, rng.random::<u64>() ^ world as u64)
    }
}
