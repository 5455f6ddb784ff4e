//! Guesses at where the unseen tiles are.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::games::crossword::pool::every_draw;
use crate::games::crossword::{Deal, Position, Rack, Rules, State, Tile};
use crate::random;

/// Every world is visited if the bag holds no more than this, and the worlds are this few.
const ENUMERATED_BAG: usize = 4;
const MOST_ENUMERATED: usize = 512;

pub struct Worlds {
    state: State,
    unseen: Vec<Tile>,
    seed: u64,
    /// Each possible bag with its chance, in random order.
    census: Option<Vec<(Rack, f64)>>,
}

impl Worlds {
    pub fn new(position: &Position, rules: &Rules, seed: u64) -> Self {
        let (state, unseen) = (position.state, position.unseen(rules).tiles().collect::<Vec<_>>());
        let is_few = state.bag <= ENUMERATED_BAG && state.rack().len() == state.held[state.mover];
        let mut census = is_few.then(|| every_draw(&unseen, state.bag));
        census.take_if(|bags| bags.len() > MOST_ENUMERATED);
        census.iter_mut().for_each(|bags| bags.shuffle(&mut random::stream(seed, 0)));
        Self { state, unseen, seed, census }
    }

    pub fn census(&self) -> Option<usize> {
        self.census.as_ref().map(Vec::len)
    }

    /// The world with this number, and its weight.
    pub fn deal(&self, world: usize) -> (Deal, f64) {
        let mut tiles = self.unseen.clone();
        if let Some(bags) = &self.census {
            let (bag, chance) = bags[world];
            let mut spare = bag;
            tiles.retain(|&tile| !spare.remove(tile));
            tiles.extend(bag.iter());
            return (Deal::new(self.state, &tiles, 0), chance * bags.len() as f64);
        }
        // Worlds in a row share a shuffle and take its racks in turn, so that each tile is the
        // opponent's about as often as it should be.
        let racked = (tiles.len() - self.state.bag).max(1);
        let racks = (tiles.len() / racked).max(1);
        let rng = &mut random::stream(self.seed, (world / racks) as u64);
        tiles.shuffle(rng);
        tiles.rotate_left(world % racks * racked);
        (Deal::new(self.state, &tiles, rng.random::<u64>() ^ world as u64), 1.0)
    }
}
