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
            let is_close = |left, chance| left == bag && CLOSE.contains(&chance);
            if let (opening, true) = Self::until(referee, deal, bag, is_close)? {
                return Ok(opening);
            }
        }
        Err(ErrorKind::BadOption.because(format!(
            "--bag {bag}: none of {MOST_TRIES} games had a close position with that many tiles in the bag"
        )))
    }

    /// The moves of a deal that are made with at least so many tiles in the bag, and whether they
    /// stop early at a position whose bag and chance are wanted.
    pub fn until(
        referee: &mut Engine,
        deal: u64,
        least_bag: usize,
        is_wanted: impl Fn(usize, f64) -> bool,
    ) -> Result<(Self, bool), Error> {
        let (mut game, mut moves) = (referee.loader.deal(deal, &mut referee.resources)?, vec![]);
        while let Some(crossword) = game.position().crossword()
            && !game.position().is_over()
            && crossword.bag() >= least_bag
        {
            let (action, chance) = crossword.static_move();
            if is_wanted(crossword.bag(), chance) {
                return Ok((Self { deal, moves }, true));
            }
            game.play(&action)?;
            moves.push(action);
        }
        Ok((Self { deal, moves }, false))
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
