//! A fast, strong engine for Scrabble and other word games.
//!
//! [`Engine`] is the whole of it. Options, positions and moves are the text of the protocol, which
//! `protocol.md` describes, and [`Engine::serve`] speaks that protocol on any pair of streams.
//!
//! This bot looks ahead for a tenth of a second, and shows what it thinks of each candidate:
//!
//! ```
//! use std::time::Duration;
//!
//! use cazique::{Engine, Go, Info, Stop};
//!
//! let mut engine = Engine::new();
//! engine.set_position(None, &["8G.QUIZ"])?;
//! engine.set_racks("ADEGLOW")?;
//!
//! let mut go = Go::default();
//! go.movetime = Some(Duration::from_millis(100));
//! let best = engine.go(&go, &Stop::default(), |info| {
//!     if let Info::Simulated { action, winning_chance, .. } = info {
//!         println!("{action} wins {:.0}%", 100.0 * winning_chance);
//!     }
//! })?;
//!
//! engine.set_position(None, &["8G.QUIZ", &best.unwrap()])?;
//! assert_eq!(engine.standing()?.scores[0], 44);
//! # Ok::<(), cazique::Error>(())
//! ```

// Much of the crate serves one front end alone. What is unused is found with every feature on.
#![cfg_attr(
    not(all(feature = "repl", feature = "server", feature = "training")),
    allow(dead_code, unused_imports)
)]

mod backwords;
mod bits;
mod block;
mod cache;
#[cfg(feature = "cli")]
mod cli;
mod common;
mod crossword;
mod engine;
mod error;
mod files;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod letterpress;
mod lexicon;
mod protocol;
mod random;
mod record;
mod search;
mod tools;
#[cfg(feature = "server")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use common::{
    Analysis, Candidate, Cell, Certainty, Direction, Draws, Eval, Face, Family, IllegalMove,
    InferredLeave, Limits, Mode, Move, Provenance, Scoring, Seat, Square, Standing, Tiles,
    TimeLeft, View, WordScore,
};
pub use engine::{Engine, Go, Info, Setting};
pub use error::{Error, ErrorKind, Place};
pub use games::{ChallengeRule, EventKind, LeftoverCount, Position, ToMove, ToTiles};
pub use lexicon::{Lexicon, WordHooks};
pub use record::{
    Event, FolderStore, Game, MemoryStore, Player, SavedGame, StaleCopy, Store, Variation,
};
pub use search::{Progress, Stop};
