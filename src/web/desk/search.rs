//! Searches, as the page lists them.

use std::time::Duration;

use serde::Serialize;

use super::moves::{Drawn, plain_word};
use super::{Answer, Desk};
use crate::common::{Analysis, Candidate, Contribution, DoubtfulMove, Limits, Mode, Tiles};
use crate::games::Position;

const LINES: usize = 12;
/// An exact search proves a few moves far sooner than many.
const EXACT_LINES: usize = 5;
const LONGEST: u32 = 120_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    depth: u32,
    milliseconds: u128,
    nodes: u64,
    /// Whether searches in other worlds would add to it.
    is_sampled: bool,
    is_proven: bool,
    candidates: Vec<Found>,
    worth_a_try: Vec<Doubtful>,
}

/// A play that would gain on the best, with words that an app may refuse.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Doubtful {
    #[serde(rename = "move")]
    action: Drawn,
    words: Vec<String>,
    score: i32,
    gain: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Found {
    #[serde(rename = "move")]
    action: Drawn,
    score: i32,
    leave: Tiles,
    equity: f64,
    chance: Option<f64>,
    spread: Option<f64>,
    line: Vec<Drawn>,
    /// The draws that win, tie and lose.
    draws: Option<[Vec<Tiles>; 3]>,
}

fn findings(analysis: &Analysis, position: &Position) -> Findings {
    let describe = |found: &Candidate| Found {
        action: Drawn::new(&found.action, position),
        score: found.score,
        leave: found.leave.clone(),
        equity: found.equity,
        chance: found.chance,
        spread: found.spread,
        line: found.line.iter().map(|action| Drawn::new(action, position)).collect(),
        draws: found.draws.clone().map(|draws| [draws.wins, draws.ties, draws.losses]),
    };
    let progress = analysis.progress;
    let doubtful = |own: &DoubtfulMove| Doubtful {
        action: Drawn::new(&own.action, position),
        words: own.words.iter().map(|word| plain_word(word)).collect(),
        score: own.score,
        gain: own.gain,
    };
    Findings {
        depth: progress.map_or(0, |progress| progress.depth),
        milliseconds: progress.map_or(0, |progress| progress.time.as_millis()),
        nodes: progress.map_or(0, |progress| progress.nodes),
        is_sampled: analysis.mode == Mode::Sim,
        is_proven: analysis.is_proven,
        candidates: analysis.candidates.iter().map(describe).collect(),
        worth_a_try: analysis.worth_a_try.iter().map(doubtful).collect(),
    }
}

/// A time that the page asks for, within what one window may have.
pub fn time_of(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.clamp(1, LONGEST).into())
}

impl Desk {
    pub(super) fn analyse(&mut self, milliseconds: Option<u32>) -> Answer<Findings> {
        let position = self.session.position()?.clone();
        let is_exact = position.crossword().is_some() && position.view().bag == 0;
        let lines = Some(if is_exact && milliseconds.is_some() { EXACT_LINES } else { LINES });
        let limits = milliseconds.map(time_of).map_or(Limits::mode(Mode::Gen), Limits::movetime);
        let report = self.reporter();
        let analysis =
            self.session.analyse(Limits { lines, ..limits }, &self.request.1, |so_far| {
                if milliseconds.is_some() && !so_far.candidates.is_empty() {
                    report(findings(so_far, &position));
                }
            })?;
        Ok(findings(&analysis, &position))
    }

    pub(super) fn help(&mut self, number: u8, milliseconds: u32) -> Answer<Contribution> {
        Ok(self.session.help(number, Limits::movetime(time_of(milliseconds)), &self.request.1)?)
    }

    pub(super) fn pool(&mut self, contributions: &[Contribution]) -> Answer<Findings> {
        Ok(findings(&self.session.pool(contributions)?, self.session.position()?))
    }
}
