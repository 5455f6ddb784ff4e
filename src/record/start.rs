//! Correcting the position that a game starts from, and what else a board on a screen needs.

use super::game::Game;
use super::replay::Knowledge;
use super::tree::Tree;
use crate::common::{Seat, Tiles, View};
use crate::error::Error;
use crate::games::{Header, Position};

impl Game {
    /// Puts another position at the start, and scores every move again on it. Each play keeps its
    /// own tiles, and it is refused if one cannot.
    pub(crate) fn set_start(&mut self, header: Header, mut start: Position) -> Result<(), Error> {
        self.check_not_dealt()?;
        start.leftover_count = self.leftover_count();
        self.edit(|game| {
            game.header = header;
            // The new position may have other tiles, which spell the same letters differently.
            for id in game.tree.below(Tree::ROOT).into_iter().skip(1) {
                let placement = &mut game.tree.event_mut(id).placement;
                if let Some((placement, crossword)) = placement.as_mut().zip(start.crossword()) {
                    *placement = crossword.read_placement(&placement.to_string())?;
                }
            }
            match game.tree.events() {
                0 => game.tree = Self::new(start).tree,
                _ => game.tree[Tree::ROOT].known = Knowledge::new(start).into(),
            }
            Ok(())
        })
    }

    /// Ends the main line before a turn, and keeps the rest of it in view as a variation.
    pub(crate) fn branch_off(&mut self, turn: usize) -> Result<(), Error> {
        let (fork, tip) = (self.tree.parent(self.node_of(turn)?), self.tip());
        self.change(|game| {
            game.tree[fork].racks = game.racks_after(fork);
            game.tree.cut(fork);
            game.show(tip, Some(turn));
            Ok(())
        })
    }

    /// The position in view as its mover sees it, with the squares that the last move changed marked.
    pub(crate) fn plain_view(&self) -> View {
        View { board: self.view().board, ..self.position.view() }
    }

    /// The tiles that a player is known to hold in view. At the end of a line, those that they kept.
    pub(crate) fn known_rack(&self, seat: Seat) -> Tiles {
        let given = &self.racks_after(self.here())[seat.index()];
        self.tree[self.here()].known.possible_racks(seat, given.as_ref()).mine
    }
}
