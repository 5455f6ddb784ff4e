//! What the rules say of each app: its board and its tiles.

use super::model::LETTERS;
use super::tiles::TileSet;
use crate::common::Tile;
use crate::crossword::Variant;
use crate::lexicon::Language;

/// The rows of a game's board, run together.
pub fn layout(game: &str) -> Vec<u8> {
    let rows = |game: Variant| game.rules.layout.rows().collect::<String>().into_bytes();
    Variant::shipped_as(game).map(rows).unwrap_or_default()
}

/// The sets that a game may be played with, the game's own first.
pub fn tile_sets(game: &str) -> Vec<TileSet> {
    let is_of_game = |name: &&str| {
        name.strip_prefix(game).is_some_and(|rest| rest.starts_with('-') && rest != "-english")
    };
    let others = Language::all().map(|language| language.name).filter(is_of_game);
    let own = Variant::shipped_as(game).map(|game| TileSet { name: None, ..tile_set(&game) });
    own.into_iter().chain(others.filter_map(Variant::shipped_as).map(|it| tile_set(&it))).collect()
}

pub fn tile_set(variant: &Variant) -> TileSet {
    let tiles = &variant.rules.tiles;
    let count = |tile: Tile| tiles.all.count(tile);
    let find = |letter: &str| {
        let tile =
            tiles.kinds().find(|&tile| tiles.write(&[tile]).trim_matches(['[', ']']) == letter)?;
        Some((count(tile), tiles.value(tile) as usize))
    };
    TileSet {
        name: Some(variant.source.clone()),
        letters: LETTERS.map(find),
        blanks: count(Tile::BLANK),
        total: tiles.all.len(),
    }
}
