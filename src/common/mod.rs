//! The words that all games share: what a search is asked, what it answers, and how a game stands.

mod info;
mod job;
mod limits;
pub mod opcodes;
pub mod view;

pub use info::{Info, Report, Scoring, Standing, WordScore};
pub use job::Job;
pub use limits::{Certainty, Go, Mode, Pace, TimeLeft};
pub use view::{Cell, Face, View};
