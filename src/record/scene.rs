//! A game as a client draws it.

use serde::Serialize;

use super::game::Game;
use super::sheet::Sheet;
use super::variations::Variation;
use crate::common::{Standing, View};

/// What the protocol's `view` answers.
#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    view: View,
    position: String,
    lexicon: String,
    mover: usize,
    scores: Vec<i32>,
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
    /// The position in view, with the squares that the last move changed marked. While a computer
    /// is on turn, it has the next person's rack in place of the computer's.
    pub fn view(&self) -> View {
        let mut view = self.position.view();
        if let Ok(last) = self.node_of(self.turn() - 1) {
            view.mark_changes(&self.before_move(last).view());
        }
        let (mover, person) = (self.position.mover(), self.next_person());
        if person != mover && self.position.crossword().is_some() {
            view.turn_to(person, self.position.faces(&self.known_rack(person)), mover);
        }
        view
    }

    pub(crate) fn scene(&self) -> Scene {
        let standing @ Standing { mover, is_over, winner, .. } = self.position.standing();
        Scene {
            view: self.view(),
            position: self.position.to_string(),
            lexicon: self.position.lexicon().name().into(),
            mover,
            scores: standing.all_scores(),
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
