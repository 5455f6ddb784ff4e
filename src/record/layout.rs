//! Changing the board of a game, at its start or long after.

use super::game::{Game, Misfit};
use super::replay::Knowledge;
use super::tree::Tree;
use crate::common::Square;
use crate::error::Error;
use crate::games::Position;

impl Game {
    /// Gives the whole game a board of its own, as [`Position::set_layout`] does, and scores every
    /// move again. It is refused if a move does not fit that board.
    pub fn set_layout(&mut self, layout: &str) -> Result<(), Error> {
        self.change_board(|start| start.set_layout(layout))
    }

    /// The same for what one square multiplies a letter and a word by.
    pub fn set_premium(&mut self, square: Square, letter: u8, word: u8) -> Result<(), Error> {
        self.change_board(|start| start.set_premium(square, letter, word))
    }

    pub(crate) fn change_board(
        &mut self,
        change: impl FnOnce(&mut Position) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut start = self.start().clone();
        change(&mut start)?;
        self.edit(|game| {
            game.header.layout = start.header().layout;
            game.header.start.iter_mut().for_each(|text| *text = start.to_string());
            game.tree[Tree::ROOT].known = Knowledge::new(start).into();
            game.replay_from(Tree::ROOT, Misfit::Refuses)
                .map_err(|error| error.and("that is a move of this game on the new board".into()))
        })
    }
}
