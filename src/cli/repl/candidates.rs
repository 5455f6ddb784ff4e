//! Working on the last table of moves, and weighing a bet on a word.

use std::time::Duration;

use super::prompt::{Outcome, Repl, say, usage};
use crate::cli::{draw, interrupt};
use crate::common::{Limits, Move};
use crate::crossword::Ply;
use crate::protocol;
use crate::tools::explain::RatedMove;

/// For the search that follows a change to the table.
const SHORT_TIME: Duration = Duration::from_secs(2);

impl Repl {
    /// Goes on with the last search of this position, if there has been one.
    pub(super) fn search_on(&mut self, limits: Limits) -> Outcome {
        let last = self.open()?.shown()?.last_with_lookahead.as_ref();
        let continued = last.map(|last| last.continued(limits.clone()));
        self.show_search(continued.unwrap_or(limits))
    }

    /// Takes moves with commas between them.
    pub(super) fn add_candidates(&mut self, text: &str) -> Outcome {
        let mut also_search_moves = Vec::new();
        for text in text.split(',') {
            let Some(action) = self.read_move(text.trim())? else { return Ok(()) };
            also_search_moves.push(action);
        }
        self.search_on(Limits { also_search_moves, ..Limits::movetime(SHORT_TIME) })
    }

    pub(super) fn drop_candidates(&mut self, rows: &str) -> Outcome {
        let mut dropped = Vec::new();
        for row in rows.split([' ', ',']).filter(|row| !row.is_empty()) {
            dropped.push(self.row(row.parse().map_err(|_| usage("drop"))?)?);
        }
        let table = self.open()?.shown()?.last.iter().flat_map(|last| &last.candidates);
        let kept = table.map(|found| found.action.clone()).filter(|own| !dropped.contains(own));
        let search_moves: Vec<Move> = kept.collect();
        ensure!(!search_moves.is_empty(), BadMove, "no move would be left");
        let lines = Some(search_moves.len());
        self.search_on(Limits { search_moves, lines, ..Limits::movetime(SHORT_TIME) })
    }

    pub(super) fn show_plies(&mut self) -> Outcome {
        if self.open()?.shown()?.last.is_none() {
            self.search_on(Limits::movetime(SHORT_TIME))?;
        }
        let (mover, moves) = (self.position()?.mover(), self.session.plies(&interrupt::stop())?);
        let longest = moves.iter().map(|(_, plies)| &plies[..]).max_by_key(|plies| plies.len());
        let name = |(number, ply): (usize, &Ply)| match ply.player {
            seat if seat == mover => format!(">{number}. You"),
            seat => format!(">{number}. Player {seat}"),
        };
        let names: Vec<String> = (1..).zip(longest.unwrap_or_default()).map(name).collect();
        let heading = ["Move", ">Score"].into_iter().chain(names.iter().map(String::as_str));
        let row = |(RatedMove { action, score, .. }, plies): &(RatedMove, Vec<Ply>)| {
            let cells =
                plies.iter().map(|ply| format!("{:.1} {:>3.0}%", ply.score, 100.0 * ply.bingo));
            [draw::spoken(action), score.to_string()].into_iter().chain(cells).collect()
        };
        say(draw::table(&Vec::from_iter(heading), moves.iter().map(row)))?;
        say("Each later turn has its mean score, and how often it is a bingo.")
    }

    /// `challenge` or a move, and then any rule.
    pub(super) fn weigh(&mut self, text: &str) -> Outcome {
        let (before, last) = text.rsplit_once(' ').unwrap_or_default();
        let rule = protocol::split_rule(last).0;
        let subject = if rule.is_some() { before.trim_end() } else { text };
        let risk = match subject.eq_ignore_ascii_case("challenge") {
            true => None,
            false if let Some(action) = self.read_move(subject)? => Some(action),
            false => return Ok(()),
        };
        let decision =
            self.open()?.weigh(risk.as_ref(), rule, &Limits::default(), &interrupt::stop())?;
        say(draw::paragraphs(&[decision.to_string()], 80))
    }
}
