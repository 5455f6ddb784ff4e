//! How the engine deals a game, and which seats it plays.

use serde::{Deserialize, Serialize};

use crate::common::Seat;
use crate::games::ChallengeRule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealSettings {
    pub seed: u64,
    #[serde(rename = "computer", default)]
    pub computers: Seats,
    pub strength: u8,
    pub challenge_rule: ChallengeRule,
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Seats([bool; Seat::MOST]);

/// A file has a list only for several seats, so that a game for two reads as it always has.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "computer is not a seat from 0 to 3, or a list of them")]
enum Written {
    AtMostOne(Option<Seat>),
    Several(Vec<Seat>),
}

impl Seats {
    pub fn contains(self, seat: Seat) -> bool {
        self.0[seat.index()]
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Seat> {
        Seat::all(Seat::MOST).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        let mut set = Self::default();
        seats.into_iter().for_each(|seat| set.0[seat.index()] = true);
        set
    }
}

impl From<Written> for Seats {
    fn from(written: Written) -> Self {
        match written {
            Written::AtMostOne(seat) => seat.into_iter().collect(),
            Written::Several(seats) => seats.into_iter().collect(),
        }
    }
}

impl From<Seats> for Written {
    fn from(seats: Seats) -> Self {
        match seats.iter().count() {
            0 | 1 => Self::AtMostOne(seats.iter().next()),
            _ => Self::Several(seats.iter().collect()),
        }
    }
}
