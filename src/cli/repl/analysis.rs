//! Searching, and explaining what was found.

use std::time::Duration;

use super::live::Live;
use super::{Outcome, Repl, say, usage};
use crate::cli::review::table;
use crate::cli::{draw, interrupt, progress};
use crate::common::Mode;
use crate::engine::Engine;
use crate::engine::Go;
use crate::error::{Error, ErrorKind};
use crate::games::Situation;
use crate::protocol;
use crate::search::Stop;
use crate::tools::findings::{Finding, Findings};
use crate::tools::review::{self, Grade};

const ANALYSIS_TIME: Duration = Duration::from_secs(10);

/// Seconds, or what may follow `go`. Analysis is at full strength, whatever the opponent's is.
fn limits(text: &str) -> Result<Go, Error> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(
        || protocol::read_limits(text),
        |time| Ok(Go { movetime: Some(time), ..Go::default() }),
    )
}

fn search(engine: &mut Engine, go: Go, stop: &Stop) -> Result<Findings, Error> {
    let mut findings = Findings::default();
    let best = engine.go(&Go { is_analysis: true, ..go }, stop, |info| findings.add(info))?;
    best.map(|_| findings).ok_or_else(|| ErrorKind::NoPosition.because("the game is over"))
}

fn listing(engine: &mut Engine, count: usize) -> Result<Findings, Error> {
    search(engine, Go { mode: Mode::Gen, lines: Some(count), ..Go::default() }, &interrupt::stop())
}

fn ranking(findings: &Findings, situation: &dyn Situation) -> String {
    let row = |(rank, Finding { action, chance, equity, line }): (usize, &Finding)| {
        let score = situation.score(action).unwrap_or_default().score;
        let leave = situation.leave(action).unwrap_or_default().0;
        let line =
            line.iter().take(3).map(|reply| draw::spoken(reply)).collect::<Vec<_>>().join(", ");
        vec![
            rank.to_string(),
            draw::spoken(action),
            score.to_string(),
            leave,
            draw::percent(*chance),
            format!("{equity:+.1}"),
            line,
        ]
    };
    let rows: Vec<_> = (1..).zip(&findings.moves).map(row).collect();
    let heading = [">#", "Move", ">Score", "Leave", ">Win", ">Equity", "Then"];
    let is_used = |column: &usize| rows.iter().any(|row| !row[*column].is_empty());
    let columns: Vec<usize> = (0..heading.len()).filter(is_used).collect();
    let rows = rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect());
    draw::table(&columns.iter().map(|&column| heading[column]).collect::<Vec<_>>(), rows)
}

fn footer(Findings { progress, is_proven, .. }: &Findings) -> String {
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
fn verdict(
    Grade { played, best, rank, chance_lost, equity_lost, .. }: &Grade,
    lines: usize,
) -> String {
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
            played.equity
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
    pub(super) fn list_moves(&mut self, count: &str) -> Outcome {
        let count = if count.is_empty() {
            15
        } else {
            count.parse().ok().filter(|&count| count > 0).ok_or_else(|| usage("moves"))?
        };
        let findings = listing(self.engine()?, count)?;
        say(ranking(&findings, self.engine()?.situation()?))
    }

    pub(super) fn analyse(&mut self, text: &str) -> Outcome {
        let go = if text.is_empty() {
            Go { movetime: Some(ANALYSIS_TIME), ..Go::default() }
        } else {
            limits(text)?
        };
        let situation = self.with_study(|study, engine| {
            Ok(engine.replay(&mut study.record)?.swap_remove(study.turn()))
        })?;
        let stop = interrupt::stop();
        let mut findings = search(self.engine()?, Go { mode: Mode::Gen, ..Go::default() }, &stop)?;
        let mut live = Live::default();
        let mut show = |findings: &Findings| {
            live.draw(|| {
                format!("{}\n{}; Ctrl-C stops", ranking(findings, &*situation), footer(findings))
            })
        };
        show(&findings);
        // An iteration is shown once it has as many rows as the last, so the table does not flicker.
        let mut rows = findings.moves.len();
        self.engine()?.go(&Go { is_analysis: true, ..go }, &stop, |info| {
            findings.add(info);
            if findings.moves.len() >= rows {
                rows = findings.moves.len();
                show(&findings);
            }
        })?;
        live.draw(String::new);
        say(format!("{}\n{}", ranking(&findings, &*situation), footer(&findings)))
    }

    pub(super) fn hint(&mut self) -> Outcome {
        let findings =
            search(self.engine()?, Go { lines: Some(1), ..Go::default() }, &interrupt::stop())?;
        let Some(Finding { action, .. }) = findings.moves.first() else {
            return say("The search was too short.");
        };
        let score = self.engine()?.check(action)?.unwrap_or_default().score;
        say(format!("Try {} for {score}.", draw::spoken(action)))
    }

    /// With no move given, that of the game at this turn.
    pub(super) fn explain(&mut self, text: &str) -> Outcome {
        let recorded = self.with_study(|study, _| {
            let next = study.record.moves().nth(study.turn());
            Ok(next.and_then(|(_, event)| event.action().map(String::from)))
        })?;
        let action = if text.is_empty() {
            Some(recorded.ok_or_else(|| usage("why"))?)
        } else {
            self.read_move(text)?
        };
        let Some(action) = action else { return Ok(()) };
        let engine = self.engine()?;
        say(draw::breakdown(
            &engine.situation()?.score(&action).map_err(|why| ErrorKind::BadMove.because(why))?,
        ))?;
        if let Err(why) = engine.check(&action)? {
            say(format!("It is not legal: {why}."))?;
        }
        if let Some((leave, worth)) =
            engine.situation()?.leave(&action).filter(|(leave, _)| !leave.is_empty())
        {
            say(format!("It keeps {leave}, worth {worth:+.1}."))?;
        }
        let all = listing(engine, usize::MAX)?.moves;
        if let Some(place) = all.iter().position(|finding| finding.action == action) {
            say(format!("Without lookahead it ranks {} of {}.", place + 1, all.len()))?;
        }
        let grade = review::grade(engine, &action, &Go::default(), &interrupt::stop())?;
        grade.map_or(Ok(()), |grade| say(verdict(&grade, engine.resources.options.search.multi_pv)))
    }

    pub(super) fn review(&mut self, text: &str) -> Outcome {
        let go = limits(text)?;
        let stop = interrupt::stop();
        let review = self.with_study(|study, engine| {
            // The computer's racks stay hidden while the game goes on.
            let is_over = engine.standing()?.is_over;
            let hidden = study.record.computer().filter(|_| !is_over);
            let is_wanted = |seat| Some(seat) != hidden;
            let turns = study.record.count_moves(is_wanted);
            let bar = progress::of(turns as u64, "turns");
            review::review(engine, study, is_wanted, &go, &stop, || bar.inc(1))
        })?;
        say(table::game(&review))
    }
}
