//! The players of a game, and one row of its scoresheet.

use serde::{Deserialize, Serialize};

use super::texts::Texts;
use crate::common::{Move, Racks, Seat, Tiles};
use crate::crossword::Placement;
use crate::error::Error;
use crate::games::EventKind;

/// Each line of a GCG repeats a name, so a long one would soon fill the file.
const LONGEST_NAME: usize = 500;

/// Who sits in a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// One word, which starts each of the player's lines in a GCG file.
    pub nickname: String,
    /// The full name, which may be empty.
    pub name: String,
}

impl Player {
    /// Stands in for a player who has no name.
    pub(crate) fn of_seat(seat: Seat) -> Self {
        Self::numbered(seat.index() + 1)
    }

    pub(super) fn numbered(number: usize) -> Self {
        Self { nickname: format!("player{number}"), name: format!("Player {number}") }
    }

    /// The only person in a game.
    pub(super) fn you() -> Self {
        Self { nickname: "You".into(), name: "You".into() }
    }

    /// The first word of the name is the nickname.
    pub(super) fn named(name: &str) -> Result<Self, Error> {
        let refusal = || refusal!(BadPosition, "a name needs at least one letter");
        let nickname = name.split_whitespace().next().ok_or_else(refusal)?;
        if name.chars().count() > LONGEST_NAME {
            bail!(BadPosition, "a name has at most {LONGEST_NAME} characters");
        }
        Ok(Self { nickname: nickname.into(), name: name.trim().into() })
    }

    /// The name, or else the nickname.
    pub fn called(&self) -> &str {
        if self.name.is_empty() { &self.nickname } else { &self.name }
    }
}

/// One row of a scoresheet.
#[derive(Clone, Debug)]
pub struct Event {
    pub(super) seat: Seat,
    pub(super) kind: EventKind,
    /// The racks as somebody gave them. Without that, the player holds what they last kept.
    pub(super) given: Option<Racks>,
    /// Racks that somebody gave, and that do not fit since a correction. They return once they do.
    pub(super) set_aside: Option<Racks>,
    /// The tiles that a play put down, which it keeps whatever is corrected before it.
    pub(super) placement: Option<Placement>,
    /// Whether it is a bonus that came right after a play, and so needs one there.
    pub(super) needs_play: bool,
    /// Why it cannot stand, since a correction.
    pub(super) waiting: Option<String>,
    /// The score on the sheet, where it is not the computed one.
    pub(super) recorded: Option<i32>,
    /// What the running total on the sheet is out by.
    pub(super) slip: i32,
    pub(super) notes: Texts,
    /// Tiles that a file had in an order of its own: as we write them, and as it did.
    pub(super) spellings: Vec<(String, String)>,
    /// Whether it counts leftover tiles that the rules asked for, and so goes when they no longer do.
    pub(super) is_due: bool,
    /// These three are worked out by replaying the game.
    pub(super) racks: Racks,
    pub(super) computed: i32,
    pub(super) total: i32,
}

impl Event {
    pub(super) fn new(seat: Seat, kind: EventKind, given: Option<Racks>) -> Self {
        Self {
            seat,
            kind,
            given,
            set_aside: None,
            placement: None,
            needs_play: false,
            waiting: None,
            recorded: None,
            slip: 0,
            notes: Texts::default(),
            spellings: Vec::new(),
            is_due: false,
            racks: Racks::default(),
            computed: 0,
            total: 0,
        }
    }

    /// Whose row it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What happened.
    pub fn kind(&self) -> &EventKind {
        &self.kind
    }

    /// The move, if it takes a turn. A lost turn counts as a pass.
    pub fn action(&self) -> Option<&Move> {
        match &self.kind {
            EventKind::Move(action) => Some(action),
            EventKind::LostTurn => Some(&Move::Pass),
            _ => None,
        }
    }

    /// Why it cannot stand since a correction, if so. It keeps its place in the game, puts no tile
    /// down and scores nothing, until another correction lets it fit again.
    pub fn waiting(&self) -> Option<&str> {
        self.waiting.as_deref()
    }

    /// What happened, as those saw it who cannot see the racks of the `hidden` seats.
    pub(crate) fn kind_as_seen(&self, hidden: &[Seat]) -> EventKind {
        match &self.kind {
            EventKind::Move(action) if hidden.contains(&self.seat) => {
                EventKind::Move(action.as_seen())
            }
            kind => kind.clone(),
        }
    }

    pub(super) fn is_play(&self) -> bool {
        matches!(self.kind, EventKind::Move(Move::Play { .. }))
    }

    pub(super) fn is_ruling(&self) -> bool {
        matches!(self.kind, EventKind::Withdrawn | EventKind::ChallengeBonus(_))
    }

    pub(super) fn is_move(&self) -> bool {
        self.action().is_some()
    }

    pub(super) fn is_leftover(&self) -> bool {
        matches!(self.kind, EventKind::TilesGained(_) | EventKind::TilesLost(_))
    }

    /// Its rack or its leftover tiles as text, in the order that they came in if they are still the same.
    pub(super) fn spell(&self, tiles: &dyn ToString) -> String {
        let usual = tiles.to_string();
        let spelling = self.spellings.iter().find(|(written, _)| *written == usual);
        spelling.map_or(usual, |(_, own)| own.clone())
    }

    /// The player's tiles before it, as far as they are known.
    pub fn rack(&self) -> &Tiles {
        &self.racks.mine
    }

    /// The score that counts: the one on the sheet, even if that is a slip.
    pub fn score(&self) -> i32 {
        if self.waiting.is_some() { 0 } else { self.recorded.unwrap_or(self.computed) }
    }

    /// What it scores by the rules.
    pub fn computed_score(&self) -> i32 {
        if self.waiting.is_some() { 0 } else { self.computed }
    }

    /// The player's total after it, as the sheet has it.
    pub fn total(&self) -> i32 {
        self.total
    }

    /// By how much that total exceeds the one before plus the score. It is 0 unless somebody added up wrongly.
    pub fn total_slip(&self) -> i32 {
        if self.waiting.is_some() { 0 } else { self.slip }
    }

    /// What was written about it.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter()
    }
}
