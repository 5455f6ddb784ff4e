//! Positions from the middle of a game, reached by play without lookahead.

use std::ops::RangeInclusive;

use crate::common::Move;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::games::RefereedGame;

/// In a close position, the mover's chance of winning lies in this range.
const CLOSE: RangeInclusive<f64> = 0.25..=0.75;
/// How many games are played in search of one such position.
const MOST_TRIES: u64 = 1000;

/// A deal, and the moves that are made before the players of a match take over.
pub struct Opening {
    deal: u64,
    moves: Vec<Move>,
}

impl Opening {
    /// The numbered opening: no moves, or else those that lead to a close position with `bag` tiles
    /// left to draw.
    pub fn find(referee: &mut Engine, number: usize, bag: Option<usize>) -> Result<Self, Error> {
        let Some(bag) = bag else { return Ok(Self { deal: number as u64, moves: Vec::new() }) };
        referee.crossword_config("--bag")?;
        for deal in (0..MOST_TRIES).map(|attempt| number as u64 * MOST_TRIES + attempt) {
            let (mut game, mut moves) =
                (referee.loader.deal(deal, &mut referee.resources)?, vec![]);
            while let Some(crossword) =
                game.position().crossword().filter(|_| !game.position().is_over())
            {
                let (action, chance) = crossword.static_move();
                if crossword.bag() == bag && CLOSE.contains(&chance) {
                    return Ok(Self { deal, moves });
                }
                if crossword.bag() < bag {
                    break;
                }
                game.play(&action)?;
                moves.push(action);
            }
        }
        Err(ErrorKind::BadOption.because(format!(
            "--bag {bag}: none of {MOST_TRIES} games had a close position with that many tiles in the bag"
        )))
    }

    /// Deals and plays it. `watch` sees the game before each move.
    pub fn play(
        &self,
        referee: &mut Engine,
        mut watch: impl FnMut(&RefereedGame, &Move) -> Result<(), Error>,
    ) -> Result<RefereedGame, Error> {
        let mut game = referee.loader.deal(self.deal, &mut referee.resources)?;
        for action in &self.moves {
            watch(&game, action)?;
            game.play(action)?;
        }
        Ok(game)
    }
}
