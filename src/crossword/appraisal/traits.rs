//! What a kind of tile is like, in terms that mean the same in every language.

use crate::crossword::{GameConfig, Rack, Tile};

pub use crate::crossword::net::TRAITS;

pub type Traits = [f32; TRAITS];

/// The traits of each kind of tile.
pub fn of_each_kind(config: &GameConfig) -> Vec<Traits> {
    let (tiles, odds) = (&config.rules.tiles, config.word_odds());
    let term = |set: &[Tile]| config.evaluation.term(&Rack::from(set));
    // Vowels spoil each other in a leave, and the commonest tile is nearly always one.
    let commonest = tiles.kinds().max_by_key(|&tile| tiles.all.count(tile)).unwrap_or(Tile::BLANK);
    let set_size = tiles.all.len() as f32;
    let traits = |tile: Tile| {
        if tile.is_blank() {
            return std::array::from_fn(|at| f32::from(at == 0));
        }
        let (alone, value) = (term(&[tile]), tiles.value(tile));
        let [starts, .., ends] = odds.with_letter[tile.letter().index()];
        [
            0.0,
            f32::from(term(&[tile, commonest]) < -0.5),
            value as f32 / 5.0,
            f32::from(value >= 8),
            alone.max(0.0) / 6.0,
            alone.min(0.0) / -6.0,
            term(&[tile, tile]) / -10.0,
            starts.min(6.0) / 3.0,
            ends.min(6.0) / 3.0,
            6.0 * tiles.all.count(tile) as f32 / set_size,
        ]
    };
    tiles.kinds().map(traits).collect()
}

/// Adds up the traits of some tiles, each with a weight.
pub fn sum<'t>(tiles: impl Iterator<Item = (&'t Traits, f32)>) -> Traits {
    tiles.fold([0.0; TRAITS], |sum, (traits, weight)| {
        std::array::from_fn(|at| sum[at] + weight * traits[at])
    })
}
