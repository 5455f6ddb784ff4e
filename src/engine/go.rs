//! A search whose moves are still text, as the protocol's `go` gives it.

use std::time::Duration;

use crate::common::{Certainty, Limits, Mode, TimeLeft};
use crate::error::{Error, Place};
use crate::games::Position;

/// A search and its limits, of which the first one reached ends it. The default is a bare `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go {
    /// The kind of search.
    pub mode: Mode,
    /// Only these moves are searched, if there are any.
    pub search_moves: Vec<String>,
    /// These moves are searched and reported in any case.
    pub also_search_moves: Vec<String>,
    /// Plies; in a sampled search, those after the candidate.
    pub depth: Option<u32>,
    /// Pairs of a candidate and a world.
    pub iterations: Option<u64>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// The mover's clock.
    pub clock: TimeLeft,
    /// The clocks of the first and of the second player.
    pub clocks: [TimeLeft; 2],
    /// Ends a sampled search once its leader is this certain.
    pub certainty: Option<Certainty>,
    /// Ends an exact search once any move is proven to win.
    pub first_win: bool,
    /// Weighs the opponent's racks by the last move.
    pub use_inference: bool,
    /// Overrides the option `Threads`.
    pub threads: Option<usize>,
    /// The search ends only when it is stopped.
    pub infinite: bool,
}

impl Go {
    /// The same search with no moves named, which needs no position.
    pub(crate) fn bare_limits(&self) -> Limits {
        Limits {
            mode: self.mode,
            search_moves: Vec::new(),
            also_search_moves: Vec::new(),
            depth: self.depth,
            iterations: self.iterations,
            nodes: self.nodes,
            movetime: self.movetime,
            clock: self.clock,
            clocks: self.clocks,
            certainty: self.certainty,
            first_win: self.first_win,
            use_inference: self.use_inference,
            threads: self.threads,
            infinite: self.infinite,
            lines: None,
            is_analysis: false,
            trusts_words: false,
        }
    }

    /// The search, with its moves read in a position.
    pub(crate) fn limits(&self, position: &Position) -> Result<Limits, Error> {
        let read = |text: &String| {
            let (action, _) =
                position.read_asked(text).map_err(|error| error.at(Place::Text(text.clone())))?;
            Ok::<_, Error>(action)
        };
        let all = |texts: &[String]| texts.iter().map(read).collect::<Result<_, _>>();
        Ok(Limits {
            search_moves: all(&self.search_moves)?,
            also_search_moves: all(&self.also_search_moves)?,
            ..self.bare_limits()
        })
    }
}
