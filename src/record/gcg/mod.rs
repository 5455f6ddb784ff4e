//! Game records as GCG, the format of Quackle, Macondo and the tournament sites.

mod doubling;
mod guess;
mod labels;
mod parse;
mod write;

pub use guess::{Choices, read};
pub use write::UnknownRacks;
