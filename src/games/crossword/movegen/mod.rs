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
use crate::search::Deadline;
use shortlist::Shortlist;

/// The best `keep` of all legal moves, best first, or `None` if the deadline came first.
pub fn list(
    grid: &Grid,
    hand: &Hand,
    exchangeable: usize,
    keep: usize,
    deadline: &Deadline,
) -> Option<Vec<Candidate>> {
    let mut shortlist = Shortlist::default();
    shortlist.reset(keep, i32::MIN);
    shortlist.offer(hand.pass());
    hand.offer_exchanges(exchangeable, &mut shortlist);
    listing::offer_plays(grid, hand, &mut shortlist, deadline).then(|| shortlist.ranked().to_vec())
}
