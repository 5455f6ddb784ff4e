//! Changing a saved game. Each change is saved before it is answered.

use std::time::Duration;

use super::failure::Failure;
use super::games::{Bookmark, people};
use super::scene::Scene;
use super::{Answer, Desk};
use crate::common::Seat;
use crate::engine::Record;
use crate::record::Game;
use crate::session::{Clock, Edit, Setup};
use crate::tools::drill::now;

/// The person whose clock runs: the one on turn at the end of the main line, whatever is in view.
pub fn timed_seat(game: &Game) -> Option<Seat> {
    let game = game.at_main_end();
    Some(game.position().mover())
        .filter(|seat| !game.position().is_over() && people(&game).contains(seat))
}

impl Desk {
    /// `spent` is the milliseconds that the game's clock has run since the last edit.
    pub(super) fn edit(&mut self, edit: Edit, spent: Option<u32>) -> Answer<Scene> {
        let mut clock = self.games()?.card(&self.open.name).clock;
        if let Some(clock) = &mut clock
            && let Some(seat) = timed_seat(self.session.game()?)
        {
            clock.charge(seat, Duration::from_millis(spent.unwrap_or(0).into()));
        }
        let edit = self.as_meant(edit)?;
        // Whatever happens, the game is read again, as any other window would read it.
        self.is_current = false;
        self.session.edit(edit)?;
        if let Some(clock) = &mut clock {
            self.session.enter_overtime(clock)?;
        }
        self.save_and_show(clock)
    }

    pub(super) fn save_and_show(&mut self, clock: Option<Clock>) -> Answer<Scene> {
        let name = &self.open.name.clone();
        self.session.save(name)?;
        let remarks = self.session.take_remarks();
        let (line, turn) = self.session.record()?.view_point();
        let summary = self.visit(&Bookmark { line, turn, ..Bookmark::end_of(name) })?.summary()?;
        // The game itself is safe by and a card that lags is made again for the list.
        let _ = self.games()?.change_card(name, |card| {
            card.started.get_or_insert(card.changed);
            (card.changed, card.summary, card.clock) =
                (now(), Some(summary.clone()), clock.clone());
        });
        self.scene(remarks)
    }

    fn as_meant(&mut self, mut edit: Edit) -> Result<Edit, Failure> {
        let Record::Game(game) = self.session.record()? else { return Ok(edit) };
        let is_copied = game.header().start.is_some() && game.position().crossword().is_some();
        match &mut edit {
            // The page goes to a turn only to correct it, and then returns to the end of the line.
            Edit::Correct { turn: turn @ 0, .. } | Edit::Insert { turn: turn @ 0, .. } => {
                *turn = game.turn();
                game.go_to_end();
            }
            // It says by itself how many tiles are held, so a short rack must not.
            Edit::Rack { turn: Some(1), rack } if is_copied && game.turns() == 0 => {
                return Ok(Edit::Setup { setup: Setup::Rack { tiles: rack.clone() } });
            }
            _ => {}
        }
        Ok(edit)
    }
}
