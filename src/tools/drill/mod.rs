//! Training: positions to solve, anagrams to find, and a schedule that brings failures back.

mod anagrams;
mod puzzle;
mod schedule;
mod selfplay;

use serde::Serialize;

pub use anagrams::{AnagramAnswer, AnagramQuiz};
pub use puzzle::{Answer, Puzzle};
pub use schedule::{Schedule, now};

/// How well a question was answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillVerdict"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// With the best move, or with every anagram.
    Best,
    /// With a move that is no clear mistake.
    Good,
    /// Otherwise, or not at all.
    Wrong,
}
