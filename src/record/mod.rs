//! A game as a tree of events; its files, GCG and JSON; and the store of saved games.
//!
//! [`Game`] is the one type that knows a whole game, and each file here has one part of its work.
//! After any change, `replay` and `settling` work out what follows from it.

mod challenges;
mod correcting;
mod deal_settings;
mod duplicate;
mod duplicate_sheet;
mod editing;
mod event;
mod export;
mod game;
pub mod gcg;
mod import;
mod layout;
mod playing;
pub mod publish;
mod racks;
mod replay;
mod saving;
mod scene;
mod settling;
mod sheet;
mod start;
mod store;
#[cfg(test)]
mod tests;
mod texts;
mod tree;
mod variations;
mod walking;
pub mod wording;

pub use deal_settings::DealSettings;
pub use duplicate::Duplicate;
pub use duplicate_sheet::{DuplicateAnswer, DuplicatePlayer, DuplicateSheet, DuplicateTurn};
pub use event::{Event, Player};
pub use game::Game;
pub use import::RowPlaces;
pub use saving::{NameTaken, Revisions, SavedGame, StaleCopy, checked_size};
pub use scene::Bookmark;
pub use sheet::Sheet;
pub use store::{FolderStore, MemoryStore, Store};
pub use variations::Variation;
