//! The chance that the opponent holds each tile, given what they probably kept.

use serde::Serialize;

use crate::common::{Face, InferredLeave};
use crate::games::Position;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TileOdds {
    pub tile: String,
    /// The chance that their rack has one at least.
    pub chance: f64,
    /// The same for a rack drawn at random.
    pub usual: f64,
}

/// The chance of one at least of some copies, among so many tiles drawn from a pool.
fn chance_of_any(copies: usize, drawn: usize, pool: usize) -> f64 {
    let misses =
        |before: usize| (pool - before).saturating_sub(copies) as f64 / (pool - before) as f64;
    1.0 - (0..drawn.min(pool)).map(misses).product::<f64>()
}

/// For each unseen tile of a game for two, with those first that are most above their usual chance.
pub fn tile_odds(position: &Position, leaves: &[InferredLeave]) -> Vec<TileOdds> {
    let view = position.view();
    let pool = view.unseen.iter().map(|(_, count)| count).sum::<usize>() - view.in_bag.len();
    let held = view.held[position.mover().next(position.seats().count()).index()];
    let odds = |(face, count): &(Face, usize)| {
        let count = &(count - view.in_bag.iter().filter(|&other| other == face).count());
        let given = |InferredLeave { leave, chance }: &InferredLeave| {
            let is_kept = leave.labels().any(|label| label == face.letters());
            let [drawn, pool] = [held, pool].map(|tiles| tiles.saturating_sub(leave.len()));
            chance * if is_kept { 1.0 } else { chance_of_any(*count, drawn, pool) }
        };
        let (chance, usual) = (leaves.iter().map(given).sum(), chance_of_any(*count, held, pool));
        TileOdds { tile: face.label.clone(), chance, usual }
    };
    let mut odds: Vec<_> = view.unseen.iter().filter(|(_, count)| *count > 0).map(odds).collect();
    odds.sort_by(|a, b| (b.chance - b.usual).total_cmp(&(a.chance - a.usual)));
    odds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;

    #[test]
    fn a_kept_tile_is_certain_and_the_rest_are_drawn() {
        let position = Engine::new().start_position().unwrap();
        let kept = InferredLeave { leave: position.parse_rack("?EEEES").unwrap(), chance: 1.0 };
        let odds = tile_odds(&position, &[kept]);
        let of = |tile| odds.iter().find(|odds| odds.tile == tile).unwrap();
        assert_eq!((&*odds[0].tile, of("S").chance), ("?", 1.0));
        assert!((of("Q").chance - 1.0 / 94.0).abs() < 1e-9 && (of("Q").usual - 0.07).abs() < 1e-9);
    }
}
