//! A game in which every tile's place is settled: a self-play game, or one world of a real one.

use rand::RngExt;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::state::BySeat;
use super::{Action, GameConfig, POINT, Rules, ScoredMove, State, Tile};
use crate::random::{self, Rng};

#[derive(Debug)]
pub struct Deal {
    pub state: State,
    /// Seats draw from its ends by turns, so that with two neither's luck depends on the other's moves.
    pub bag: SmallVec<[Tile; 128]>,
    /// What each player's last leave was worth.
    kept: BySeat<i32>,
    /// Decides where exchanged tiles land.
    exchange_seed: u64,
}

impl Clone for Deal {
    fn clone(&self) -> Self {
        Self { bag: SmallVec::from_slice(&self.bag), ..*self }
    }
}

impl Deal {
    /// Fills the opponents' racks, then the mover's, from the unseen tiles, and bags the rest.
    pub fn new(mut state: State, mut unseen: &[Tile], exchange_seed: u64) -> Self {
        for player in state.others().chain([state.mover]) {
            let (drawn, rest) = unseen.split_at(state.held(player) - state.racks[player].len());
            state.racks[player] = state.racks[player].with(drawn);
            unseen = rest;
        }
        Self { state, bag: SmallVec::from_slice(unseen), kept: BySeat::default(), exchange_seed }
    }

    /// A new game.
    pub fn shuffled(rules: &Rules, rng: &mut Rng) -> Self {
        let mut tiles: Vec<Tile> = rules.tiles.all.tiles().collect();
        tiles.shuffle(rng);
        Self::new(State::new(rules), &tiles, rng.random())
    }

    /// One of the mover's guesses in a game for two: all that they cannot see is dealt again.
    pub fn guessed(&self, number: u64) -> Self {
        let (mut state, waiter) = (self.state, self.state.waiter());
        let mut unseen = self.bag.clone();
        unseen.extend_from_slice(&std::mem::take(&mut state.racks[waiter]));
        unseen.sort_unstable();
        let rng = &mut random::stream(state.rack().code(), number);
        unseen.shuffle(rng);
        Self::new(state, &unseen, rng.random())
    }

    /// A player's score, with what they kept.
    pub fn worth(&self, seat: usize) -> f64 {
        f64::from(self.state.scores[seat]) + f64::from(self.kept[seat]) / f64::from(POINT)
    }

    /// The mover's lead in points in a game for two, with what both players kept.
    pub fn lead(&self) -> f64 {
        let kept = self.kept[self.state.mover] - self.kept[self.state.waiter()];
        f64::from(self.state.spread()) + f64::from(kept) / f64::from(POINT)
    }

    /// How many tiles a move draws.
    pub fn draw_size(&self, action: &Action) -> usize {
        action.tiles().len().min(self.bag.len())
    }

    /// Where in the bag the mover's next so many tiles begin.
    pub fn first_drawn(&self, count: usize) -> usize {
        if self.state.mover.is_multiple_of(2) { self.bag.len() - count } else { 0 }
    }

    /// Makes a move, and draws the next tiles.
    pub fn play(&mut self, choice: &ScoredMove, config: &GameConfig) {
        invariant!(!self.state.over && self.bag.len() == self.state.bag);
        invariant!(self.state.rack().pick(choice.action.tiles()).is_ok());
        let count = self.draw_size(&choice.action);
        let mover = self.state.mover;
        let from = self.first_drawn(count);
        self.state.racks[mover] = self.state.rack().without(choice.action.tiles());
        self.state.racks[mover].extend(self.bag.drain(from..from + count));
        if let Action::Exchange(tiles) = &choice.action {
            for &tile in tiles.iter() {
                self.exchange_seed = random::mix(self.exchange_seed);
                self.bag.insert((self.exchange_seed % (self.bag.len() as u64 + 1)) as usize, tile);
            }
        }
        self.kept[mover] = config.evaluation.kept(choice);
        self.state.end_move(&config.rules, &choice.action, choice.score);
    }

    /// Moves these tiles of the bag to where the mover draws next.
    pub fn stack(&mut self, tiles: &[Tile]) {
        for &tile in tiles {
            if let Some(at) = self.bag.iter().position(|&held| held == tile) {
                self.bag.remove(at);
            }
        }
        self.bag.insert_from_slice(self.first_drawn(0), tiles);
    }
}
