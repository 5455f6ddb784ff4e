//! The layout of a crossword position's board.

use super::position::Position;
use crate::common::Square;
use crate::crossword::Crossword;
use crate::error::Error;

impl Position {
    /// The premiums of a crossword board, as [`Position::set_layout`] reads them.
    pub fn layout(&self) -> Option<String> {
        self.crossword().map(Crossword::layout)
    }

    /// Gives this position, and those that follow from it, a board of their own.
    ///
    /// The text is the rows of a rules file's `layout` with `/` between them; or a size such as
    /// `11x13`, for a board with no premium; or `default`. Only an empty board can change its size.
    ///
    /// ```
    /// let mut position = cazique::Engine::new().start_position()?;
    /// position.set_layout("T...T/.d[5W]d./T...T")?;
    /// assert_eq!(position.play("2B QUIZ")?, 5 * 33);
    /// assert!(position.to_string().ends_with("layout T...T/.d[5W]d./T...T;"));
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn set_layout(&mut self, layout: &str) -> Result<(), Error> {
        self.with_board()?.set_layout(layout)
    }

    /// Sets what one square multiplies a letter and a word by, each from 1 to 99.
    pub fn set_premium(&mut self, square: Square, letter: u8, word: u8) -> Result<(), Error> {
        self.with_board()?.set_premiums(&[square], letter, word)
    }

    pub(crate) fn with_board(&mut self) -> Result<&mut Crossword, Error> {
        let refusal = || refusal!(Unsupported, "only a crossword game has a layout");
        self.crossword_mut().ok_or_else(refusal)
    }
}
