//! A quick match between two evaluations, without lookahead.

use super::Batch;
use crate::games::crossword::movegen::Explorer;
use crate::games::crossword::{Board, Kit, SelfPlayer, net};
use crate::random;
use crate::search::{Deadline, share};

/// The first kit's two margins on each deal, once from each seat.
pub fn duel(kits: [&Kit; 2], Batch { deals, seed, threads }: Batch) -> Vec<[i32; 2]> {
    share(&mut vec![SelfPlayer::new(kits[0]); threads], 0..deals, |player, pair| {
        [0, 1].map(|seat| {
            let mut other =
                Explorer::new(kits[1], &Board::new(kits[1].rules.size), Deadline::default());
            let outcome =
                player.play_with(&mut random::stream(seed, pair as u64), |own, deal, _| {
                    let explorer = if deal.state.mover == seat { own } else { &mut other };
                    let choice = net::choose(explorer, &deal.state);
                    other.push(choice.action.play());
                    choice
                });
            outcome.scores[seat] - outcome.scores[1 - seat]
        })
    })
}
