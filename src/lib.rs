//! A fast, strong engine for Scrabble and other word games.
//!
//! An [`Engine`] sets up a [`Position`], which lists, checks and makes [`Move`]s, and searches one
//! for an [`Analysis`]. A [`Game`] keeps a whole game with its variations, and is read and written as
//! GCG. `docs/library.md` is a guide, and [`Engine::serve`] speaks the protocol of `protocol.md`.
//!
//! This bot looks ahead for a tenth of a second, and shows what it thinks of each candidate:
//!
//! ```
//! use std::time::Duration;
//!
//! use cazique::{Engine, Game, Limits};
//!
//! let mut engine = Engine::new();
//! let mut game = Game::new(engine.start_position()?);
//! game.play("8G QUIZ")?;
//! game.set_rack("ADEGLOW")?;
//!
//! let analysis = engine.analyse(game.position(), &Limits::movetime(Duration::from_millis(100)))?;
//! for candidate in &analysis.candidates {
//!     println!("{} wins {:?}", candidate.action, candidate.chance);
//! }
//!
//! game.play(&analysis.best.unwrap())?;
//! assert!(game.to_gcg()?.contains("8G QUIZ +44 44"));
//! # Ok::<(), cazique::Error>(())
//! ```

// Much of the crate serves one front end alone. What is unused is found with every feature on.
#![cfg_attr(
    not(all(feature = "repl", feature = "server", feature = "training")),
    allow(dead_code, unused_imports)
)]

/// Like `debug_assert!`, but checked in every build that is no release, though those have no debug assertions.
macro_rules! invariant {
    ($($assertion:tt)*) => {
        if cfg!(any(debug_build, debug_assertions)) {
            assert!($($assertion)*);
        }
    };
}

/// An [`Error`] of an [`ErrorKind`], whose cause is a sentence as `format!` takes it.
macro_rules! refusal {
    ($kind:ident, $($sentence:tt)+) => {
        $crate::error::ErrorKind::$kind.because(format_args!($($sentence)+))
    };
}

/// Returns such an error.
macro_rules! bail {
    ($($refusal:tt)+) => {
        return Err(refusal!($($refusal)+).into())
    };
}

/// Returns such an error unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($refusal:tt)+) => {
        if !$condition {
            bail!($($refusal)+);
        }
    };
}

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
mod queue;
mod random;
mod record;
mod scan;
mod search;
mod session;
mod tools;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main, main_with};
pub use common::{
    Analysis, Candidate, Cell, Certainty, Direction, DoubtfulMove, Draws, Eval, Face, Family,
    IllegalMove, InferredLeave, Limits, Mode, Move, Provenance, Scoring, Seat, Square, Tiles,
    TimeLeft, View, WordScore,
};
pub use crossword::{Candidates, Experience, HotSpot, Ply};
pub use engine::{Engine, Record, Setting};
pub use error::{Error, ErrorKind, Place};
pub use games::{ChallengeRule, EventKind, LeftoverCount, Position, ToMove, ToTiles};
pub use lexicon::{Lexicon, WordHooks};
pub use record::{
    Duplicate, DuplicateAnswer, DuplicatePlayer, DuplicateSheet, DuplicateTurn, Event, FolderStore,
    Game, MemoryStore, NameTaken, Player, SavedGame, StaleCopy, Store, Variation,
};
pub use scan::{Hints, Scan, is_picture};
pub use search::{Progress, Stop};
pub use session::{Attempt, Edit, PlacedTile, Session, Setup};
pub use tools::decision::Decision;
pub use tools::drill::{AnagramAnswer, AnagramQuiz, Answer, Puzzle, Schedule, Verdict};
pub use tools::experience::{Policy, SelfPlayOptions};
pub use tools::explain::{
    Basis, ExplainedMove, Explanation, Gap, Parts, RatedMove, Rating, Reply, SecondOpinion,
};
pub use tools::review::{
    Grade, Grades, Losses, MissedChallenge, Mistake, Review, ReviewOptions, Stage, Totals, Turn,
    Ungraded,
};
pub use tools::season::{GameResult, GameRow, Season, SeasonTurn, Trend};

/// Makes a test of each example in the guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;
