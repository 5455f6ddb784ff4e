//! Any of the games behind one type, [`Position`], and what is loaded to play them.

mod configs;
mod duplicate;
mod header;
mod layout;
mod listed;
mod loader;
mod options;
mod position;
mod referee;
mod refereed;
mod resources;

pub use configs::{game_of_board, rules_with};
pub use header::Header;
pub use listed::Step;
pub use loader::{GAMES, Loader, opcodes_of};
pub use options::Options;
pub use position::{Position, ToMove, ToTiles};
pub use referee::{ChallengeRule, EventKind, LeftoverCount, Strictness};
pub use refereed::{Briefing, RefereedGame};
pub use resources::Resources;
