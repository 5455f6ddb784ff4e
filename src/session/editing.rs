//! Making an edit whole or not at all, and taking it back.

use super::edit::Edit;
use super::open::{Open, Session};
use crate::engine::Record;
use crate::error::Error;

impl Session {
    /// Changes the open game. A refusal changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        let gives_rack = matches!(edit, Edit::Rack { turn: None, .. });
        let words = self.words_on_board();
        let outcome = self.apply(edit);
        match outcome {
            Ok(()) => {
                self.is_rack_refused = false;
                self.learn_words_since(&words);
            }
            Err(_) if gives_rack => self.refuse_rack(),
            Err(_) => {}
        }
        outcome
    }

    /// Notes that the user meant another rack than the one in view.
    pub(crate) fn refuse_rack(&mut self) {
        self.is_rack_refused = self.is_open() && !self.is_dealt();
    }

    fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        match (&edit, self.current()?) {
            (Edit::Revert, _) => return self.revert(),
            (Edit::Rack { turn: None, rack }, Open::Listed(listed)) => {
                return listed.set_racks(rack);
            }
            _ => {}
        }
        // A computer would only make its move again, so that goes back with the edit before it.
        let is_reply = matches!(edit, Edit::Play { .. }) && self.computer_on_turn().is_some();
        let is_step = !edit.only_looks() && !is_reply;
        let mut changed = self.record()?.clone();
        match &mut changed {
            Record::Game(game) => edit.apply(game, &mut self.engine)?,
            Record::Duplicate(game) => edit.apply_to_duplicate(game)?,
        }
        if let Some(Open::Record(before)) = self.open.replace(Open::Record(changed))
            && is_step
        {
            self.history.push(before, self.revision);
        }
        Ok(())
    }

    /// Whether [`Edit::Revert`] has anything to take back.
    pub fn may_revert(&self) -> bool {
        !self.history.is_empty()
    }

    fn revert(&mut self) -> Result<(), Error> {
        let mut present = self.record()?.clone();
        let text = present.to_json();
        while let Some((mut earlier, revision)) = self.history.pop(&mut self.engine)? {
            if earlier.to_json() != text {
                // It has been saved wherever the present game has, and its remarks have been made.
                *earlier.revisions() = present.revisions().clone();
                if let Record::Game(game) = &mut earlier {
                    game.take_remarks();
                }
                (self.open, self.revision) = (Some(Open::Record(earlier)), revision);
                return Ok(());
            }
        }
        Err(refusal!(BadMove, "there is no change to undo"))
    }
}
