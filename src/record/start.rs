//! Correcting the position that a game starts from, and finding a line of it again.
#![allow(dead_code)]

use super::game::Game;
use super::replay::Knowledge;
use super::tree::Tree;
use crate::error::Error;
use crate::games::{Origin, Position};

impl Game {
    /// The position before any event.
    pub(crate) fn first_position(&self) -> &Position {
        self.start()
    }

    /// Puts another position at the start, and scores every move again on it. It is refused if a
    /// move no longer fits.
    pub(crate) fn set_start(&mut self, origin: Origin, mut start: Position) -> Result<(), Error> {
        self.check_not_dealt()?;
        start.leftover_count = self.leftover_count();
        self.edit(|game| {
            game.origin = origin;
            match game.tree.events() {
                0 => game.tree = Self::new(start).tree,
                _ => game.tree[Tree::ROOT].known = Knowledge::new(start).into(),
            }
            Ok(())
        })
    }

    /// The number of the variation that the line in view is in, or 0 for the main line.
    pub(crate) fn variation_in_view(&self) -> usize {
        let firsts = self.tree.variations();
        let number = |id| firsts.iter().position(|first| first == id).map(|index| index + 1);
        self.line.iter().rev().find_map(number).unwrap_or(0)
    }
}
