//! What each family of games offers the layers above it.

use std::fmt::{self, Display};

use super::{
    Analysis, Face, IllegalMove, Job, Move, Observer, Provenance, Scoring, Seat, Tiles, View,
};
use crate::error::Error;
use crate::lexicon::Lexicon;

/// Games that are played on one kind of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Family {
    /// Scrabble and its kin.
    #[default]
    Crossword,
    /// Letterpress.
    Letterpress,
    /// Backwords.
    Backwords,
}

impl Family {
    /// The family of a value of the option `Game`.
    pub(crate) fn of(game: &str) -> Self {
        match game.to_ascii_lowercase().as_str() {
            "letterpress" => Self::Letterpress,
            "backwords" => Self::Backwords,
            _ => Self::Crossword,
        }
    }
}

/// What the player on turn knows of the racks. Any may be only part of a rack, or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Racks {
    pub mine: Tiles,
    /// Those of the next players in turn, as far as the last of which anything is known.
    pub theirs: Vec<Tiles>,
}

impl Racks {
    /// Each rack, from the mover's on.
    pub fn iter(&self) -> impl Iterator<Item = &Tiles> {
        [&self.mine].into_iter().chain(&self.theirs)
    }
}

impl From<Tiles> for Racks {
    fn from(mine: Tiles) -> Self {
        Self { mine, theirs: Vec::new() }
    }
}

/// From the mover's on.
impl FromIterator<Tiles> for Racks {
    fn from_iter<I: IntoIterator<Item = Tiles>>(racks: I) -> Self {
        let mut racks = racks.into_iter();
        let (mine, mut theirs) = (racks.next().unwrap_or_default(), Vec::from_iter(racks));
        while theirs.pop_if(|rack| rack.is_empty()).is_some() {}
        Self { mine, theirs }
    }
}

/// `MINE`, `MINE/THEIRS`, and so on.
impl Display for Racks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.mine.fmt(f)?;
        self.theirs.iter().try_for_each(|rack| write!(f, "/{rack}"))
    }
}

/// What the rules say of a move that fits the board and the rack.
pub struct Ruling {
    /// The move as it is usually written. One tile can be written along either of its words.
    pub action: Move,
    pub scoring: Scoring,
    /// Its words that are not in the list. It may be made all the same, and then be challenged.
    pub unknown_words: Vec<String>,
}

impl Ruling {
    /// The ruling on a move which scores nothing and spells no word.
    pub fn plain(action: Move) -> Self {
        Self { action, scoring: Scoring::default(), unknown_words: Vec::new() }
    }
}

/// A position in one family of games, with the rules and the words that it is played by.
///
/// A method that refuses changes nothing.
pub trait GameState {
    /// The position in its family's notation.
    fn text(&self) -> String;
    fn view(&self) -> View;
    fn lexicon(&self) -> &Lexicon;
    fn seats(&self) -> usize;
    fn mover(&self) -> Seat;
    fn score(&self, seat: Seat) -> i32;
    fn is_over(&self) -> bool;

    /// Reads a move in the protocol's notation, whether or not it can be made here.
    fn read_move(&self, text: &str) -> Result<Move, Error>;
    /// Each move that the text, as a person wrote it, may mean here.
    fn readings(&self, text: &str) -> Result<Vec<Move>, Error>;
    fn judge(&self, action: &Move) -> Result<Ruling, IllegalMove>;
    /// Makes a move, whatever its words. The tiles left at the end of a game are not yet counted.
    fn make(&mut self, action: &Move) -> Result<(), IllegalMove>;

    /// Reads `MINE`, `MINE/THEIRS`, and so on.
    fn read_racks(&self, text: &str) -> Result<Racks, Error>;
    /// Replaces what the mover knows of the racks.
    fn set_racks(&mut self, racks: &Racks) -> Result<(), Error>;
    /// The tiles that a player is known to hold.
    fn rack(&self, _seat: Seat) -> Tiles {
        Tiles::default()
    }
    fn faces(&self, _tiles: &Tiles) -> Vec<Face> {
        Vec::new()
    }
    /// The tiles that a move keeps, and what they are worth in points.
    fn leave(&self, _action: &Move) -> Option<(Tiles, f64)> {
        None
    }

    fn provenance(&self) -> Provenance;
    fn search(&self, job: &Job, observer: Observer) -> Result<Analysis, Error>;
}
