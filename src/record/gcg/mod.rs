//! Game records as GCG, the format of Quackle, Macondo and the tournament sites.

mod doubling;
mod guess;
mod labels;
mod parse;
mod woogles;
mod write;

pub use guess::read;
pub use woogles::is_history;
pub use write::UnknownRacks;
