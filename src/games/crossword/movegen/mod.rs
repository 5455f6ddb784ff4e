//! Finding moves. [`list`] walks the trie for all of them; a [`Finder`] gets the best few from the
//! indexes, which is many times faster.

mod bounds;
mod explorer;
mod finder;
mod grid;
mod hand;
mod listing;
mod shortlist;
mod slots;
mod span;
mod speller;
mod subracks;
#[cfg(test)]
mod tests;

pub use explorer::Explorer;
pub use finder::Finder;
pub use grid::Grid;
pub use hand::Hand;

use super::Candidate;
use crate::search::{Deadline, share};
use shortlist::Shortlist;

/// The best `keep` of all legal moves, best first, or `None` if the deadline came first.
pub fn list(
    grid: &Grid,
    hand: &Hand,
    exchangeable: usize,
    keep: usize,
    (deadline, threads): (&Deadline, usize),
) -> Option<Vec<Candidate>> {
    let (mut shortlists, strips) = (vec![Shortlist::default(); threads], listing::strips(grid));
    shortlists.iter_mut().for_each(|shortlist| shortlist.reset(keep, i32::MIN));
    shortlists[0].offer(hand.pass());
    hand.offer_exchanges(exchangeable, &mut shortlists[0]);
    let walk = |shortlist: &mut Shortlist, strip: usize| {
        listing::offer_plays(&strips[strip], grid, hand, shortlist, deadline)
    };
    if share(&mut shortlists, 0..strips.len(), walk).contains(&false) {
        return None;
    }
    shortlists.into_iter().reduce(Shortlist::merged).map(Shortlist::into_ranked)
}
