//! A move with the figures that explanations, reviews and drills show for it.

use serde::{Deserialize, Serialize};

use crate::common::{Analysis, Candidate, Mode, Move, Tiles};
use crate::games::Position;

/// A move with what a search made of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// Whether all its words are in the list. If not, the figures are those it would have if it stood.
    #[serde(rename = "legal")]
    pub is_legal: bool,
    /// What it scores.
    pub score: i32,
    /// The tiles that it keeps.
    pub leave: Tiles,
    /// Its value.
    #[serde(flatten)]
    pub rating: Rating,
    /// The best moves of both players after it, where the search follows a single line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Move>,
}

/// The value of a move to the player who makes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The chance of winning, from 0 to 1. Only lookahead in a crossword game gives one.
    pub chance: Option<f64>,
    /// The points that the player can expect to gain. In an endgame it is the final lead, and in
    /// Backwords the final score.
    pub equity: f64,
    /// The standard error of `chance`, where that is a mean over samples.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance_error: Option<f64>,
    /// The standard error of `equity`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub equity_error: Option<f64>,
    /// In a pre-endgame, the draws after which it loses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losing_draws: Vec<String>,
}

/// How far the figures of a search can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Basis {
    /// There was no lookahead.
    Static,
    /// They are means over sampled racks, and have errors.
    Sampled,
    /// They come from an exact search that did not get to the end.
    Unproven,
    /// They are exact.
    Proven,
}

impl Basis {
    pub(crate) fn of(analysis: &Analysis) -> Self {
        let candidates = &analysis.candidates;
        let is_sampled = candidates.iter().any(|found| found.equity_error.is_some());
        match analysis.mode {
            _ if analysis.is_proven => Self::Proven,
            Mode::Gen => Self::Static,
            // One world says nothing of the error, and leaves a move at about its static value.
            _ if is_sampled && candidates.iter().all(|found| found.worlds < 2) => Self::Static,
            _ if is_sampled => Self::Sampled,
            _ => Self::Unproven,
        }
    }

    /// Whether the figures of a crossword game's ending were not proven, so that a deeper search may
    /// overturn them. Other games have only such figures for most of their turns.
    pub(crate) fn is_provisional(self, position: &Position) -> bool {
        self == Self::Unproven && position.crossword().is_some()
    }
}

/// The moves that one search reported, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    pub moves: Vec<RatedMove>,
    /// How many of the first are the best of all moves. Any others were only asked for.
    pub ranked: usize,
    pub basis: Basis,
}

impl RatedMove {
    pub(crate) fn of(found: &Candidate, position: &Position) -> Self {
        Self { is_legal: position.check(&found.action).is_ok(), ..Self::of_legal(found) }
    }

    /// For a search that took no word on trust. To check a move takes longer than to find it.
    pub(crate) fn of_legal(found: &Candidate) -> Self {
        let losses = found.draws.iter().flat_map(|draws| &draws.losses);
        Self {
            action: found.action.clone(),
            is_legal: true,
            score: found.score,
            leave: found.leave.clone(),
            rating: Rating {
                chance: found.chance,
                equity: found.headline(),
                chance_error: found.chance_error,
                equity_error: found.equity_error,
                losing_draws: losses.map(Tiles::to_string).collect(),
            },
            line: found.line.clone(),
        }
    }
}

impl Ranking {
    /// `lines` is how many of the best moves the search was asked for.
    pub fn of(analysis: &Analysis, position: &Position, lines: usize) -> Self {
        let candidates = &analysis.candidates;
        let in_order = (1..).zip(candidates).take_while(|(rank, found)| found.rank == *rank);
        Self {
            moves: candidates.iter().map(|found| RatedMove::of(found, position)).collect(),
            ranked: in_order.count().min(lines),
            basis: Basis::of(analysis),
        }
    }

    pub fn place_of(&self, action: &Move) -> Option<usize> {
        self.moves.iter().position(|rated| rated.action == *action)
    }

    /// The place of the best legal move, apart from any `excepted`.
    pub fn best(&self, excepted: Option<usize>) -> Option<usize> {
        (0..self.moves.len()).find(|&place| self.moves[place].is_legal && Some(place) != excepted)
    }

    /// The rank among the legal moves, from 1, of the move at a place, if that is known.
    pub fn rank(&self, place: usize) -> Option<usize> {
        let ahead = self.moves[..place].iter().filter(|rated| rated.is_legal).count();
        (place < self.ranked && self.moves[place].is_legal).then_some(ahead + 1)
    }
}
