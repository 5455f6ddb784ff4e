//! A quick match between two evaluations, without lookahead.

use super::Batch;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{Board, GameConfig, SelfPlayer, appraisal};
use crate::random;
use crate::search::{Deadline, share};

/// The first config's two margins on each deal, once from each seat.
pub fn duel(configs: [&GameConfig; 2], Batch { deals, seed, threads }: Batch) -> Vec<[i32; 2]> {
    share(&mut vec![SelfPlayer::new(configs[0]); threads], 0..deals, |player, pair| {
        [0, 1].map(|seat| {
            let mut other =
                MoveGenerator::new(configs[1], &Board::new(&configs[1].rules), Deadline::default());
            let outcome =
                player.play_with(&mut random::stream(seed, pair as u64), |own, deal, _| {
                    let generator = if deal.state.mover == seat { own } else { &mut other };
                    let choice = appraisal::choose(generator, &deal.state);
                    other.push(choice.action.play());
                    choice
                });
            outcome.scores[seat] - outcome.scores[1 - seat]
        })
    })
}
