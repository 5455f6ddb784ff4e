//! A search whose moves are still text, as the protocol's `go` gives it.

use std::time::Duration;

use crate::common::{Certainty, Limits, Mode, Move, TimeLeft};
use crate::error::{Error, Place};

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
    /// Overrides the option `MultiPV`.
    pub(crate) lines: Option<usize>,
    /// The search is for its values, so it is at full strength whatever `Strength` is.
    pub(crate) is_analysis: bool,
    /// The words of a named move need not be in the list, as those of a recorded game may not be.
    pub(crate) trusts_words: bool,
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
            lines: self.lines,
            is_analysis: self.is_analysis,
            trusts_words: self.trusts_words,
        }
    }

    /// The search, with its moves read by `read`.
    pub(crate) fn limits(
        &self,
        read: impl Fn(&str) -> Result<Move, Error>,
    ) -> Result<Limits, Error> {
        let read = |text: &String| read(text).map_err(|error| error.at(Place::Text(text.clone())));
        let all = |texts: &[String]| texts.iter().map(read).collect::<Result<_, _>>();
        Ok(Limits {
            search_moves: all(&self.search_moves)?,
            also_search_moves: all(&self.also_search_moves)?,
            ..self.bare_limits()
        })
    }
}
