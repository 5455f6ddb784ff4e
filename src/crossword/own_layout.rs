//! Giving one game a layout of its own.

use super::board::Board;
use super::game_state::Crossword;
use super::layout::{Layout, MOST_FACTOR, Premium};
use super::notation;
use crate::common::Square;
use crate::error::{Error, ErrorKind};

impl Crossword {
    pub fn layout(&self) -> String {
        self.config.rules.layout.to_string()
    }

    /// The layout, unless it is the game's usual one.
    pub fn own_layout(&self) -> Option<String> {
        self.usual_config.as_ref().map(|_| self.layout())
    }

    /// Takes the layout of this text, or for `default` the game's usual one.
    pub fn set_layout(&mut self, text: &str) -> Result<(), Error> {
        self.lay_out(match text.trim().eq_ignore_ascii_case("default") {
            true => self.usual_config.as_ref().unwrap_or(&self.config).rules.layout.clone(),
            false => Layout::parse(text).map_err(|fault| ErrorKind::BadPosition.of(fault))?,
        })
    }

    pub fn set_premiums(&mut self, squares: &[Square], letter: u8, word: u8) -> Result<(), Error> {
        let mut layout = self.config.rules.layout.clone();
        let premium = Premium::new(letter, word).ok_or_else(|| {
            refusal!(BadPosition, "a square multiplies by a number from 1 to {MOST_FACTOR}")
        })?;
        for &square in squares {
            ensure!(layout.contains(square), BadPosition, "{square} is not on the board");
            layout.set(square, premium);
        }
        self.lay_out(layout)
    }

    /// Reads the name of a square, such as `H8`, in either order and case.
    pub fn read_square(&self, text: &str) -> Result<Square, Error> {
        notation::read_square(text, &self.config.rules).map(|(lane, place)| lane.square(place))
    }

    fn lay_out(&mut self, layout: Layout) -> Result<(), Error> {
        let board = &mut self.position.board;
        let (old, new) = (board.shape(), layout.shape());
        if old != new && !board.is_empty() {
            bail!(
                BadPosition,
                "the layout is {}×{}, but the tiles lie on a {}×{} board",
                new.0,
                new.1,
                old.0,
                old.1
            );
        }
        let usual = self.usual_config.as_ref().unwrap_or(&self.config).clone();
        (self.config, self.usual_config) = if layout == usual.rules.layout {
            (usual, None)
        } else {
            let rules = usual
                .rules
                .with_layout(layout)
                .map_err(|fault| ErrorKind::BadPosition.of(fault))?;
            (usual.with_rules(rules).into(), Some(usual))
        };
        if old != new {
            *board = Board::new(&self.config.rules);
        }
        // It was chosen, and scored, on another board.
        self.last_move = None;
        Ok(())
    }
}
