//! The games, and the little that the engine knows of any of them.

mod list;
mod options;
pub mod record;
mod resources;
mod situation;

pub use crate::common::{Eval, Outcome, SelfPlay};
pub use list::{Family, GAMES, Game};
pub use options::Options;
pub use record::{ChallengeRule, Dealer, Deed, Event, MOST_EVENTS, Player, Record, Replay};
pub use resources::Resources;
pub use situation::{Dealt, Recorded, Shown, Situation};
