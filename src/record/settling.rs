//! Keeps the final count of tiles in step with the moves and the racks.

use super::event::Event;
use super::game::{Game, Misfit};
use super::tree::{NodeId, Tree};
use crate::common::{Racks, Seat, Tiles};
use crate::error::Error;
use crate::games::{EventKind, Position};

impl Game {
    /// Makes the line that ends at `tip` count just the tiles that the rules say are left over.
    pub(super) fn settle(&mut self, tip: NodeId) -> Result<(), Error> {
        self.count_tiles(tip, false).map(drop)
    }

    /// Settles every line of a game that has just been read, but changes no count that the file
    /// has. Returns the players whose count it had to add to the main line.
    pub(super) fn settle_as_read(&mut self) -> Result<Vec<Seat>, Error> {
        let added = self.count_tiles(self.tree.end_of_line(Tree::ROOT), true)?;
        for tip in self.tips(Tree::ROOT) {
            self.count_tiles(tip, true)?;
        }
        Ok(added)
    }

    /// Returns the players whose count it had to add.
    fn count_tiles(&mut self, tip: NodeId, is_just_read: bool) -> Result<Vec<Seat>, Error> {
        let is_play = |event: &Event| event.is_move() || event.is_ruling();
        let last =
            self.tree.backward(tip).find(|&id| self.tree[id].event.as_ref().is_some_and(is_play));
        let Some(last) = last else { return Ok(Vec::new()) };
        // While a move waits, so does the count.
        if self.tree[last].known.lacks_a_move && !self.tree[last].known.position.is_over() {
            return Ok(Vec::new());
        }
        let ending: Vec<NodeId> = self.tree.backward(tip).take_while(|&id| id != last).collect();
        // A variation that is only a penalty or a resignation shares its ending with another line.
        if ending.iter().any(|&id| self.tree.starts_variation(id)) {
            return Ok(Vec::new());
        }
        let mut counts: Vec<NodeId> =
            ending.into_iter().filter(|&id| self.tree.event(id).is_leftover()).collect();
        let (mut added, mut previous) = (Vec::new(), counts.first().copied().unwrap_or(last));
        let end = self.with_last_racks(last, tip);
        let is_whole = end.has_whole_racks();
        for (seat, kind) in end.leftovers() {
            match counts.iter().position(|&id| self.tree.event(id).seat == seat) {
                Some(place) if is_just_read => {
                    self.tree.event_mut(counts.remove(place)).is_due = true
                }
                Some(place) => self.tree.event_mut(counts.remove(place)).update_count(kind),
                // A file's last racks are often only the tiles that were played, and no count.
                None if (is_just_read || self.is_imported) && !is_whole => {}
                None => {
                    let event = Event { is_due: true, ..Event::new(seat, kind, None) };
                    let node = self.node_after(previous, event, self.tree[tip].racks.clone())?;
                    previous = self.tree.insert(previous, node);
                    added.push(seat);
                }
            }
        }
        let remark = "the game is over, but a rack is not fully known, so the scores are not final";
        if end.counts_leftovers()
            && !is_whole
            && self.tree.end_of_line(tip) == self.tree.end_of_line(Tree::ROOT)
            && !self.remarks.iter().any(|old| old == remark)
        {
            self.remarks.push(remark.into());
        }
        counts.retain(|&id| self.tree.event(id).is_due);
        counts.into_iter().for_each(|id| self.remove_count(id));
        let next = self.tree[last].next;
        next.map_or(Ok(()), |next| self.replay_from(next, Misfit::Refuses)).map(|()| added)
    }

    /// Settles every line through a node.
    pub(super) fn settle_below(&mut self, id: NodeId) -> Result<(), Error> {
        self.tips(id).into_iter().try_for_each(|tip| self.settle(tip))
    }

    fn tips(&self, id: NodeId) -> Vec<NodeId> {
        let mut tips = self.tree.below(id);
        tips.retain(|&id| self.tree[id].next.is_none());
        tips
    }

    /// The position after the `last` play of a line, with the racks that are known at its `tip`.
    fn with_last_racks(&self, last: NodeId, tip: NodeId) -> Position {
        let known = &self.tree[last].known;
        let mover = known.position.mover();
        let told = self.tree[tip].racks[mover.index()].iter().flat_map(Racks::iter);
        let told: Vec<(Seat, &Tiles)> = known.position.round().zip(told).collect();
        let rack = |seat: Seat| {
            let given = self.tree[tip].racks[seat.index()].as_ref().map(|racks| &racks.mine);
            let held = given.filter(|rack| !rack.is_empty()).unwrap_or(&known.kept[seat.index()]);
            // The mover's racks may give the others' too.
            let fuller =
                told.iter().find(|&&(other, tiles)| other == seat && tiles.len() > held.len());
            let held = fuller.map_or(held, |told| told.1);
            // A game may end on an exchange, and then only its count names the tiles that were drawn.
            let mut ending = self.tree.onward(last).skip(1).map(|id| self.tree.event(id));
            let counted = ending.find_map(|event| match &event.kind {
                EventKind::TilesLost(tiles) if event.seat == seat => Some(tiles),
                _ => None,
            });
            counted
                .filter(|tiles| self.is_imported && tiles.len() > held.len())
                .unwrap_or(held)
                .clone()
        };
        let mut position = known.position.clone();
        // Racks that cannot all be right leave those that the last move showed.
        let _ = position.know_racks(&position.round().map(rack).collect());
        position
    }

    /// Takes out a count of tiles. Its notes go to the event before it.
    pub(super) fn remove_count(&mut self, id: NodeId) {
        let (parent, notes) = (self.tree.parent(id), self.tree.event(id).notes.clone());
        if let Some(event) = &mut self.tree[parent].event {
            notes.iter().for_each(|note| event.notes.push(note));
        }
        self.tree.remove(id);
    }
}

impl Event {
    /// Changes the tiles of this count to those that are `due`. A file may name more of a rack than
    /// the moves have shown, and then its own tiles stay.
    fn update_count(&mut self, due: EventKind) {
        let size = |kind: &EventKind| match kind {
            EventKind::TilesGained(tiles) | EventKind::TilesLost(tiles) => tiles.len(),
            _ => 0,
        };
        let is_same_kind = std::mem::discriminant(&due) == std::mem::discriminant(&self.kind);
        if due != self.kind && (size(&due) >= size(&self.kind) || !is_same_kind) {
            (self.kind, self.given) = (due, None);
        }
        self.is_due = true;
    }
}
