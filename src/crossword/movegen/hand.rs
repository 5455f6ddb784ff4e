//! A rack made ready for finding moves.

use super::shortlist::Shortlist;
use super::subracks::Subracks;
use crate::crossword::eval::{LeaveValues, Stage};
use crate::crossword::tile::KINDS;
use crate::crossword::{Action, GameConfig, Rack, RackMask, ScoredMove, Tile};

#[derive(Clone)]
pub struct Hand {
    /// The rack and the stage that the tables below are for.
    held: Option<(Rack, Stage)>,
    slots: [RackMask; KINDS],
    leave_values: Box<LeaveValues>,
    subracks: Box<Subracks>,
    has_subracks: bool,
}

impl Default for Hand {
    fn default() -> Self {
        let leave_values = bytemuck::zeroed_box();
        let subracks = bytemuck::zeroed_box();
        Self { held: None, slots: [0; KINDS], leave_values, subracks, has_subracks: false }
    }
}

impl Hand {
    /// Takes up a rack. That costs nothing if it is the one already held.
    #[inline]
    pub fn hold(&mut self, rack: Rack, stage: Stage, config: &GameConfig) {
        if self.held == Some((rack, stage)) {
            return;
        }
        self.held = Some((rack, stage));
        self.slots = [0; KINDS];
        self.has_subracks = false;
        for (slot, tile) in rack.iter().enumerate() {
            self.slots[tile.kind()] |= 1 << slot;
        }
        config.evaluation.value_leaves(&rack, stage, &config.rules, &mut self.leave_values);
    }

    #[inline]
    pub fn rack(&self) -> Rack {
        self.held.map(|held| held.0).unwrap_or_default()
    }

    /// The rack's slots that hold this tile.
    #[inline]
    pub fn slots_of(&self, tile: Tile) -> RackMask {
        self.slots[tile.kind()]
    }

    /// The value of the tiles that stay on the rack when those of `pick` leave it.
    #[inline]
    pub fn leave_value(&self, pick: RackMask) -> i32 {
        self.leave_values[usize::from(pick) % self.leave_values.len()]
    }

    pub fn pass(&self) -> ScoredMove {
        ScoredMove { equity: self.leave_value(0), score: 0, action: Action::Pass, pick: 0 }
    }

    /// Offers each exchange of up to `most` tiles.
    #[inline]
    pub(super) fn offer_exchanges(&self, most: usize, shortlist: &mut Shortlist) {
        let rack = self.rack();
        if self.leave_values[..1 << rack.len()].iter().max() < Some(&shortlist.floor()) {
            return;
        }
        for pick in rack.picks().skip(1).take_while(|_| most > 0) {
            let equity = self.leave_value(pick);
            if equity >= shortlist.floor() && pick.count_ones() as usize <= most {
                let action = Action::Exchange(rack.picked(pick));
                shortlist.offer(ScoredMove { equity, score: 0, action, pick });
            }
        }
    }

    #[inline(always)]
    pub(super) fn prepare_subracks(&mut self, config: &GameConfig) {
        if !std::mem::replace(&mut self.has_subracks, true) {
            self.subracks.fill(&self.rack(), &self.leave_values, config);
        }
    }

    #[inline]
    pub(super) fn subracks(&self) -> &Subracks {
        &self.subracks
    }
}
