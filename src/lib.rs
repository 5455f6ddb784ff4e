//! A fast, strong engine for Scrabble and other word games.
//!
//! [`Engine`] is the whole of it. Options, positions and moves are the text of the protocol, which
//! `protocol.md` describes, and [`Engine::serve`] speaks that protocol on any pair of streams.

mod bits;
mod block;
mod cache;
mod cli;
mod engine;
mod error;
mod files;
mod games;
mod lexicon;
mod protocol;
mod random;
mod search;
mod tools;
mod web;

#[doc(hidden)]
pub use cli::main;
pub use engine::Engine;
pub use error::{Error, ErrorKind};
pub use games::{Certainty, Go, Info, Mode, Scoring, Standing, TimeLeft, WordScore};
pub use search::{Progress, Stop};
