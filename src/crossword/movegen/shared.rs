//! One rack's plays on one board, found once for all the moves that are tried on that board.
//!
//! A move leaves most of the board alone, and so most of the replies to it. Those are found from
//! the best down, and only as far as some move needs them.

use super::grid::{Grid, Places};
use super::hand::Hand;
use super::scan::Scan;
use super::shortlist::Shortlist;
use crate::crossword::eval::Stage;
use crate::crossword::{Rack, ScoredMove};
use crate::search::Deadline;

#[derive(Clone)]
pub struct SharedPlays<'k> {
    grid: Grid<'k>,
    pub hand: Hand,
    scan: Scan,
    /// The plays that the scan has found, once it has begun.
    found: Shortlist,
    has_begun: bool,
}

impl<'k> SharedPlays<'k> {
    pub fn new(grid: &Grid<'k>, deadline: Deadline) -> Self {
        let (hand, found) = Default::default();
        Self { grid: grid.clone(), hand, scan: Scan::new(deadline), found, has_begun: false }
    }

    /// Whether a grid has the same words as these plays.
    pub fn suits(&self, grid: &Grid) -> bool {
        std::ptr::eq(self.grid.config, grid.config)
    }

    /// Takes up a rack. What was found is kept if it is the one already held.
    pub fn hold(&mut self, rack: Rack, stage: Stage) {
        self.has_begun &= self.hand.holds(rack, stage);
        self.hand.hold(rack, stage, self.grid.config);
    }

    pub fn begin(&mut self) {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.grid.refresh();
            self.hand.prepare_subracks(self.grid.config);
            self.found.reset(usize::MAX, i32::MIN);
            self.scan.start(&self.grid, &self.hand, &self.grid.slots().marks);
        }
    }

    /// Offers the plays found so far that put no tile on a disturbed square.
    pub fn offer_known(&self, disturbed: &Places, shortlist: &mut Shortlist) {
        self.offer(self.found.moves(), disturbed, shortlist);
    }

    /// Goes on finding such plays, until none could get on the list.
    pub fn offer_more(&mut self, disturbed: &Places, shortlist: &mut Shortlist) {
        while !self.scan.has_passed(shortlist.least_bound()) {
            let known = self.found.moves().len();
            let least = shortlist.least_bound();
            self.scan.descend(least, &self.grid, &self.hand, &mut self.found);
            self.offer(&self.found.moves()[known..], disturbed, shortlist);
        }
    }

    fn offer(&self, moves: &[ScoredMove], disturbed: &Places, shortlist: &mut Shortlist) {
        for found in moves {
            if found.equity >= shortlist.floor()
                && let Some(play) = found.action.play()
                && self.grid.avoids(play, disturbed)
            {
                shortlist.offer(*found);
            }
        }
    }
}
