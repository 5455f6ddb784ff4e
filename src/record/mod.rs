//! A game as a tree of events; its files, GCG and JSON; and the store of saved games.
//!
//! [`Game`] is the one type that knows a whole game. Its work is split by file: `game` reads and
//! walks it, `playing` adds to it, `editing` corrects it, and `replay` and `settling` work out
//! what follows from each change.

mod editing;
mod event;
mod export;
mod game;
pub mod gcg;
mod import;
mod playing;
mod replay;
mod scene;
mod settling;
mod sheet;
mod store;
#[cfg(test)]
mod tests;
mod texts;
mod tree;

pub use event::{Event, Player};
pub use game::{Game, Variation};
pub use import::Lines;
pub use sheet::{Dealer, Sheet};
pub use store::{FolderStore, MemoryStore, SavedGame, StaleCopy, Store, checked_size};
