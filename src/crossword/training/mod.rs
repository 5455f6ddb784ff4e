//! Learning by self-play: leaves and winning chances here, and the data that a network is fitted to.

mod chances;
mod duel;
mod labels;
mod leaves;
mod shard;

pub use duel::duel;
pub use leaves::{train, train_in_time};
pub use shard::{Opponent, Shard};

use super::GameConfig;
use crate::random::Rng;

/// Some numbered deals, which are the same on any number of threads.
#[derive(Clone, Copy)]
pub struct Batch {
    pub deals: usize,
    pub seed: u64,
    pub threads: usize,
}

/// The same game with its premiums in random places, as on one of Wordfeud's random boards.
pub fn on_shuffled_board(config: &GameConfig, rng: &mut Rng) -> GameConfig {
    let layout = config.rules.layout.shuffled(rng);
    // The rules refuse the rare board on which one play could score without measure.
    let rules = config.rules.with_layout(layout).map_or(config.rules.clone(), Into::into);
    GameConfig::new(rules, config.lexicon.clone(), config.evaluation.clone())
}
