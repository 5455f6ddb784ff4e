//! A game as a client draws it.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::import::RowPlaces;
use super::sheet::{RowKind, Sheet};
use super::variations::Variation;
use crate::common::{Move, Seat, View};
use crate::error::Error;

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

/// What is in view of a game, which is no part of its record.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    line: usize,
    /// Where the line in view stops, if it goes on in the record.
    turns: Option<usize>,
    turn: Option<usize>,
    tried_racks: Option<String>,
}

impl Game {
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            line: self.variation_in_view(),
            turns: self.tree[self.tip()].next.map(|_| self.turns()),
            turn: Some(self.turn()).filter(|&turn| turn <= self.turns()),
            tried_racks: self.tried_racks.as_ref().map(ToString::to_string),
        }
    }

    /// Shows what a bookmark of this game holds.
    pub(crate) fn open_at(&mut self, bookmark: &Bookmark) -> Result<(), Error> {
        match bookmark.line {
            0 => self.go_to_main_line(),
            line => self.go_to_variation(line)?,
        }
        let cut = bookmark.turns.and_then(|turns| self.place_of(turns + 1));
        self.show(cut.map_or(self.tip(), |place| self.line[place - 1]), bookmark.turn);
        let racks = bookmark.tried_racks.as_ref().map(|all| self.position.state().read_racks(all));
        racks.transpose()?.map_or(Ok(()), |racks| self.try_racks(racks))
    }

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

    /// The seats whose tiles no person may see: the computers', until the line in view has ended.
    pub(crate) fn hidden_seats(&self) -> Vec<Seat> {
        let mut computers = self.computers();
        computers.retain(|_| !self.at_end(self.tip()).is_over());
        computers
    }

    pub(crate) fn seats_in_sight(&self) -> Vec<Seat> {
        let hidden = self.hidden_seats();
        self.position.seats().filter(|seat| !hidden.contains(seat)).collect()
    }

    /// The main line as a person at the table could have written it down.
    pub(crate) fn in_sight(&self) -> Result<Self, Error> {
        let mut main = self.clone();
        main.go_to_main_line();
        let hidden = main.hidden_seats();
        if hidden.is_empty() || self.position.crossword().is_none() {
            return Ok(main);
        }
        let mut sheet = Sheet { dealer: None, variations: Vec::new(), ..main.sheet() };
        let rows = sheet.events.iter_mut().zip(main.events());
        for (row, event) in rows.filter(|(row, _)| hidden.contains(&row.player)) {
            row.rack.clear();
            if let Some(exchange @ Move::Exchange(_)) = event.action() {
                row.kind = RowKind::Move(exchange.as_seen().to_string());
            }
        }
        hidden.iter().for_each(|seat| sheet.racks[seat.index()].clear());
        Self::import(&sheet, &RowPlaces::Json, self.start().clone())
    }

    pub(crate) fn scene(&self) -> Scene {
        // A game for one is given a second player, who never scores.
        let mut scores = self.position.scores();
        scores.resize(scores.len().max(2), 0);
        Scene {
            view: self.view(),
            position: self.position.to_string(),
            lexicon: self.position.lexicon().name().into(),
            mover: self.position.mover().index(),
            scores,
            over: self.position.is_over(),
            winner: self.position.leader().map(Seat::index),
            turn: self.turn() - 1,
            is_other_line: self.is_in_variation(),
            may_challenge: self.may_challenge(),
            variations: self.variations(),
            record: self.sheet_in_view(),
        }
    }
}
