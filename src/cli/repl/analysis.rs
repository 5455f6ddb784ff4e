//! Searching, and the tables of what was found.

use std::time::Duration;

use itertools::Itertools;

use super::foresight;
use super::live::Live;
use super::prompt::{Outcome, Repl, say, usage};
use crate::cli::review::table;
use crate::cli::{draw, explanation, interrupt, progress};
use crate::common::{Analysis, Candidate, Limits, Mode, Move};
use crate::engine::Go;
use crate::error::Error;
use crate::games::Position;
use crate::protocol;
use crate::search::Progress;
use crate::tools::explain::RatedMove;
use crate::tools::review::ReviewOptions;

const ANALYSIS_TIME: Duration = Duration::from_secs(10);

/// A table shows so many draws of each result for its best move.
const DRAWS_SHOWN: usize = 24;

/// Seconds, or what may follow `go`.
fn limits(text: &str) -> Result<Go, Error> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let Some(time) = seconds else { return protocol::read_limits(text) };
    Ok(Go { limits: Limits::movetime(time), ..Go::default() })
}

fn ranking(analysis: &Analysis, position: &Position) -> String {
    let rated: Vec<_> =
        analysis.candidates.iter().map(|found| RatedMove::of(found, position)).collect();
    explanation::ranking(analysis.candidates.iter().map(|found| found.rank).zip(&rated))
}

/// A ranking that is final, with any doubtful moves below it.
fn table_of(analysis: &Analysis, position: &Position) -> String {
    let mut tries = explanation::worth_a_try(&analysis.worth_a_try);
    let advice = "`allow WORD` if it does, and `ban WORD` if it does not.";
    tries.extend((!tries.is_empty()).then(|| advice.into()));
    [vec![ranking(analysis, position)], tries].concat().join("\n")
}

fn footer(Analysis { progress, is_proven, mode, .. }: &Analysis) -> String {
    let proof = match mode {
        _ if *is_proven => ", proven",
        Mode::Endgame | Mode::Peg => ", unproven",
        _ => "",
    };
    let Some(Progress { depth, nodes, time, .. }) = progress else { return String::new() };
    format!("depth {depth}, {nodes} positions, {:.1} s{proof}", time.as_secs_f64())
}

impl Repl {
    /// The position in view, if there is a move to find in it.
    pub(super) fn position_to_search(&mut self) -> Result<Position, Error> {
        let position = self.open()?.position_to_search()?;
        ensure!(!position.is_over(), NoPosition, "the game is over");
        Ok(position)
    }

    /// The move in a row of the last table.
    pub(super) fn row(&mut self, number: usize) -> Result<Move, Error> {
        let Some(table) = &self.open()?.shown()?.last else {
            bail!(
                BadMove,
                "a number is a row of `moves` or `analyse`, and this position has had neither"
            );
        };
        let found = table.candidates.iter().find(|found| found.rank == number);
        Ok(found.ok_or_else(|| refusal!(BadMove, "the table has no row {number}"))?.action.clone())
    }

    pub(super) fn list_moves(&mut self, count: &str) -> Outcome {
        let count = if count.is_empty() { Some(15) } else { count.parse().ok() };
        let lines = Some(count.filter(|&count| count > 0).ok_or_else(|| usage("moves"))?);
        let position = self.position_to_search()?;
        let limits = Limits { lines, ..Limits::mode(Mode::Gen) };
        say(table_of(&self.session.analyse(limits, &interrupt::stop(), |_| {})?, &position))
    }

    /// What follows `analyse` or `more`.
    pub(super) fn read_limits(&mut self, text: &str) -> Result<Limits, Error> {
        let position = self.position_to_search()?;
        if text.is_empty() {
            Ok(Limits::movetime(ANALYSIS_TIME))
        } else {
            limits(text)?.limits(&position)
        }
    }

    pub(super) fn analyse(&mut self, text: &str) -> Outcome {
        let limits = self.read_limits(text)?;
        self.show_search(limits)
    }

    pub(super) fn show_search(&mut self, limits: Limits) -> Outcome {
        let position = self.position_to_search()?;
        if limits.mode == Mode::Infer {
            return self.infer();
        }
        let (stop, mut live) = (interrupt::stop(), Live::default());
        let mut show = |analysis: &Analysis| {
            if analysis.progress.is_some() {
                live.draw(|| {
                    format!("{}\n{}; Ctrl-C stops", ranking(analysis, &position), footer(analysis))
                });
            }
        };
        // The moves without lookahead fill the wait for the first iteration.
        self.session.search(Limits::mode(Mode::Gen), &stop, &mut show)?;
        let analysis = self.session.analyse(limits, &stop, &mut show)?;
        live.draw(String::new);
        let best = analysis.candidates.first();
        let draws = best.and_then(|best| foresight::draws(best, DRAWS_SHOWN));
        let draws = draws.map(|draws| draws + "\n`draws N` lists those of row N.");
        let has_line =
            analysis.mode == Mode::Endgame && best.is_some_and(|best| !best.line.is_empty());
        let line = has_line.then(|| "`line N` steps through the line of row N.".into());
        let parts = [table_of(&analysis, &position), footer(&analysis)].into_iter();
        say(parts.chain(draws).chain(line).join("\n"))
    }

    pub(super) fn hint(&mut self) -> Outcome {
        self.position_to_search()?;
        let limits = Limits { lines: Some(1), ..Limits::default() };
        match self.session.search(limits, &interrupt::stop(), |_| {})?.candidates.first() {
            Some(Candidate { action, score, .. }) => {
                say(format!("Try {} for {score}.", draw::spoken(action)))
            }
            None => say("The search was too short."),
        }
    }

    pub(super) fn review(&mut self, text: &str) -> Outcome {
        let game = self.open()?.game()?;
        let (limits, seats) = (limits(text)?.limits, game.seats_in_sight());
        let options = ReviewOptions { limits, seats, ..ReviewOptions::default() };
        let bar = progress::of(options.count_turns(game) as u64, "turns");
        let review = self.session.review(&options, &interrupt::stop(), |_| bar.inc(1))?;
        bar.finish_and_clear();
        say(table::game(&review))
    }
}
