//! Work that drives an engine and returns data.

mod bench;
pub mod findings;
pub mod lexicons;
pub mod matches;
pub mod review;
mod selfplay;
mod settings;
mod study;
pub mod suite;
pub mod train;

pub use bench::bench;
pub use selfplay::{Summary, selfplay};
pub use settings::Settings;
pub use study::{Scene, Study};
