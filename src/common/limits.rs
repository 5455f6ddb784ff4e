//! What a search is asked to do.

use std::time::Duration;

use super::{Move, Work};
use crate::error::Error;

pub const MOST_THREADS: usize = 256;
const MOST_DEPTH: u64 = 255;
/// The time of a search that was given no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// The iterations of a sampled search that was given only a depth.
const USUAL_PAIRS: u64 = 1000;
/// Kept back from a clock, for the time that a move takes to reach it: once, and for each turn to come.
const LAG: Duration = Duration::from_millis(50);
const LAG_PER_TURN: Duration = Duration::from_millis(8);

/// What a game would have a turn take of the clock, and about how many turns its player has left.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub share: f64,
    pub turns: usize,
}

impl Pace {
    pub fn even(turns: usize) -> Self {
        Self { share: 1.0 / turns.max(1) as f64, turns }
    }
}

/// A kind of search.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display, derive_more::FromStr,
)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Whichever fits the position.
    #[default]
    Auto,
    /// Ranks the legal moves without lookahead.
    Gen,
    /// Looks ahead over sampled racks.
    Sim,
    /// Solves a position whose bag is empty.
    Endgame,
    /// Solves every draw of the last few tiles, or samples those of up to seven.
    Peg,
    /// Works out what the opponent probably kept.
    Infer,
}

/// How sure a sampled search must be of its leader to end early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certainty {
    /// 95%.
    P95,
    /// 98%.
    P98,
    /// 99%.
    P99,
}

impl Certainty {
    pub(crate) fn sigmas(self) -> f64 {
        match self {
            Self::P95 => 1.645,
            Self::P98 => 2.054,
            Self::P99 => 2.326,
        }
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeLeft {
    /// What is on it.
    pub time: Option<Duration>,
    /// What each move adds to it.
    pub increment: Option<Duration>,
}

/// A search and its limits, of which the first one reached ends it. By default a search takes a
/// second, or runs until it has a proof.
///
/// ```
/// use std::time::Duration;
///
/// let mut limits = cazique::Limits::movetime(Duration::from_millis(200));
/// limits.lines = Some(3);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The kind of search.
    pub mode: Mode,
    /// Only these moves are searched, if there are any.
    pub search_moves: Vec<Move>,
    /// These moves are searched and reported in any case.
    pub also_search_moves: Vec<Move>,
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
    /// Ends an exact search once any move is proven to win. A pre-endgame then ranks its moves
    /// by the share of draws that they win, whatever the spread.
    pub first_win: bool,
    /// Weighs the opponent's racks by the last move.
    pub use_inference: bool,
    /// Overrides the option `Threads`.
    pub threads: Option<usize>,
    /// The search ends only when it is stopped.
    pub infinite: bool,
    /// How many moves to report, in place of the option `MultiPV`.
    pub lines: Option<usize>,
    /// The search is for its values, so it is at full strength whatever `Strength` is.
    pub(crate) is_analysis: bool,
    /// The words of a named move need not be in the list, as those of a recorded game may not be.
    pub(crate) trusts_words: bool,
    /// That of an earlier search, which this one goes on with.
    pub(crate) earlier: Work,
}

impl Limits {
    /// A search that takes this long.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// A search that tries so many pairs of a candidate and a world. Unlike one that is limited by
    /// time, it gives the same result on any machine.
    pub fn iterations(count: u64) -> Self {
        Self { iterations: Some(count), ..Self::default() }
    }

    /// A search of this kind, with its usual limits.
    pub fn mode(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        for (name, value, most) in [
            ("depth", self.depth.map(u64::from), MOST_DEPTH),
            ("iterations", self.iterations, u64::MAX),
            ("nodes", self.nodes, u64::MAX),
            ("threads", self.threads.map(|threads| threads as u64), MOST_THREADS as u64),
        ] {
            if let Some(value) = value.filter(|value| !(1..=most).contains(value)) {
                let range = if most == u64::MAX { "up".into() } else { format!("to {most}") };
                bail!(BadLimit, "{name} is {value}, not from 1 {range}");
            }
        }
        Ok(())
    }

    /// Whether the time comes from a game's clock.
    pub(crate) fn is_on_the_clock(&self) -> bool {
        !self.infinite && self.clocks.iter().chain([&self.clock]).any(|clock| clock.time.is_some())
    }

    /// The time to take.
    pub(crate) fn time(&self, mover: usize, Pace { share, turns }: Pace) -> Option<Duration> {
        if self.infinite {
            return None;
        }
        let TimeLeft { time, increment } = self.clocks.get(mover).copied().unwrap_or_default();
        let share = self.clock.time.or(time).map(|left| {
            let increment = self.clock.increment.or(increment).unwrap_or_default();
            let left =
                left.saturating_sub(LAG + LAG_PER_TURN.saturating_sub(increment) * turns as u32);
            left.mul_f64(share.min(0.6)).saturating_add(increment).min(left.mul_f64(0.6))
        });
        let is_limited = self.depth.is_some() || self.nodes.is_some();
        let is_open_ended = match self.mode {
            Mode::Gen | Mode::Endgame | Mode::Infer => true,
            Mode::Sim => is_limited || self.iterations.is_some() || self.certainty.is_some(),
            _ => is_limited || self.iterations.is_some(),
        };
        let given = self.movetime.into_iter().chain(share).min();
        given.or((!is_open_ended).then_some(USUAL_TIME))
    }

    /// How many pairs of a candidate and a world a sampled search may try.
    pub(crate) fn pairs(&self) -> Option<u64> {
        let ends = self.movetime.is_some() || self.nodes.is_some() || self.certainty.is_some();
        let is_depth_alone =
            self.depth.is_some() && !ends && !self.is_on_the_clock() && !self.infinite;
        self.iterations.or(is_depth_alone.then_some(USUAL_PAIRS))
    }

    /// The parameters that mean nothing to this kind of search, by whether it saw the last move.
    pub(crate) fn ignored_by(
        &self,
        mode: Mode,
        has_last_move: bool,
    ) -> impl Iterator<Item = &'static str> {
        let is_flat = matches!(mode, Mode::Gen | Mode::Infer);
        let has_worlds = matches!(mode, Mode::Sim | Mode::Peg);
        let ignored = [
            ("searchmoves", !self.search_moves.is_empty() && mode == Mode::Infer),
            ("alsosearchmoves", !self.also_search_moves.is_empty() && mode == Mode::Infer),
            ("depth", self.depth.is_some() && is_flat),
            ("nodes", self.nodes.is_some() && is_flat),
            ("iterations", self.iterations.is_some() && !has_worlds && mode != Mode::Infer),
            ("stopcondition", self.certainty.is_some() && mode != Mode::Sim),
            ("firstwin", self.first_win && !matches!(mode, Mode::Endgame | Mode::Peg)),
            (
                "useinference",
                self.use_inference && !(has_last_move && (has_worlds || mode == Mode::Infer)),
            ),
            ("movetime", self.movetime.is_some() && self.infinite),
        ];
        ignored.into_iter().filter_map(|(name, is_ignored)| is_ignored.then_some(name))
    }
}
