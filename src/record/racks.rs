//! Giving the racks of a game, at once or long after the moves.

use super::event::Event;
use super::game::{Game, Misfit};
use super::tree::{NodeId, Tree};
use crate::common::{Move, Racks, Seat};
use crate::error::{Error, ErrorKind, Place};
use crate::games::{EventKind, Position, ToTiles};

impl Game {
    /// Gives the rack of the player on turn in view. Where a move is on record, this fills in the
    /// tiles of its rack that were not known. Any other rack is only tried there: the record keeps
    /// its own, and a move made with the new one starts a variation.
    pub fn set_rack(&mut self, rack: &(impl ToTiles + ?Sized)) -> Result<(), Error> {
        self.set_racks(rack.to_tiles(&self.position)?.into())
    }

    /// The same with the other players' racks too. If only those are given, the mover keeps their own.
    pub(crate) fn set_racks(&mut self, mut racks: Racks) -> Result<(), Error> {
        self.check_not_dealt()?;
        if racks.mine.is_empty() && !racks.theirs.is_empty() {
            racks.mine = self.position.rack(self.position.mover());
        }
        if self.tree[self.here()].next.is_none() {
            return self.set_last_racks(racks);
        }
        let on_record = self.node_of(self.turn()).ok().map(|id| self.tree.event(id));
        let fills_in = on_record.is_some_and(|event| {
            let old = event.given.as_ref();
            racks.theirs.is_empty() && old.is_none_or(|old| racks.mine.contains(&old.mine))
        });
        if fills_in && self.set_racks_of(self.turn(), racks.clone()).is_ok() {
            return Ok(());
        }
        self.try_racks(racks)?;
        self.remarks.push(
            "that is only tried: the record keeps its rack, and a move starts another line".into(),
        );
        Ok(())
    }

    /// Gives the tiles that a player holds at the end of the line in view, whoever is on turn.
    pub fn set_last_rack(
        &mut self,
        seat: Seat,
        rack: &(impl ToTiles + ?Sized),
    ) -> Result<(), Error> {
        self.check_not_dealt().and_then(|()| self.check_seat(seat))?;
        let (racks, tip) =
            (Racks::from(rack.to_tiles(&self.position)?), self.tree.end_of_line(self.tip()));
        if seat == self.tree[tip].known.position.mover() && tip == self.tip() {
            return self.set_last_racks(racks);
        }
        self.tree[tip].known.before_move(seat, &racks)?;
        self.edit_lines(Misfit::Refuses, |game| {
            game.tree[tip].racks[seat.index()] = Some(racks);
            Ok(vec![tip])
        })
    }

    /// The position in view with every rack that the record knows, as its scorer sees it. It is for
    /// reading a move, whose Z must be a blank if another player holds the only one, and never for a search.
    pub fn position_with_racks(&self) -> Position {
        let mut position = self.position.clone();
        let rack = |seat| match self.position.rack(seat) {
            rack if rack.is_empty() && seat != self.position.mover() => self.known_rack(seat),
            rack => rack,
        };
        let racks = self.position.round().map(rack).collect();
        if position.know_racks(&racks).is_ok() { position } else { self.position.clone() }
    }

    /// Gives the rack of a turn, which its move must fit. One past the last turn is the end.
    pub fn set_rack_of(
        &mut self,
        turn: usize,
        rack: &(impl ToTiles + ?Sized),
    ) -> Result<(), Error> {
        self.set_racks_of(turn, rack.to_tiles(&self.position)?.into())
    }

    pub(crate) fn set_racks_of(&mut self, turn: usize, racks: Racks) -> Result<(), Error> {
        self.check_not_dealt()?;
        if turn == self.turns() + 1 {
            return self.set_last_racks(racks);
        }
        let id = self.node_of(turn)?;
        let (own, parent) = (self.tree.event(id), self.tree.parent(id));
        let fits = |event: &Event| {
            let known = &self.tree[parent].known;
            match event.waiting {
                Some(_) => known.before_move(event.seat, &racks).map(drop),
                None => {
                    known.make(&mut Event { given: Some(racks.clone()), ..event.clone() }).map(drop)
                }
            }
        };
        fits(own).map_err(|error| misfit(error, turn, own))?;
        // The other moves that were tried with the old rack get the new one, if they fit it.
        let is_changed = |&other: &NodeId| {
            let event = self.tree.event(other);
            (event.is_move() && event.seat == own.seat && event.racks == own.racks)
                && event.given.as_ref() != Some(&racks)
                && fits(event).is_ok()
        };
        let changed: Vec<NodeId> = self.tree[parent].children().filter(is_changed).collect();
        self.edit_lines(Misfit::Refuses, |game| {
            changed.iter().for_each(|&other| game.give_rack(other, &racks));
            Ok(changed)
        })
    }

    /// Gives a move a rack, which is also its player's again if the move is challenged off.
    fn give_rack(&mut self, id: NodeId, racks: &Racks) {
        let is_withdrawal = |&next: &NodeId| self.tree.event(next).kind == EventKind::Withdrawn;
        let withdrawals = self.tree[id].children().filter(is_withdrawal);
        for id in Vec::from_iter(withdrawals.chain([id])) {
            let event = self.tree.event_mut(id);
            (event.given, event.set_aside) = (Some(racks.clone()), None);
        }
    }

    pub(super) fn set_last_racks(&mut self, racks: Racks) -> Result<(), Error> {
        let tip = self.tip();
        if self.tree[tip].next.is_some() {
            return self.change(|game| {
                game.go_to_end();
                game.try_racks(racks)
            });
        }
        self.edit_lines(Misfit::Refuses, |game| {
            // Moves settle how many tiles each player holds. Before any, the rack itself may.
            if game.header.start.is_some() && game.tree.events() == 0 {
                let mut start = game.start().clone();
                start.set_racks(&racks)?;
                game.header.start = Some(start.to_string());
                game.tree = Self::new(start).tree;
                return Ok(vec![Tree::ROOT]);
            }
            let mover = game.tree[tip].known.at_end(&racks)?.mover();
            game.tree[tip].racks[mover.index()] = Some(racks);
            Ok(vec![tip])
        })
    }

    /// Tries other racks in view, as the start of a line that has no move yet.
    pub(super) fn try_racks(&mut self, racks: Racks) -> Result<(), Error> {
        let position = self.tree[self.here()].known.before_move(self.position.mover(), &racks)?;
        self.line.truncate(self.at + 1);
        (self.position, self.tried_racks) = (position, Some(racks));
        Ok(())
    }
}

/// The refusal of a rack that a turn's move does not fit.
fn misfit(error: Error, turn: usize, event: &Event) -> Error {
    let action = event.action().map(Move::to_string).unwrap_or_default();
    error.of_kind(ErrorKind::BadPosition).at(Place::ListedMove(turn, action))
}
