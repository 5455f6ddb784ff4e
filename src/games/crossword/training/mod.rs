//! Learning by self-play: leaves and winning chances here, and the data that a network is fitted to.

mod chances;
mod duel;

mod labels;
mod leaves;
mod shard;

pub use duel::duel;
pub use leaves::train;
pub use shard::{Opponent, Shard};
