//! Everything that one search works with, beside its position.

use std::sync::OnceLock;

use super::continuation::Continuation;
use super::{Analysis, Limits, Mode, Move, Pace, Provenance};
use crate::error::{Error, Place};
use crate::search::{Clock, Stop, TranspositionTable};

/// How moves are valued without lookahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Eval {
    /// By the network where one serves, or else by the leaves.
    #[default]
    Auto,
    /// By the network.
    Net,
    /// By the score and the tiles that are kept.
    Leaves,
    /// By the score alone.
    Score,
}

/// The options that shape a search. Wherever one is `None`, the search chooses for itself.
#[derive(Clone, Debug)]
pub struct SearchOptions {
    pub hash_megabytes: usize,
    /// How many moves to report; 0 is all.
    pub multi_pv: usize,
    pub candidates: Option<usize>,
    pub width: Option<usize>,
    pub narrowing: bool,
    pub inference: bool,
    pub pre_endgame: bool,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            hash_megabytes: 64,
            multi_pv: 10,
            candidates: None,
            width: None,
            narrowing: true,
            inference: true,
            pre_endgame: true,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub limits: &'a Limits,
    pub options: &'a SearchOptions,
    pub seed: u64,
    /// How many moves to report.
    pub lines: usize,
    pub threads: usize,
    pub stop: &'a Stop,
    /// Made by the first search that needs it.
    pub table: &'a OnceLock<TranspositionTable>,
}

impl Job<'_> {
    pub fn start_clock(&self, mover: usize, pace: Pace) -> Clock {
        Clock::start(self.limits.time(mover, pace), self.limits.nodes, self.stop.clone())
    }

    /// The analysis as it stands before the search, in the mode that the game has settled on.
    pub fn blank_analysis(&self, mode: Mode, provenance: Provenance, infers: bool) -> Analysis {
        let ignored = self.limits.ignored_by(mode, infers).collect();
        let continuation = Continuation {
            mode: self.limits.mode,
            use_inference: self.limits.use_inference,
            search_moves: self.limits.search_moves.clone(),
            also_search_moves: self.limits.also_search_moves.clone(),
            ..Continuation::default()
        };
        Analysis { ignored, continuation, ..Analysis::new(mode, provenance) }
    }

    /// Starts a search in a game that has only one kind, which `gen` holds to a depth of 1.
    /// Returns its clock and its depth.
    pub fn start_plain(&self, mover: usize, turns: usize) -> Result<(Clock, Option<u32>), Error> {
        let Limits { mode, depth, nodes, .. } = *self.limits;
        if !matches!(mode, Mode::Auto | Mode::Gen) {
            bail!(Unsupported, "go {mode} is only for crossword games");
        }
        let time =
            Limits { iterations: None, ..self.limits.clone() }.time(mover, Pace::even(turns));
        let clock = Clock::start(time, nodes.filter(|_| mode == Mode::Auto), self.stop.clone());
        Ok((clock, if mode == Mode::Gen { Some(1) } else { depth }))
    }

    /// The moves that alone are to be searched, and those that are to be searched in any case, each
    /// as `resolve` turns it into the search's own kind of move.
    pub fn named_moves<M>(
        &self,
        resolve: impl Fn(&Move) -> Result<M, Error>,
    ) -> Result<[Vec<M>; 2], Error> {
        let resolve = |action: &Move| {
            resolve(action).map_err(|error| error.at(Place::Text(action.to_string())))
        };
        let all = |moves: &[Move]| moves.iter().map(resolve).collect::<Result<_, _>>();
        Ok([all(&self.limits.search_moves)?, all(&self.limits.also_search_moves)?])
    }

    /// Whether the search is for a move to play, and not for the values of several.
    pub fn is_playing(&self) -> bool {
        self.limits.mode == Mode::Auto
            && !self.limits.is_analysis
            && self.limits.search_moves.is_empty()
            && self.limits.also_search_moves.is_empty()
    }

    pub fn table(&self) -> &TranspositionTable {
        self.table.get_or_init(|| TranspositionTable::new(self.options.hash_megabytes))
    }
}
