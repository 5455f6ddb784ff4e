//! What a player knows of the bag, from the tiles that they threw back into it.

use std::sync::Arc;

use super::moves::Action;
use super::position::{Act, Position};
use super::rack::Rack;
use super::rules::Rules;
use super::state::{BySeat, State};
use crate::common::Tile;

/// How a seat filled its rack again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Refill {
    pub drawn: usize,
    /// The tiles that it put back afterwards, which is as many in an exchange.
    pub returned: usize,
}

/// Tiles that were in the bag when the mover's last turn ended, and what was drawn from it since.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownBag {
    pub tiles: Vec<Tile>,
    pub refills: BySeat<Refill>,
}

impl KnownBag {
    /// Those that must still be there.
    pub fn certain(&self) -> &[Tile] {
        if self.refills == BySeat::default() { &self.tiles } else { &[] }
    }

    /// How many hidden tiles a seat has held all along, which therefore are not those of the bag.
    pub fn held_throughout(&self, state: &State, seat: usize) -> usize {
        (state.held(seat) - state.racks[seat].len()).saturating_sub(self.refills[seat].drawn)
    }
}

/// `pool` less one copy of each of these tiles that it has.
pub fn without(pool: &[Tile], tiles: &[Tile]) -> Vec<Tile> {
    let mut rest = pool.to_vec();
    for tile in tiles {
        rest.iter().position(|other| other == tile).map(|at| rest.remove(at));
    }
    rest
}

/// What one player remembers of their last turn.
#[derive(Clone, Default)]
struct Memory {
    /// The tiles that they knew to be in the bag before their own draw, and the leave that it joined.
    earlier: Vec<Tile>,
    leave: Rack,
    thrown: Rack,
    refills: BySeat<Refill>,
}

/// Each seat's memory. There is none until somebody exchanges tiles that are known.
#[derive(Clone, Default)]
pub struct BagMemory(Option<Arc<BySeat<Memory>>>);

impl BagMemory {
    /// What the mover knows. If the racks that were given contradict it, that is nothing.
    pub fn recall(&self, position: &Position, rules: &Rules) -> KnownBag {
        let state = &position.state;
        let Some(memories) = self.0.as_deref().filter(|_| state.bag > 0) else {
            return KnownBag::default();
        };
        let Memory { earlier, leave, thrown, refills } = &memories[state.mover];
        let mut tiles = thrown.to_vec();
        if state.is_known(state.mover) {
            tiles.extend(without(earlier, &state.rack().without(leave)));
        }
        let mut others = position.unseen(rules);
        tiles.retain(|&tile| others.remove(tile));
        tiles.sort();
        let known = KnownBag { tiles, refills: *refills };
        let needed = |seat| known.held_throughout(state, seat) + refills[seat].returned;
        let is_possible = state.round().map(needed).sum::<usize>() <= others.len();
        if is_possible && !known.tiles.is_empty() { known } else { KnownBag::default() }
    }

    /// Takes note of a move that was made in this position.
    pub fn note(&mut self, before: &Position, act: &Act, rules: &Rules) {
        let state = &before.state;
        let (refill, leave, thrown) = match *act {
            Act::Swapped(count) => {
                (Refill { drawn: count, returned: count }, Rack::default(), Rack::default())
            }
            Act::Known(Action::Exchange(tiles)) => {
                let refill = Refill { drawn: tiles.len(), returned: tiles.len() };
                (refill, state.rack().without(&tiles), tiles)
            }
            Act::Known(action) => {
                let refill = Refill { drawn: action.placed().min(state.bag), returned: 0 };
                (refill, state.rack().without(action.tiles()), Rack::default())
            }
        };
        if self.0.is_none() && thrown.is_empty() {
            return;
        }
        let earlier = self.recall(before, rules).certain().to_vec();
        let memories = Arc::make_mut(self.0.get_or_insert_default());
        for memory in memories.iter_mut() {
            // A record can give a seat two turns in a row, and one refill cannot tell of both.
            if memory.refills[state.mover] != Refill::default() {
                *memory = Memory::default();
            }
            memory.refills[state.mover] = refill;
        }
        memories[state.mover] = Memory { earlier, leave, thrown, refills: BySeat::default() };
        self.0.take_if(|all| all.iter().all(|one| one.earlier.is_empty() && one.thrown.is_empty()));
    }

    /// A play that is withdrawn draws nothing.
    pub fn cancel_draw(&mut self, seat: usize) {
        for memory in self.0.iter_mut().flat_map(|all| Arc::make_mut(all).iter_mut()) {
            memory.refills[seat] = Refill::default();
        }
    }

    /// Keeps only what one seat knows.
    pub fn hide_from(&mut self, seat: usize) {
        let memories = self.0.iter_mut().flat_map(|all| Arc::make_mut(all).iter_mut());
        for (_, memory) in memories.enumerate().filter(|&(other, _)| other != seat) {
            *memory = Memory::default();
        }
    }
}
