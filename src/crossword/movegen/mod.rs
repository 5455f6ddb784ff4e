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
mod span;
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
use listing::Walk;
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
    let (deadline, strips) = (&deadline.by_time(), Strip::all(grid));
    let worker = |_| {
        let mut shortlist = Shortlist::default();
        shortlist.reset(keep, i32::MIN);
        (shortlist, Vec::from_iter(strips.iter().map(|_| None)))
    };
    let mut workers = Vec::from_iter((0..threads).map(worker));
    workers[0].0.offer(hand.pass());
    hand.offer_exchanges(exchangeable, &mut workers[0].0);
    let initials: Vec<_> = grid.config.lexicon.letters().iter().map(LetterSet::only).collect();
    let walk = |(shortlist, walks): &mut (Shortlist, Vec<Option<_>>), job: usize| {
        let (strip, initial) = (job / initials.len(), job % initials.len());
        let walk = walks[strip].get_or_insert_with(|| Walk::new(grid, hand, &strips[strip]));
        walk.offer_plays(initials[initial], shortlist, deadline)
    };
    if share(&mut workers, 0..strips.len() * initials.len(), walk).contains(&false) {
        return None;
    }
    let shortlists = workers.into_iter().map(|(shortlist, _)| shortlist);
    shortlists.reduce(Shortlist::merged).map(Shortlist::into_ranked)
}
