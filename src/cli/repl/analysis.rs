//! Searching, and the tables of what was found.

use std::time::Duration;

use super::live::Live;
use super::{Outcome, Repl, foresight, say, usage};
use crate::cli::review::table;
use crate::cli::{draw, explanation, interrupt, progress};
use crate::common::{Analysis, Candidate, Limits, Mode, Move};
use crate::engine::Go;
use crate::error::{Error, ErrorKind};
use crate::games::Position;
use crate::protocol;
use crate::search::Stop;
use crate::tools::explain::RatedMove;
use crate::tools::review::{Grades, ReviewOptions};

const ANALYSIS_TIME: Duration = Duration::from_secs(10);

/// A table shows so many draws of each result for its best move.
const DRAWS_SHOWN: usize = 24;

/// The tables that were last shown, which hold for as long as their position is in view.
#[derive(Default)]
pub struct Shown {
    /// The position as text, and the fingerprint of its rules and words.
    position: (String, u64),
    /// The rows of the last table, by their numbers.
    rows: Vec<(usize, Move)>,
    /// The last search with lookahead.
    analysis: Option<Analysis>,
}

/// Seconds, or what may follow `go`.
fn limits(text: &str) -> Result<Go, Error> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(
        || protocol::read_limits(text),
        |time| Ok(Go { movetime: Some(time), ..Go::default() }),
    )
}

fn ranking(analysis: &Analysis, position: &Position) -> String {
    let rated: Vec<_> =
        analysis.candidates.iter().map(|found| RatedMove::of(found, position)).collect();
    explanation::ranking(analysis.candidates.iter().map(|found| found.rank).zip(&rated))
}

fn footer(Analysis { progress, is_proven, .. }: &Analysis) -> String {
    let proof = if *is_proven { ", proven" } else { "" };
    progress
        .map(|done| {
            format!(
                "depth {}, {} positions, {:.1} s{proof}",
                done.depth,
                done.nodes,
                done.time.as_secs_f64()
            )
        })
        .unwrap_or_default()
}

impl Repl<'_> {
    /// Searches at full strength, whatever the opponent's is.
    pub(super) fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: &Stop,
        observer: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        if position.is_over() {
            return Err(ErrorKind::NoPosition.because("the game is over"));
        }
        self.engine.analyse_with(position, &Limits { is_analysis: true, ..limits }, stop, observer)
    }

    /// The best moves without lookahead.
    pub(super) fn list(
        &mut self,
        position: &Position,
        count: usize,
        stop: &Stop,
    ) -> Result<Analysis, Error> {
        self.search(
            position,
            Limits { lines: Some(count), ..Limits::mode(Mode::Gen) },
            stop,
            |_| {},
        )
    }

    fn shown(&mut self) -> Result<&mut Shown, Error> {
        let position = self.position()?;
        let position = (position.to_string(), position.fingerprint());
        if self.shown.position != position {
            self.shown = Shown { position, ..Shown::default() };
        }
        Ok(&mut self.shown)
    }

    pub(super) fn last_analysis(&mut self) -> Result<Option<Analysis>, Error> {
        Ok(self.shown()?.analysis.clone())
    }

    /// The move in a row of the last table.
    pub(super) fn row(&mut self, number: usize) -> Result<Move, Error> {
        let rows = &self.shown()?.rows;
        let problem = match rows.iter().find(|(rank, _)| *rank == number) {
            Some((_, action)) => return Ok(action.clone()),
            None if rows.is_empty() => {
                "a number is a row of `moves` or `analyse`, and this position has had neither"
                    .into()
            }
            None => format!("the table has no row {number}"),
        };
        Err(ErrorKind::BadMove.because(problem))
    }

    fn show_table(&mut self, analysis: Analysis, position: &Position) -> Outcome {
        say(ranking(&analysis, position))?;
        let shown = self.shown()?;
        shown.rows =
            analysis.candidates.iter().map(|found| (found.rank, found.action.clone())).collect();
        if analysis.mode != Mode::Gen {
            shown.analysis = Some(analysis);
        }
        Ok(())
    }

    pub(super) fn list_moves(&mut self, count: &str) -> Outcome {
        let count = if count.is_empty() {
            15
        } else {
            count.parse().ok().filter(|&count| count > 0).ok_or_else(|| usage("moves"))?
        };
        let position = self.engine()?.searchable_position()?;
        let listing = self.list(&position, count, &interrupt::stop())?;
        self.show_table(listing, &position)
    }

    pub(super) fn analyse(&mut self, text: &str) -> Outcome {
        let position = self.engine()?.searchable_position()?;
        let limits = if text.is_empty() {
            Limits::movetime(ANALYSIS_TIME)
        } else {
            limits(text)?.limits(&position)?
        };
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
        self.search(&position, Limits::mode(Mode::Gen), &stop, &mut show)?;
        let analysis = self.search(&position, limits, &stop, &mut show)?;
        live.draw(String::new);
        let best = analysis.candidates.first();
        let draws = best.and_then(|best| foresight::draws(best, DRAWS_SHOWN));
        let draws = draws.map(|draws| draws + "\n`draws N` lists those of row N.");
        let has_line =
            analysis.mode == Mode::Endgame && best.is_some_and(|best| !best.line.is_empty());
        let line = has_line.then(|| "`line N` steps through the line of row N.".into());
        let below: Vec<String> = [footer(&analysis)].into_iter().chain(draws).chain(line).collect();
        self.show_table(analysis, &position)?;
        say(below.join("\n"))
    }

    pub(super) fn hint(&mut self) -> Outcome {
        let position = self.engine()?.searchable_position()?;
        let limits = Limits { lines: Some(1), ..Limits::default() };
        match self.search(&position, limits, &interrupt::stop(), |_| {})?.candidates.first() {
            Some(Candidate { action, score, .. }) => {
                say(format!("Try {} for {score}.", draw::spoken(action)))
            }
            None => say("The search was too short."),
        }
    }

    pub(super) fn review(&mut self, text: &str) -> Outcome {
        let (go, game) = (limits(text)?, self.game()?.clone());
        // The computer's racks stay hidden while the game goes on.
        let hidden = if game.position().is_over() { Vec::new() } else { game.computers() };
        let seats = game.position().seats().filter(|seat| !hidden.contains(seat)).collect();
        let options = ReviewOptions { limits: go.bare_limits(), seats, ..ReviewOptions::default() };
        let (bar, mut grades) =
            (progress::of(options.count_turns(&game) as u64, "turns"), Grades::load(&game));
        let review =
            self.engine
                .review_with(&game, &options, &mut grades, &interrupt::stop(), |_| bar.inc(1));
        bar.finish_and_clear();
        if let Err(error) = grades.save(&game) {
            self.engine.note(format!("the grades are not stored: {error}"));
        }
        say(table::game(&review))
    }
}
