//! Recorded crossword games.

pub mod gcg;
mod replay;
mod scorer;

pub use replay::replay;
pub use scorer::{deal, enter};
