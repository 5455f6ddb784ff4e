//! Learning by self-play: leaves and winning chances here, and the data that a network is fitted to.

mod chances;
mod duel;
mod labels;
mod leaves;
mod shard;

pub use duel::duel;
pub use leaves::{train, train_in_time};
pub use shard::{Opponent, Shard};

/// Some numbered deals, which are the same on any number of threads.
#[derive(Clone, Copy)]
pub struct Batch {
    pub deals: usize,
    pub seed: u64,
    pub threads: usize,
}
