//! Everything that one search works with, beside its position.

use std::sync::OnceLock;

use super::{Go, Info, Mode, Pace, Report};
use crate::error::{Error, ErrorKind, quoted};
use crate::games::Options;
use crate::search::{Clock, Stop, TranspositionTable};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub go: &'a Go,
    pub options: &'a Options,
    /// How many moves to report.
    pub lines: usize,
    pub threads: usize,
    pub stop: &'a Stop,
    /// Made by the first search that needs it.
    pub table: &'a OnceLock<TranspositionTable>,
}

impl Job<'_> {
    pub fn start_clock(&self, mover: usize, pace: Pace) -> Clock {
        Clock::start(self.go.time(mover, pace), self.go.nodes, self.stop.clone())
    }

    /// Starts a search in a game that has only one kind, which `gen` holds to a depth of 1.
    /// Returns its clock and its depth.
    pub fn start_plain(
        &self,
        mover: usize,
        turns: usize,
        provenance: Info,
        report: Report,
    ) -> Result<(Clock, Option<u32>), Error> {
        let Go { mode, depth, nodes, .. } = *self.go;
        if !matches!(mode, Mode::Auto | Mode::Gen) {
            return Err(
                ErrorKind::Unsupported.because(format!("go {mode} is only for crossword games"))
            );
        }
        let time = Go { iterations: None, ..self.go.clone() }.time(mover, Pace::even(turns));
        let clock = Clock::start(time, nodes.filter(|_| mode == Mode::Auto), self.stop.clone());
        report(provenance);
        self.go.ignored_by(mode, false).for_each(|name| report(Info::Ignored(name)));
        Ok((clock, if mode == Mode::Gen { Some(1) } else { depth }))
    }

    /// The moves of `searchmoves`, and of `alsosearchmoves`.
    pub fn named_moves<M>(
        &self,
        read: impl Fn(&str) -> Result<M, String>,
    ) -> Result<[Vec<M>; 2], Error> {
        let read = |text: &String| {
            read(text).map_err(|problem| {
                ErrorKind::BadMove.because(format!("{}: {problem}", quoted(text)))
            })
        };
        let all = |texts: &[String]| texts.iter().map(read).collect::<Result<_, _>>();
        Ok([all(&self.go.search_moves)?, all(&self.go.also_search_moves)?])
    }

    /// Whether the search is for a move to play, and not for the values of several.
    pub fn is_playing(&self) -> bool {
        self.go.mode == Mode::Auto
            && !self.go.is_analysis
            && self.go.search_moves.is_empty()
            && self.go.also_search_moves.is_empty()
    }

    pub fn table(&self) -> &TranspositionTable {
        self.table.get_or_init(|| TranspositionTable::new(self.options.hash_megabytes))
    }
}
