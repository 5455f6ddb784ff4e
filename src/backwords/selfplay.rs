//! Games in which each move is chosen by the learned values, one draw ahead.

use std::sync::Arc;

use super::config::Config;
use super::position::{Action, Position};
use super::tree::Game;
use crate::common::{Outcome, SelfPlay};
use crate::random::Rng;
use crate::search::Solitaire;

#[derive(Clone)]
pub struct SelfPlayer(pub Arc<Config>);

/// The best move at a glance, and its value.
fn best(game: &Game) -> Option<(Action, f64)> {
    let value = |next: Game| next.estimate().or_else(|| Some(best(&next)?.1)).unwrap_or(0.0);
    let worth = |choice| {
        Game::terms(choice).0
            + game.outcomes(choice).map(|(next, chance)| chance * value(next)).sum::<f64>()
    };
    game.moves()
        .into_iter()
        .map(|choice| (choice, worth(choice)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
}

impl SelfPlay for SelfPlayer {
    fn play(&mut self, rng: &mut Rng) -> Outcome {
        let position = Position::deal(&self.0.values.rules, rng);
        let mut game = Game { config: &self.0, position, narrowing: true };
        let mut turns = 0;
        while let Some((choice, _)) = best(&game) {
            game.position = game.position.after(choice, rng);
            turns += 1;
        }
        Outcome { turns, scores: vec![game.position.score] }
    }
}
