//! A rack made ready for finding moves.

use super::shortlist::Shortlist;
use super::subracks::Subracks;
use crate::crossword::eval::{LeaveValues, Stage};
use crate::crossword::tile::KINDS;
use crate::crossword::{Action, GameConfig, Rack, RackMask, ScoredMove, Tile};
use crate::lexicon::Letter;

#[derive(Clone)]
pub struct Hand {
    /// The rack and the stage that the tables below are for.
    held: Option<(Rack, Stage)>,
    slots: [RackMask; KINDS],
    leave_values: Box<LeaveValues>,
    /// The most that any exchange is worth.
    best_leave: i32,
    subracks: Box<Subracks>,
    has_subracks: bool,
}

impl Default for Hand {
    fn default() -> Self {
        let leave_values = bytemuck::zeroed_box();
        let subracks = bytemuck::zeroed_box();
        Self {
            held: None,
            slots: [0; KINDS],
            leave_values,
            best_leave: 0,
            subracks,
            has_subracks: false,
        }
    }
}

impl Hand {
    /// Takes up a rack. That costs nothing if it is the one already held.
    #[inline]
    pub fn hold(&mut self, rack: Rack, stage: Stage, config: &GameConfig) {
        if self.holds(rack, stage) {
            return;
        }
        self.held = Some((rack, stage));
        self.slots = [0; KINDS];
        self.has_subracks = false;
        for (slot, tile) in rack.iter().enumerate() {
            self.slots[tile.kind()] |= 1 << slot;
        }
        fearless_simd::dispatch!(config.vectors, _ => self.value_leaves(rack, stage, config));
    }

    #[inline(always)]
    fn value_leaves(&mut self, rack: Rack, stage: Stage, config: &GameConfig) {
        config.evaluation.value_leaves(&rack, stage, &config.rules, &mut self.leave_values);
        let values = &self.leave_values[1..1 << rack.len()];
        self.best_leave = values.iter().fold(i32::MIN, |best, &value| best.max(value));
    }

    pub fn holds(&self, rack: Rack, stage: Stage) -> bool {
        self.held == Some((rack, stage))
    }

    #[inline]
    pub fn rack(&self) -> Rack {
        self.held.map(|held| held.0).unwrap_or_default()
    }

    #[inline]
    pub fn blanks(&self) -> usize {
        self.slots_of(Tile::BLANK).trailing_ones() as usize
    }

    /// The rack's slots that hold this tile.
    #[inline]
    pub fn slots_of(&self, tile: Tile) -> RackMask {
        self.slots[tile.kind()]
    }

    /// Among some slots, the first with this letter and the first with a blank. Either may be none.
    #[inline(always)]
    pub fn free_slots(&self, letter: Letter, free: RackMask) -> (RackMask, RackMask) {
        let first = |slots: RackMask| slots & slots.wrapping_neg();
        (first(self.slots_of(Tile::of(letter)) & free), first(self.slots_of(Tile::BLANK) & free))
    }

    /// The value of the tiles that stay on the rack when those of `pick` leave it.
    #[inline]
    pub fn leave_value(&self, pick: RackMask) -> i32 {
        self.leave_values[usize::from(pick) % self.leave_values.len()]
    }

    pub fn pass(&self) -> ScoredMove {
        ScoredMove { equity: self.leave_value(0), score: 0, action: Action::Pass, pick: 0 }
    }

    /// The best exchange of up to `most` tiles is worth at least this.
    pub(super) fn sure_equity(&self, most: usize) -> i32 {
        if most >= self.rack().len() { self.best_leave } else { i32::MIN }
    }

    /// Offers each exchange of up to `most` tiles.
    #[inline]
    pub(super) fn offer_exchanges(&self, most: usize, shortlist: &mut Shortlist) {
        let rack = self.rack();
        if self.best_leave < shortlist.floor() {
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

    pub(super) fn prepare_subracks(&mut self, config: &GameConfig) {
        if !std::mem::replace(&mut self.has_subracks, true) {
            let (rack, values) = (&self.rack(), &self.leave_values);
            fearless_simd::dispatch!(config.vectors, _ => self.subracks.fill(rack, values, config));
        }
    }

    #[inline]
    pub(super) fn subracks(&self) -> &Subracks {
        &self.subracks
    }
}
