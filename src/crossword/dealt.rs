//! A crossword game under a referee, who deals and tells each player only what they could see.

use std::sync::Arc;

use super::{
    Action, Board, Deal, GameConfig, Position, Rack, ScoredMove, cgp, notation, referee, scoring,
};
use crate::common::Standing;
use crate::games::Dealt;
use crate::random::Rng;

pub struct DealtCrossword {
    config: Arc<GameConfig>,
    board: Board,
    deal: Deal,
    /// The position before the last move, and that move, as the mover saw them.
    last_turn: Option<(String, String)>,
}

impl DealtCrossword {
    pub fn new(config: Arc<GameConfig>, rng: &mut Rng) -> Self {
        let deal = Deal::shuffled(&config.rules, rng);
        Self { board: Board::new(config.rules.size), config, deal, last_turn: None }
    }

    fn seen_by(&self, player: usize) -> Position {
        let mut state = self.deal.state;
        if state.bag > 0 {
            state.racks[1 - player] = Rack::default();
        }
        Position { board: self.board.clone(), state }
    }
}

impl Dealt for DealtCrossword {
    fn position(&self) -> String {
        let (state, rules) = (&self.deal.state, &self.config.rules);
        match self.last_turn.as_ref().filter(|_| state.bag > 0) {
            Some((before, action)) => {
                format!("cgp {before} moves {action} rack.{}", rules.tiles.write(&state.rack()))
            }
            None => format!("cgp {}", cgp::write(&self.seen_by(state.mover), rules)),
        }
    }

    fn standing(&self) -> Standing {
        let state = &self.deal.state;
        Standing::new(state.mover, state.settled_scores(&self.config.rules), state.over)
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let (state, rules) = (self.deal.state, &self.config.rules);
        let action = referee::legal_move(text, &self.seen_by(state.mover), &self.config, false)?;
        let seen = match action {
            Action::Exchange(tiles) => format!("ex.{}", tiles.len()),
            _ => notation::write(&action, &self.board, rules),
        };
        self.last_turn = Some((cgp::write(&self.seen_by(state.waiter()), rules), seen));
        let score = action.play().map_or(0, |play| scoring::score(&self.board, play, rules));
        self.deal.play(&ScoredMove { equity: 0, score, action, pick: 0 }, &self.config);
        if let Some(play) = action.play() {
            self.board.place(play);
        }
        Ok(())
    }
}
