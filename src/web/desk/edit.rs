//! Changing a saved game. Each change is saved before it is answered.

use serde::Deserialize;
use serde_json::Value;

use super::failure::Failure;
use super::games::{Spot, now};
use super::{Answer, Desk};
use crate::engine::Record;
use crate::session::{Edit, Setup};

impl Desk {
    /// The edit is one of the session's, or else `me`, which gives the user a seat.
    pub(super) fn edit(&mut self, spot: &Spot, edit: Value) -> Answer {
        let name = self.visit_exactly(spot)?.name;
        if edit["do"] == "me" {
            let seat = Deserialize::deserialize(&edit["seat"]).map_err(Failure::new)?;
            self.games()?.change_card(&name, |card| card.me = seat)?;
        } else {
            let edit = self.as_meant(serde_json::from_value(edit).map_err(Failure::new)?)?;
            // Whatever happens, the game is read again, as any other window would read it.
            self.open = None;
            self.session.edit(edit)?;
            self.session.save(&name)?;
        }
        let remarks = self.session.take_remarks();
        let (line, turn) = self.session.record()?.view_point();
        let open = self.visit(&Spot { line, turn, ..Spot::end_of(&name) })?;
        let summary = self.summary(&open)?;
        // The game itself is safe by now, and a card that lags is made again for the list.
        let _ = self.games()?.change_card(&name, |card| {
            card.started.get_or_insert(card.changed);
            (card.changed, card.summary) = (now(), Some(summary.clone()));
        });
        self.scene(&open, remarks)
    }

    fn as_meant(&mut self, mut edit: Edit) -> Result<Edit, Failure> {
        let Record::Game(game) = self.session.record()? else { return Ok(edit) };
        let is_copied = game.origin().start.is_some() && game.position().crossword().is_some();
        match &mut edit {
            // The page goes to a turn only to correct it, and then returns to the end of the line.
            Edit::Correct { turn: turn @ 0, .. } | Edit::Insert { turn: turn @ 0, .. } => {
                *turn = game.turn();
                game.go_to_end();
            }
            // It sends a rack tile by tile, so a short one says nothing of how many are held.
            Edit::Rack { turn: Some(1), rack } if is_copied && game.turns() == 0 => {
                return Ok(Edit::Setup { setup: Setup::Rack { tiles: rack.clone() } });
            }
            _ => {}
        }
        Ok(edit)
    }
}
