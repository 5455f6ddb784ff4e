//! A search whose moves are still text, as the protocol's `go` and the command line give it.

use crate::common::{Limits, Move, Scoring};
use crate::error::{Error, Place};
use crate::games::Position;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// They name no moves yet.
    pub limits: Limits,
    pub search_moves: Vec<String>,
    pub also_search_moves: Vec<String>,
}

impl Go {
    /// The search, with its moves read in a position.
    pub fn limits(&self, position: &Position) -> Result<Limits, Error> {
        let read = |text: &String| {
            let asked = position.read_asked(text).map(|(action, _)| action);
            asked.map_err(|error| error.at(Place::Text(text.clone())))
        };
        let all = |texts: &[String]| texts.iter().map(read).collect::<Result<_, _>>();
        Ok(Limits {
            search_moves: all(&self.search_moves)?,
            also_search_moves: all(&self.also_search_moves)?,
            ..self.limits.clone()
        })
    }
}

/// Reads a move in the protocol's notation, and returns it with its scoring if it is legal.
pub fn check_text(position: &Position, text: &str) -> Result<(Move, Scoring), Error> {
    let (action, position) = position.read_asked(text)?;
    let scoring = position.check(&action)?;
    Ok((action, scoring))
}
