//! The current position by the text of the protocol: a thin layer over positions and analyses.

use super::info::Narrator;
use super::{Engine, Go, Info, wait_if_infinite};
use crate::common::{Analysis, Move, Scoring, Standing};
use crate::error::Error;
use crate::games::Position;
use crate::search::Stop;

impl Engine {
    /// Forgets the current position and the hash table.
    pub fn new_game(&mut self) {
        self.clear_position();
        self.table.take();
    }

    /// Sets the current position, in the game's notation or a new game for `None`, and makes the moves.
    ///
    /// After a refusal there is no position.
    pub fn set_position(&mut self, start: Option<&str>, moves: &[&str]) -> Result<(), Error> {
        self.set_text(start.map(String::from), moves.iter().map(|&text| text.into()).collect())
    }

    /// Replaces the mover's rack, and what is known of the next players': `MINE` or `MINE/THEIRS`.
    ///
    /// After a refusal nothing is searched until there are good racks or a new position.
    pub fn set_racks(&mut self, racks: &str) -> Result<(), Error> {
        self.set_current_racks(racks)
    }

    /// The current position, as [`Engine::set_position`] reads it.
    pub fn position(&mut self) -> Result<String, Error> {
        Ok(self.current_position()?.to_string())
    }

    /// Whose turn it is in the current position, the scores, and whether the game is over.
    pub fn standing(&mut self) -> Result<Standing, Error> {
        Ok(self.current_position()?.standing())
    }

    /// How a move would score in the current position, or else in words why it is illegal.
    /// [`Position::check`] gives that reason as a type.
    pub fn check(&mut self, action: &str) -> Result<Result<Scoring, String>, Error> {
        let checked = check_text(self.current_position()?, action);
        Ok(checked.map(|(_, scoring)| scoring).map_err(|error| error.to_string()))
    }

    /// Searches the current position until a limit is reached or `stop` is used, and returns the
    /// best move. There is none if the game is over.
    ///
    /// ```
    /// use cazique::{Engine, Go, Mode, Stop};
    ///
    /// let mut engine = Engine::new();
    /// engine.set_position(None, &["8G.QUIZ"])?;
    /// engine.set_racks("AEINRS?")?;
    ///
    /// let mut go = Go::default();
    /// go.mode = Mode::Gen;
    /// let best = engine.go(&go, &Stop::default(), |info| println!("{info:?}"))?.unwrap();
    /// assert_eq!(engine.check(&best)?.unwrap().bonus, 50);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn go(
        &mut self,
        go: &Go,
        stop: &Stop,
        mut report: impl FnMut(Info) + Send,
    ) -> Result<Option<String>, Error> {
        let position = self.searchable_position()?;
        let limits = go.limits(&position)?;
        let narrator =
            Narrator { family: position.family(), is_single_line: self.lines(&limits) == 1 };
        let observer = &mut |analysis: &Analysis| narrator.tell(analysis, &mut report);
        let analysis = self.search(&position, &limits, stop, observer)?;
        narrator.conclude(&analysis, report);
        wait_if_infinite(&limits, stop);
        Ok(analysis.best.map(|best| best.to_string()))
    }
}

/// Reads a move in the protocol's notation, and returns it with its scoring if it is legal.
pub fn check_text(position: &Position, text: &str) -> Result<(Move, Scoring), Error> {
    let (action, position) = position.read_asked(text)?;
    let scoring = position.check(&action)?;
    Ok((action, scoring))
}
