//! Rough values for a game that has had no training.

use super::Leaves;
use crate::crossword::eval::GUESSED;
use crate::crossword::{Rules, Tile};

impl Leaves {
    /// Likes a blank, a mix of vowels and consonants, and cheap tiles; dislikes repeats.
    pub fn guess(rules: &Rules) -> Self {
        let tiles = &rules.tiles;
        let mut leaves = Self::blank(GUESSED, rules);
        let share = |tile| tiles.all.count(tile) as f64 / tiles.all.len() as f64;
        let is_vowel = |tile| tiles.is_vowel(tile);
        // A blank is worth half a bingo where blanks are as scarce as two in a hundred.
        let blank =
            f64::from(rules.bingo.min(60)) / 2.0 * (0.02 / share(Tile::BLANK)).min(1.0).sqrt();
        leaves.set_term(&[Tile::BLANK], blank);
        leaves.set_term(&[Tile::BLANK; 2], blank / 2.0);

        let letters = || tiles.kinds().filter(|tile| !tile.is_blank());
        let has_vowels = letters().any(is_vowel);
        for tile in letters() {
            let awkwardness = f64::from(tiles.value(tile).clamp(1, 5) - 1);
            let glut = (share(tile) - 0.12).max(0.0);
            leaves.set_term(&[tile], 0.5 - 0.6 * awkwardness - 10.0 * glut);
            for repeats in 2..=leaves.sets().order {
                leaves.set_term(&vec![tile; repeats], -2.0 - 1.5 * repeats as f64);
            }
            for other in letters().filter(|&other| has_vowels && other > tile) {
                let balance = match (is_vowel(tile), is_vowel(other)) {
                    (true, true) => -2.5,
                    (false, false) => -1.0,
                    _ => 1.8,
                };
                leaves.set_term(&[tile, other], balance);
            }
        }
        leaves
    }
}
