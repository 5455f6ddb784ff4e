//! Finding moves. [`list`] walks the trie for all of them; a [`BestMoveFinder`] gets the best few from the
//! indexes, which is many times faster.

mod batch;
mod bingos;
mod bounds;
mod cross_set;
mod finder;
mod generator;
mod grid;
mod hand;
mod last_tiles;
mod listing;
mod lookups;
mod precedent;
mod scan;
mod shared;
mod shortlist;
mod slots;
mod speller;
mod strip;
mod subracks;
#[cfg(test)]
mod tests;
mod threats;

pub use bingos::BingoSpots;
pub use finder::BestMoveFinder;
pub use generator::MoveGenerator;
pub use grid::Grid;
pub use hand::Hand;
pub use last_tiles::{Singles, pair_may_score};
pub use threats::{MOST_THREATS, Threats};

use super::ScoredMove;
use crate::lexicon::LetterSet;
use crate::search::{Deadline, share};
use shortlist::Shortlist;
use strip::Strip;

/// The best `keep` of all legal moves, best first, or `None` if the deadline came first.
pub fn list(
    grid: &Grid,
    hand: &Hand,
    exchangeable: usize,
    keep: usize,
    deadline: &Deadline,
    threads: usize,
) -> Option<Vec<ScoredMove>> {
    let mut shortlists = vec![Shortlist::default(); threads];
    let deadline = &deadline.by_time();
    let strips = Strip::all(grid);
    shortlists.iter_mut().for_each(|shortlist| shortlist.reset(keep, i32::MIN));
    shortlists[0].offer(hand.pass());
    hand.offer_exchanges(exchangeable, &mut shortlists[0]);
    let initials: Vec<_> = grid.config.lexicon.letters().iter().map(LetterSet::only).collect();
    let walk = |shortlist: &mut Shortlist, job: usize| {
        let strip = &strips[job / initials.len()];
        let initial = initials[job % initials.len()];
        listing::offer_plays(strip, initial, grid, hand, shortlist, deadline)
    };
    if share(&mut shortlists, 0..strips.len() * initials.len(), walk).contains(&false) {
        return None;
    }
    shortlists.into_iter().reduce(Shortlist::merged).map(Shortlist::into_ranked)
}
