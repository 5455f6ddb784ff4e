//! What a person or a client has open: one game, its undo, and their settings.
//!
//! Every front end parses into the calls of a [`Session`], and presents what comes back.

mod attempt;
mod board_words;
mod clock;
mod edit;
mod editing;
mod history;
mod listed;
mod open;
mod pictures;
mod saving;
mod settings;
mod setup;
mod starting;
mod study;

pub use attempt::{Attempt, PlacedTile, squares_from};
pub use clock::Clock;
pub use edit::Edit;
pub use open::Session;
pub use settings::{Settings, Verdict};
pub use setup::{PositionText, Setup, is_held_unknown};
pub use starting::{NewGame, Way};
