//! Following the open game by screenshots.

use super::edit::Edit;
use super::open::Session;
use crate::common::Move;
use crate::error::Error;
use crate::record::Game;
use crate::scan::Scan;

impl Session {
    /// Makes [`Edit::Follow`], and returns the moves that it added.
    pub fn follow(&mut self, scan: &Scan) -> Result<Vec<Move>, Error> {
        let turns = self.game()?.at_main_end().turns();
        self.edit(Edit::Follow { scan: scan.clone().into() })?;
        Ok(self.game()?.moves().skip(turns).cloned().collect())
    }

    /// Whether anything is known of the open game that a picture could add to.
    pub(crate) fn is_begun(&mut self) -> bool {
        let has_something = |game: &Game| {
            let view = game.position().view();
            game.turns() > 0
                || view.racks.iter().any(|rack| !rack.is_empty())
                || view.board.iter().flatten().any(|cell| cell.tile.is_some())
        };
        self.is_open() && self.game().is_ok_and(has_something)
    }
}
