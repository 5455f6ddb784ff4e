//! What a saved game must say for its first position to be set up again.

use super::position::Position;
use crate::common::{Family, Seat};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// These three are values of the options `Game`, `LetterDistribution` and `Lexicon`.
    pub game: String,
    pub tiles: Option<String>,
    pub lexicon: Option<String>,
    /// The text of a rules file, where the game or the tiles came from a file that other machines lack.
    pub rules: Option<String>,
    /// The layout, where this game has one of its own.
    pub layout: Option<String>,
    /// How many play a crossword game, where that is more than two.
    pub seats: Option<usize>,
    /// The first position, unless it is an empty board.
    pub start: Option<String>,
    /// Who is on turn in that CGP, unless it is the first player.
    pub first: Option<Seat>,
}

impl Position {
    pub(crate) fn header(&self) -> Header {
        let Some(crossword) = self.crossword() else {
            let game =
                if self.family() == Family::Letterpress { "letterpress" } else { "backwords" };
            return Header {
                game: game.into(),
                lexicon: Some(self.lexicon().source().into()),
                start: Some(self.to_string()),
                ..Header::default()
            };
        };
        let sources = crossword.config().sources.clone();
        Header {
            game: sources.game,
            tiles: sources.tiles,
            lexicon: Some(sources.lexicon),
            rules: sources.rules,
            layout: crossword.own_layout(),
            seats: Some(self.seats().count()).filter(|&seats| seats > 2),
            start: (!crossword.is_new_game()).then(|| self.to_string()),
            first: Some(self.mover()).filter(|&seat| seat != Seat::FIRST),
        }
    }
}
