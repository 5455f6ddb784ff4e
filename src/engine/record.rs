//! A game of either kind, as a file or a store holds it.

use crate::error::Error;
use crate::games::Position;
use crate::record::{Duplicate, Game, Revisions, Sheet};

/// An ordinary game, or one of duplicate.
#[derive(Clone, Debug, derive_more::From)]
#[expect(missing_docs)]
#[expect(clippy::large_enum_variant, reason = "nearly all are of the larger kind")]
pub enum Record {
    Game(Game),
    Duplicate(Duplicate),
}

impl Record {
    pub(crate) fn into_game(self) -> Result<Game, Error> {
        let Self::Game(game) = self else {
            bail!(BadPosition, "it is a duplicate game, which opens only as one");
        };
        Ok(game)
    }

    pub(crate) fn position(&self) -> &Position {
        match self {
            Self::Game(game) => game.position(),
            Self::Duplicate(game) => game.position(),
        }
    }

    pub(crate) fn sheet(&self) -> Sheet {
        match self {
            Self::Game(game) => game.sheet(),
            Self::Duplicate(game) => game.record(),
        }
    }

    pub(crate) fn to_json(&self) -> String {
        self.sheet().to_json()
    }

    pub(crate) fn revisions(&mut self) -> &mut Revisions {
        match self {
            Self::Game(game) => &mut game.revisions,
            Self::Duplicate(game) => &mut game.revisions,
        }
    }

    /// The number of the line in view, and its turn unless that is its end.
    pub(crate) fn view_point(&self) -> (usize, Option<usize>) {
        let Self::Game(game) = self else { return (0, None) };
        (game.variation_in_view(), Some(game.turn()).filter(|&turn| turn <= game.turns()))
    }

    /// Shows such a point. A line that is gone gives way to the main one, and a turn to its end.
    pub(crate) fn show(&mut self, line: usize, turn: Option<usize>) {
        let Self::Game(game) = self else { return };
        if line == 0 || game.go_to_variation(line).is_err() {
            game.go_to_main_line();
        }
        if turn.is_none_or(|turn| game.go_to(turn).is_err()) {
            game.go_to_end();
        }
    }
}
