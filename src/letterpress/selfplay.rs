//! Games between two players who look no further than a win on the spot.

use std::sync::Arc;

use super::eval::{Evaluation, Weights, weights};
use super::position::Position;
use super::search::path_of;
use super::tree::Game;
use super::vocabulary::Vocabulary;
use crate::common::{Eval, Outcome, SelfPlay};
use crate::lexicon::Lexicon;
use crate::random::Rng;
use crate::search::Deadline;

#[derive(Clone)]
pub struct SelfPlayer {
    lexicon: Arc<Lexicon>,
    weights: &'static Weights,
}

impl SelfPlayer {
    pub fn new(lexicon: Arc<Lexicon>, eval: Eval) -> Self {
        Self { lexicon, weights: weights(eval) }
    }
}

impl SelfPlay for SelfPlayer {
    fn play(&mut self, rng: &mut Rng) -> Outcome {
        let mut position = Position::deal(rng);
        let mut turns = 0;
        let vocabulary = Vocabulary::new(position.grid, self.lexicon.trie());
        let evaluation = Evaluation::new(&vocabulary, self.weights);
        while !position.is_over() {
            let mut game =
                Game::new(&position, &vocabulary, &evaluation, None, Deadline::default());
            position.play(&path_of(game.candidates(8)[0], &position, &vocabulary));
            turns += 1;
        }
        Outcome { turns, scores: position.owned().map(|squares| squares.len() as i32).to_vec() }
    }
}
