//! A play's score, word by word and letter by letter: the plain way, which the referee uses.
//! `movegen` scores plays faster, and bounds their scores, and tests compare both with this.

use super::layout::Premium;
use super::{Board, Lane, Play, Rules, Tile};
use crate::bits;

/// One word that a play forms. A tile that was already there has no premium.
pub struct Formed(pub Vec<(Tile, Premium)>);

impl Formed {
    pub fn tiles(&self) -> Vec<Tile> {
        self.0.iter().map(|&(tile, _)| tile).collect()
    }

    /// What each tile adds, before the word's premiums.
    pub fn letter_points(&self, rules: &Rules) -> impl Iterator<Item = i32> {
        self.0.iter().map(|&(tile, premium)| rules.tiles.value(tile) * i32::from(premium.letter))
    }

    pub fn factor(&self) -> i32 {
        self.0.iter().map(|(_, premium)| i32::from(premium.word)).product()
    }

    pub fn score(&self, rules: &Rules) -> i32 {
        self.letter_points(rules).sum::<i32>() * self.factor()
    }
}

/// The main word, and then each word across it.
pub fn words_formed(board: &Board, play: &Play, rules: &Rules) -> Vec<Formed> {
    let mut after = board.clone();
    let places = after.place(play);
    let through = |lane: Lane, place: usize| {
        let extent = after.extent(lane, place);
        let premium = |at: usize| match board.get(lane, at) {
            Some(_) => Premium::NONE,
            None => rules.premium(lane.square(at)),
        };
        Formed(after.run(lane, extent.clone()).iter().copied().zip(extent.map(premium)).collect())
    };
    let crosses = bits::ones(places).map(|at| through(play.lane.crossing(at), play.lane.number()));
    let words = [through(play.lane, play.first())].into_iter().chain(crosses);
    words.filter(|word| word.0.len() > 1).collect()
}

pub fn bingo_bonus(play: &Play, rules: &Rules) -> i32 {
    if play.tiles().len() == rules.rack { rules.bingo } else { 0 }
}

pub fn score(board: &Board, play: &Play, rules: &Rules) -> i32 {
    let words = words_formed(board, play, rules);
    words.iter().map(|word| word.score(rules)).sum::<i32>() + bingo_bonus(play, rules)
}
