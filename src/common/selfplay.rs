//! What a game offers for playing against itself.

use crate::random::Rng;

/// Plays whole games without lookahead.
pub trait SelfPlay: Clone + Send {
    fn play(&mut self, rng: &mut Rng) -> Outcome;
}

pub struct Outcome {
    pub turns: usize,
    /// Each player's final score.
    pub scores: Vec<i32>,
}
