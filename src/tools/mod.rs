//! Work that drives an engine and returns data.

#[cfg(feature = "cli")]
pub mod batch;
mod bench;
pub mod decision;
pub mod drill;
pub mod experience;
pub mod explain;
#[cfg(feature = "cli")]
pub mod launcher;
pub mod lexicons;
#[cfg(feature = "cli")]
pub mod matches;
pub mod odds;
pub mod review;
mod scoresheet;
pub mod season;
mod selfplay;
pub mod suite;
#[cfg(feature = "training")]
pub mod train;
pub mod words;

pub use crate::record::wording;
pub use bench::bench;
pub use selfplay::{Summary, selfplay};
