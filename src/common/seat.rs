//! The places at the table.

use serde::{Deserialize, Serialize};

/// A player's place at the table, in the order of play. It displays from 1, as people count.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    derive_more::Display,
    derive_more::Into,
)]
#[display("{}", _0 + 1)]
#[into(usize)]
#[serde(into = "usize", try_from = "usize")]
pub struct Seat(u8);

impl Seat {
    /// The most players that any game has.
    pub const MOST: usize = 4;
    /// The player who moves first.
    pub const FIRST: Self = Self(0);
    /// The player who moves second.
    pub const SECOND: Self = Self(1);

    /// The seat with this index, counted from 0, if there is one.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::MOST).then_some(Self(index as u8))
    }

    /// Its place in a list of the players, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat of an index that a game's rules gave.
    pub(crate) fn of(index: usize) -> Self {
        invariant!(index < Self::MOST);
        Self(index as u8)
    }

    /// The seats of a game for so many players.
    pub(crate) fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats).map(Self::of)
    }

    /// Every seat of a game for so many, in the order of play from this one on.
    pub(crate) fn round(self, seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats).map(move |place| Self::of((self.index() + place) % seats))
    }

    /// Who moves after this player, in a game for so many.
    pub(crate) fn next(self, seats: usize) -> Self {
        Self::of((self.index() + 1) % seats)
    }
}

impl TryFrom<usize> for Seat {
    type Error = crate::error::Error;

    fn try_from(index: usize) -> Result<Self, Self::Error> {
        let last = Self::MOST - 1;
        Self::new(index)
            .ok_or_else(|| refusal!(BadPosition, "a player is {index}, not from 0 to {last}"))
    }
}
