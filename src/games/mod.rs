//! The games, and the little that the engine knows of any of them.

mod backwords;
pub mod crossword;
mod go;
mod info;
mod job;
mod letterpress;
mod library;
mod list;
pub mod opcodes;
mod options;
pub mod record;
mod situation;
pub mod view;

pub use go::{Certainty, Go, Mode, Pace, TimeLeft};
pub use info::{Info, Report, Scoring, Standing, WordScore};
pub use job::Job;
pub use library::Library;
pub use list::{Family, GAMES, Game};
pub use options::{Eval, Options};
pub use record::{ChallengeRule, Dealer, Deed, Event, MOST_EVENTS, Player, Record, Replay};
pub use situation::{Dealt, Outcome, Recorded, Shown, Situation};
pub use view::{Cell, Face, View};

use situation::SelfPlay;
