//! How lucky a player's draw was.

use rand::seq::SliceRandom;

use super::points;
use crate::common::Tiles;
use crate::crossword::eval::Stage;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{Crossword, Rack, Tile};
use crate::random;
use crate::search::Deadline;

/// The mean of so many draws is good to about two points.
const DRAWS: usize = 128;

impl Crossword {
    /// By how many points of score and leave the mover's best move beats that of an average rack,
    /// given the tiles that they `kept` from their last turn. It is `None` if the rack lacks those.
    pub fn luck_of_draw(&self, kept: &Tiles, seed: u64) -> Option<f64> {
        let (config, state) = (&*self.config, &self.position.state);
        let (rack, kept) = (state.rack(), self.as_rack(kept).ok()?);
        rack.pick(&kept).ok()?;
        let count = rack.len() - kept.len();
        let mut pool = config.rules.tiles.all.clone();
        for tile in self.position.board.tiles().map(|(_, tile)| tile).chain(kept.iter().copied()) {
            pool.remove(tile);
        }
        let mut pool: Vec<Tile> = pool.tiles().collect();
        let mut generator = MoveGenerator::new(config, &self.position.board, Deadline::default());
        let (stage, exchangeable) =
            (Stage::of(state, &config.rules), state.exchangeable(&config.rules));
        let mut worth =
            |rack: Rack| points(generator.above(rack, stage, exchangeable, 1, i32::MIN)[0].equity);
        let rng = &mut random::stream(seed, 0);
        let draws = if count == 0 { 1 } else { DRAWS };
        let total: f64 =
            (0..draws).map(|_| worth(kept.with(pool.partial_shuffle(rng, count).0))).sum();
        Some(super::rounded(worth(rack) - total / draws as f64))
    }
}
