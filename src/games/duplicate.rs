//! The positions of a duplicate game, which have one seat.

use super::position::{Position, State, ToTiles};
use super::referee::{EventKind, Strictness};
use crate::common::{Move, Seat};
use crate::error::{Error, counted};

impl Position {
    /// An empty board of this game, for duplicate.
    pub(crate) fn for_duplicate(&self) -> Result<Self, Error> {
        let refusal = || refusal!(Unsupported, "duplicate is only for crossword games");
        let state = self.crossword().ok_or_else(refusal)?.for_duplicate();
        Ok(Self::new(State::Crossword(state.into())))
    }

    /// Replaces the rack with a full one, or with all the tiles that are left.
    pub(crate) fn hold_whole(&mut self, rack: &(impl ToTiles + ?Sized)) -> Result<(), Error> {
        let (rack, held) = (rack.to_tiles(self)?, self.view().held[0]);
        ensure!(rack.len() == held, BadPosition, "the rack needs {}", counted(held, "tile"));
        self.know_racks(&rack.into())
    }

    /// The position once a top is on the board, with its leave on the rack. Only `end_duplicate`
    /// and the last tile end the game, however little the tops score.
    pub(crate) fn after_top(&self, top: &Move) -> Result<Self, Error> {
        let kind = EventKind::Move(top.clone());
        let mut next = self.after(Seat::FIRST, &kind, None, Strictness::ByTheRules)?.position;
        next.crossword_mut().into_iter().for_each(|crossword| crossword.give_turn(Seat::FIRST));
        Ok(next)
    }

    pub(crate) fn end_duplicate(&mut self) {
        self.crossword_mut().into_iter().for_each(|crossword| crossword.end_game());
    }
}
