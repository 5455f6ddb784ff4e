//! Games between two players who make their best static move.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::movegen::Explorer;
use super::{Board, Candidate, Deal, Kit, State, Tile, net};
use crate::games::{Outcome, SelfPlay};
use crate::random::Rng;
use crate::search::Deadline;

#[derive(Clone)]
pub struct SelfPlayer<'k> {
    explorer: Explorer<'k>,
    tiles: Vec<Tile>,
}

impl<'k> SelfPlayer<'k> {
    pub fn new(kit: &'k Kit) -> Self {
        let explorer = Explorer::new(kit, &Board::new(kit.rules.size), Deadline::default());
        Self { explorer, tiles: kit.rules.tiles.all.tiles().collect() }
    }

    /// Plays a game, and shows `watch` each position in which a move is due.
    pub(super) fn play_watched(
        &mut self,
        rng: &mut Rng,
        mut watch: impl FnMut(&mut Explorer, &Deal, &mut Rng),
    ) -> Outcome {
        self.play_with(rng, |explorer, deal, rng| {
            watch(explorer, deal, rng);
            explorer.best(&deal.state)
        })
    }

    /// Plays a game with the moves that `choose` makes.
    pub(super) fn play_with(
        &mut self,
        rng: &mut Rng,
        mut choose: impl FnMut(&mut Explorer<'k>, &Deal, &mut Rng) -> Candidate,
    ) -> Outcome {
        let (kit, mut tiles) = (self.explorer.kit(), self.tiles.clone());
        tiles.shuffle(rng);
        let (mut deal, mut turns) = (Deal::new(State::new(&kit.rules), &tiles, rng.random()), 0);
        self.explorer.rewind();
        while !deal.state.over {
            let choice = choose(&mut self.explorer, &deal, rng);
            deal.play(&choice, kit);
            self.explorer.push(choice.action.play());
            turns += 1;
        }
        Outcome { turns, scores: deal.state.settled_scores(&kit.rules).to_vec() }
    }
}

impl SelfPlay for SelfPlayer<'_> {
    fn play(&mut self, rng: &mut Rng) -> Outcome {
        self.play_with(rng, |explorer, deal, _| net::choose(explorer, &deal.state))
    }
}
