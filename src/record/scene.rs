//! A game as a client draws it.

use serde::Serialize;

use super::game::Game;
use super::sheet::Sheet;
use super::variations::Variation;
use crate::common::{Seat, Standing, View};

/// What the protocol's `view` answers.
#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    view: View,
    position: String,
    lexicon: String,
    mover: usize,
    scores: [i32; 2],
    over: bool,
    winner: Option<usize>,
    /// How many moves are made.
    turn: usize,
    is_other_line: bool,
    may_challenge: bool,
    variations: Vec<Variation>,
    record: Sheet,
}

impl Game {
    /// The position in view, with the squares that the last move changed marked. While the computer
    /// is on turn, it has the other player's rack in place of the computer's.
    pub fn view(&self) -> View {
        let mut view = self.position.view();
        if let Ok(last) = self.node_of(self.turn() - 1) {
            view.mark_changes(&self.before_move(last).view());
        }
        let mover = self.position.mover();
        let person = self
            .position
            .seats()
            .find(|&seat| seat != mover)
            .filter(|_| self.computer() == Some(mover));
        if let Some(person) = person.filter(|_| self.position.crossword().is_some()) {
            view.turn_to(person, self.position.faces(&self.rack_in_view(person)), mover);
        }
        view
    }

    fn rack_in_view(&self, seat: Seat) -> crate::common::Tiles {
        let stated = &self.racks_after(self.here())[seat.index()];
        self.tree[self.here()].known.racks(seat, stated.as_ref()).mine
    }

    pub(crate) fn scene(&self) -> Scene {
        let Standing { mover, scores, is_over, winner } = self.position.standing();
        Scene {
            view: self.view(),
            position: self.position.to_string(),
            lexicon: self.position.lexicon().name().into(),
            mover,
            scores,
            over: is_over,
            winner,
            turn: self.turn() - 1,
            is_other_line: self.is_in_variation(),
            may_challenge: self.may_challenge(),
            variations: self.variations(),
            record: self.sheet_in_view(),
        }
    }
}
