//! The luck of a game's draws, as a referee who sees every tile measures it.
//!
//! A draw's luck is what its rack is worth at its owner's next turn, less the mean worth of other
//! draws from the same bag. That averages zero however badly racks are valued, so a match that
//! takes it off its results favours neither player. The idea is AIVAT's (Burch and others, 2016).

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::eval::Expectation;
use super::movegen::MoveGenerator;
use super::position::Act;
use super::search::horizon;
use super::{Crossword, Deal, Position, Rack, State, Tile, notation};
use crate::common::Move;
use crate::random::Rng;
use crate::search::Deadline;

/// What draws gave one player above their due.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Luck {
    pub points: f64,
    /// In games won.
    pub wins: f64,
}

impl Luck {
    pub fn add(&mut self, other: Self, factor: f64) {
        self.points += factor * other.points;
        self.wins += factor * other.wins;
    }
}

/// The tiles that a player kept, and those from which they drew the rest.
struct Draw {
    kept: Rack,
    pool: Vec<Tile>,
}

/// Follows one game for two.
pub struct LuckMeter {
    /// How many other draws each is compared with.
    samples: usize,
    rng: Rng,
    /// By seat, the draw that is waiting for its owner's turn.
    draws: [Option<Draw>; 2],
}

impl LuckMeter {
    pub fn new(samples: usize, rng: Rng) -> Self {
        Self { samples, rng, draws: [None, None] }
    }

    /// The luck of the mover's last draw. It must be shown every turn in order, with both racks,
    /// and measures only the draws that it has seen being made.
    pub fn measure(&mut self, game: &Crossword, is_first: bool) -> Luck {
        let (Position { board, state }, config) = (&game.position, &*game.config);
        let bag = |position: &Position| position.unseen(&config.rules).tiles().collect::<Vec<_>>();
        match game.last_move.as_deref() {
            Some((before, Act::Known(action))) if !is_first => {
                let kept = before.state.rack().without(action.tiles());
                self.draws[before.state.mover] = Some(Draw { kept, pool: bag(before) });
            }
            Some(_) => {}
            None => {
                let pool = |seat: usize| [&state.racks[seat][..], &bag(&game.position)].concat();
                self.draws =
                    [0, 1].map(|seat| Some(Draw { kept: Rack::default(), pool: pool(seat) }));
            }
        }
        let Some(Draw { kept, mut pool }) = self.draws[state.mover].take() else {
            return Luck::default();
        };
        let count = state.rack().len() - kept.len();
        if count == 0 || count == pool.len() {
            return Luck::default();
        }
        // Shuffles are cut into whole draws, so that each tile comes up about as often as it should.
        let mut racks = Vec::new();
        while racks.len() < self.samples {
            pool.shuffle(&mut self.rng);
            racks.extend(pool.chunks_exact(count).map(|drawn| kept.with(drawn)));
        }
        let mut weights = BTreeMap::from([(state.rack(), 1.0)]);
        for &rack in &racks[..self.samples] {
            *weights.entry(rack).or_default() -= (self.samples as f64).recip();
        }
        let generator = &mut MoveGenerator::new(config, board, Deadline::default());
        let mut luck = Luck::default();
        for (rack, weight) in weights.into_iter().filter(|_| self.samples > 0) {
            let expected = with_rack(generator, state, rack);
            luck.add(Luck { points: expected.lead, wins: expected.chance() }, weight);
        }
        luck
    }
}

/// What the mover could expect with another rack.
fn with_rack(generator: &mut MoveGenerator, actual: &State, rack: Rack) -> Expectation {
    let mut state = *actual;
    state.racks[state.mover] = rack;
    if state.bag > 0 {
        let choice = generator.best(&state);
        return generator.config().evaluation.expect(&state, &choice);
    }
    // The opponent has drawn whatever the mover did not.
    let [gained, lost] = [rack.without(&actual.rack()), actual.rack().without(&rack)];
    state.racks[state.waiter()] = state.racks[state.waiter()].without(&gained).with(&lost);
    horizon::finish_warily(generator, &Deal::new(state, &[], 0))
}

impl Crossword {
    /// The tiles that are left to draw.
    pub fn bag(&self) -> usize {
        self.position.state.bag
    }

    /// The best move by score and leave, and the mover's chance of winning by it.
    pub fn static_move(&self) -> (Move, f64) {
        let (Position { board, state }, config) = (&self.position, &*self.config);
        let generator = &mut MoveGenerator::new(config, board, Deadline::default());
        let action = generator.best(state).action;
        let chance = with_rack(generator, state, state.rack()).chance();
        (notation::written(&action, board, &config.rules), chance)
    }
}
