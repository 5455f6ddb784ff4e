//! Work that drives an engine and returns data.

mod bench;
pub mod explain;
pub mod lexicons;
#[cfg(feature = "cli")]
pub mod matches;
pub mod review;
mod scoresheet;
mod selfplay;
mod settings;
pub mod suite;
#[cfg(feature = "training")]
pub mod train;
pub mod wording;
pub mod words;

pub use bench::bench;
pub use selfplay::{Summary, selfplay};
pub use settings::Settings;
