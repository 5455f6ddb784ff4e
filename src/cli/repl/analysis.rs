//! Searching, and explaining what was found.

use std::time::Duration;

use super::live::Live;
use super::{Outcome, Repl, say, usage};
use crate::cli::review::table;
use crate::cli::{draw, interrupt, progress};
use crate::common::{Analysis, Candidate, Limits, Mode, Move};
use crate::engine::Go;
use crate::error::{Error, ErrorKind};
use crate::games::Position;
use crate::protocol;
use crate::search::Stop;
use crate::tools::review::{self, Grade};

const ANALYSIS_TIME: Duration = Duration::from_secs(10);

/// Seconds, or what may follow `go`.
fn limits(text: &str) -> Result<Go, Error> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(
        || protocol::read_limits(text),
        |time| Ok(Go { movetime: Some(time), ..Go::default() }),
    )
}

fn listing(count: usize) -> Limits {
    Limits { lines: Some(count), ..Limits::mode(Mode::Gen) }
}

fn ranking(analysis: &Analysis) -> String {
    let row = |found: &Candidate| {
        let line: Vec<String> = found.line.iter().take(3).map(draw::spoken).collect();
        vec![
            found.rank.to_string(),
            draw::spoken(&found.action),
            found.score.to_string(),
            found.leave.to_string(),
            draw::percent(found.chance),
            format!("{:+.1}", found.headline()),
            line.join(", "),
        ]
    };
    let rows: Vec<_> = analysis.candidates.iter().map(row).collect();
    let heading = [">#", "Move", ">Score", "Leave", ">Win", ">Equity", "Then"];
    let is_used = |column: &usize| rows.iter().any(|row| !row[*column].is_empty());
    let columns: Vec<usize> = (0..heading.len()).filter(is_used).collect();
    let rows = rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect());
    draw::table(&columns.iter().map(|&column| heading[column]).collect::<Vec<_>>(), rows)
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

/// What a search that ranked the best `lines` moves made of one.
fn verdict(Grade { played, best, chance_lost, equity_lost, .. }: &Grade, lines: usize) -> String {
    let rank = &played.rank;
    let chance = |chance: f64, words: &str| {
        played
            .chance
            .map(|_| format!("{} {words} and ", draw::percent(Some(chance))))
            .unwrap_or_default()
    };
    if *rank == 1 {
        let chance = chance(played.chance.unwrap_or_default(), "to win");
        return format!(
            "With lookahead it is the best move, with {chance}an equity of {:+.1}.",
            played.headline()
        );
    }
    let place = if (1..*rank).contains(&lines) {
        format!("below the best {lines}")
    } else {
        rank.to_string()
    };
    let loss =
        format!("{}{equity_lost:.1} of equity", chance(*chance_lost, "of the chance to win"));
    format!(
        "With lookahead it ranks {place}, and gives up {loss} against {}.",
        draw::spoken(&best.action)
    )
}

impl Repl<'_> {
    /// Searches at full strength, whatever the opponent's is.
    fn search(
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

    pub(super) fn list_moves(&mut self, count: &str) -> Outcome {
        let count = if count.is_empty() {
            15
        } else {
            count.parse().ok().filter(|&count| count > 0).ok_or_else(|| usage("moves"))?
        };
        let position = self.engine()?.searchable_position()?;
        say(ranking(&self.search(&position, listing(count), &interrupt::stop(), |_| {})?))
    }

    pub(super) fn analyse(&mut self, text: &str) -> Outcome {
        let position = self.engine()?.searchable_position()?;
        let limits = if text.is_empty() {
            Limits::movetime(ANALYSIS_TIME)
        } else {
            limits(text)?.limits(&position)?
        };
        let (stop, mut live) = (interrupt::stop(), Live::default());
        let mut show = |analysis: &Analysis| {
            if analysis.progress.is_some() {
                live.draw(|| format!("{}\n{}; Ctrl-C stops", ranking(analysis), footer(analysis)));
            }
        };
        // The moves without lookahead fill the wait for the first iteration.
        self.search(&position, Limits::mode(Mode::Gen), &stop, &mut show)?;
        let analysis = self.search(&position, limits, &stop, &mut show)?;
        live.draw(String::new);
        say(format!("{}\n{}", ranking(&analysis), footer(&analysis)))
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

    /// With no move given, that of the game at this turn.
    pub(super) fn explain(&mut self, text: &str) -> Outcome {
        let game = self.game()?;
        let recorded: Option<Move> =
            game.events_of(game.turn()).find_map(|event| event.action().cloned());
        let action = if text.is_empty() {
            Some(recorded.ok_or_else(|| usage("why"))?)
        } else {
            self.read_move(text)?
        };
        let Some(action) = action else { return Ok(()) };
        let (position, stop) = (self.engine()?.searchable_position()?, interrupt::stop());
        say(draw::breakdown(&position.judge(&action).map_err(Error::from)?.scoring))?;
        if let Err(why) = position.check(&action) {
            say(format!("It is not legal: {why}."))?;
        }
        if let Some((leave, worth)) = position.leave(&action).filter(|(leave, _)| !leave.is_empty())
        {
            say(format!("It keeps {leave}, worth {worth:+.1}."))?;
        }
        let all = self.search(&position, listing(usize::MAX), &stop, |_| {})?;
        if let Some(found) = all.candidate(&action) {
            say(format!("Without lookahead it ranks {} of {}.", found.rank, all.candidates.len()))?;
        }
        let grade = review::grade(self.engine, &position, &action, &Limits::default(), &stop)?;
        let lines = self.engine.resources.options.search.multi_pv;
        grade.map_or(Ok(()), |grade| say(verdict(&grade, lines)))
    }

    pub(super) fn review(&mut self, text: &str) -> Outcome {
        let (go, game) = (limits(text)?, self.game()?.clone());
        // The computer's racks stay hidden while the game goes on.
        let hidden = if game.position().is_over() { Vec::new() } else { game.computers() };
        let is_wanted = |seat| !hidden.contains(&seat);
        let bar = progress::of(review::count_turns(&game, is_wanted) as u64, "turns");
        let review =
            review::review(self.engine, game, is_wanted, &go, &interrupt::stop(), || bar.inc(1));
        bar.finish_and_clear();
        say(table::game(&review))
    }
}
