//! The ways that the unseen tiles may lie.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::crossword::known_bag::{KnownBag, Refill, without};
use crate::crossword::pool::{count_draws, every_draw};
use crate::crossword::{Deal, Position, Rack, Rules, State, Tile};
use crate::random::{self, Rng};

/// The largest bag whose worlds can all be visited.
pub const ENUMERATED_BAG: usize = 4;
/// With no more than this, there is time to try many moves in all of them.
pub const FEW_TILES: usize = 2;
/// The largest of a pre-endgame. With that, worlds are visited only if no more than this.
pub const PRE_ENDGAME_BAG: usize = 7;
const MOST_WORLDS_OF_A_LARGER_BAG: f64 = 36.0;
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
    known_bag: KnownBag,
    seed: u64,
    pub belief: Belief,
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
        Self {
            state,
            unseen,
            known_bag: KnownBag::default(),
            seed,
            belief,
            totals,
            enumeration: None,
        }
    }

    /// Only worlds that fit what the mover knows of the bag. The belief must not hold those tiles.
    pub fn knowing(self, known_bag: KnownBag) -> Self {
        Self { known_bag, ..self }
    }

    /// Whether the racks at the root are other than plain draws from the unseen tiles.
    pub fn knows_the_bag(&self) -> bool {
        !self.known_bag.tiles.is_empty()
    }

    /// The chance of each bag in a game for two.
    fn bags(&self, belief: &Belief) -> BTreeMap<Rack, f64> {
        let (known, seat) = (&self.known_bag, self.state.waiter());
        let Refill { drawn, returned } = known.refills[seat];
        let old = known.held_throughout(&self.state, seat);
        let drawn = drawn.min(self.unseen.len() - self.state.bag - old);
        let mut bags = BTreeMap::new();
        for (kept, believed) in belief {
            let others = without(&without(&self.unseen, &known.tiles), kept);
            for (held, chance) in every_draw(&others, old.saturating_sub(kept.len())) {
                let rest = without(&self.unseen, &held.with(kept));
                for (thrown, of_thrown) in every_draw(&without(&others, &held), returned) {
                    for (new, of_new) in every_draw(&without(&rest, &thrown), drawn) {
                        *bags.entry(Rack::from(&without(&rest, &new)[..])).or_default() +=
                            believed * chance * of_thrown * of_new;
                    }
                }
            }
        }
        bags
    }

    /// Every world is visited if they are few.
    pub fn enumerated(self) -> Self {
        let is_few = self.state.bag <= ENUMERATED_BAG && self.state.is_known(self.state.mover);
        if is_few { self.every_one() } else { self }
    }

    /// The same for any pre-endgame. Those of a larger bag are few once most of the other rack is known.
    pub fn of_pre_endgame(self) -> Self {
        let is_few = count_draws(&self.unseen, self.state.bag) <= MOST_WORLDS_OF_A_LARGER_BAG;
        if is_few { self.every_one() } else { self.enumerated() }
    }

    fn every_one(mut self) -> Self {
        let state = self.state;
        let (plain, believed) = (self.bags(&no_belief()), self.bags(&self.belief));
        let rng = &mut random::stream(self.seed, 0);
        let weigh = |(bag, _): (Rack, f64)| {
            let believed = believed.get(&bag).copied().unwrap_or(0.0);
            let chance = believed + SURPRISE * (plain.get(&bag)? - believed);
            Some((-rng.random::<f64>().ln() / chance, (bag, chance)))
        };
        let mut bags: Vec<_> =
            every_draw(&self.unseen, state.bag).into_iter().filter_map(weigh).collect();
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
        if self.knows_the_bag() {
            let rng = &mut random::stream(self.seed, world as u64);
            return (self.replayed(self.kept(world), rng), rng.random());
        }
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

    /// The same where tiles are known to have been in the bag. The racks are dealt as they were
    /// then, and each seat's draw since is made again.
    fn replayed(&self, kept: Rack, rng: &mut Rng) -> Vec<Tile> {
        let (known, state) = (&self.known_bag, &self.state);
        let mut bag = without(&without(&self.unseen, &known.tiles), &kept);
        bag.shuffle(rng);
        bag.splice(..0, kept.iter().copied());
        let old_rack = |seat| {
            let held: Vec<_> = bag.drain(..known.held_throughout(state, seat)).collect();
            (seat, held, bag.split_off(bag.len() - known.refills[seat].returned))
        };
        let racks: Vec<_> = state.others().chain([state.mover]).map(old_rack).collect();
        bag.extend(&known.tiles);
        let mut tiles = Vec::new();
        for (seat, held, returned) in racks {
            bag.shuffle(rng);
            let drawn = state.held(seat) - state.racks[seat].len() - held.len();
            tiles.extend(held.into_iter().chain(bag.drain(..drawn)));
            bag.extend(returned);
        }
        [tiles, bag].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::testing;

    /// Sampling and enumeration are two ways to the same chances.
    #[test]
    fn worlds_fit_what_was_thrown_back() {
        let rules = &testing::config("scrabble").rules;
        let tiles = |text| Rack::from(&rules.tiles.read_tiles(text, 10, "a test").unwrap()[..]);
        let mut state = State { bag: 3, ..State::new(rules) };
        state.racks[0] = tiles("RETAINS");
        for (drawn, returned, least) in [(0, 0, 1.0), (2, 0, 0.25), (2, 2, 0.0)] {
            let mut known_bag = KnownBag { tiles: tiles("QV").to_vec(), ..KnownBag::default() };
            known_bag.refills[1] = Refill { drawn, returned };
            let worlds = Worlds {
                state,
                unseen: tiles("ABCDEFGHQV").to_vec(),
                known_bag,
                ..Worlds::sampled(&Position::new(rules), rules, 1, vec![(tiles("A"), 1.0)])
            };
            let exact = worlds.bags(&worlds.belief);
            assert!((exact.values().sum::<f64>() - 1.0).abs() < 1e-9);
            let with_both = exact.iter().filter(|(bag, _)| bag.pick(&tiles("QV")).is_ok());
            let share: f64 = with_both.map(|(_, chance)| chance).sum();
            assert!(share > least - 1e-9 && (returned == 0 || share == 0.0), "{share}");
            let mut sampled = BTreeMap::<Rack, f64>::new();
            for world in 0..20_000 {
                *sampled.entry(Rack::from(&worlds.deal(world).0.bag[..])).or_default() +=
                    1.0 / 20_000.0;
            }
            assert!(sampled.keys().eq(exact.keys()));
            assert!(sampled.iter().all(|(bag, share)| (share - exact[bag]).abs() < 0.015));
        }
    }
}
