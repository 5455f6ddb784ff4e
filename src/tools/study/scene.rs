//! A game under study, as a client shows it.

use serde::Serialize;

use super::Study;
use crate::common::View;
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{Family, Record, record};

/// Everything that a client draws.
#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    pub view: View,
    pub position: String,
    pub lexicon: String,
    /// The seat on turn.
    pub mover: usize,
    pub scores: [i32; 2],
    pub over: bool,
    /// Absent for a draw, and while the game goes on.
    pub winner: Option<usize>,
    pub turn: usize,
    pub is_other_line: bool,
    pub may_challenge: bool,
    pub record: Record,
}

impl Study {
    pub fn scene(&mut self, engine: &mut Engine) -> Result<Scene, Error> {
        let standing = engine.standing()?;
        let situations = engine.replay(&mut self.record)?;
        let situation = &situations[self.turn];
        let mut view = situation.view();
        if let Some(earlier) = situations[..self.turn].last() {
            view.mark_changes(&earlier.view());
        }
        // While the computer is on turn, the player sees the game from their own side.
        if let Some(seat) = self
            .record
            .computer()
            .filter(|&seat| seat == standing.mover && view.family == Family::Crossword)
        {
            let mut record = self.record.clone();
            record.truncate(self.turn);
            view.turn_around(seat, &situation.faces(record::own(&record.racks[1 - seat])));
        }
        Ok(Scene {
            view,
            position: situation.text(),
            lexicon: situation.lexicon().name().into(),
            mover: standing.mover,
            scores: standing.scores,
            over: standing.is_over,
            winner: standing.winner,
            turn: self.turn,
            is_other_line: self.main_line.is_some(),
            may_challenge: self.challengeable().is_some(),
            record: self.record.clone(),
        })
    }
}
