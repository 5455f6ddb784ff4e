//! Giving the racks of a game, at once or long after the moves.

use super::event::Event;
use super::game::Game;
use super::tree::NodeId;
use crate::common::{Move, Racks};
use crate::error::{Error, ErrorKind, Place};
use crate::games::{EventKind, ToTiles};

impl Game {
    /// Gives the rack of the player on turn in view. If the move on record there does not fit it,
    /// that move keeps its own rack, and this one starts a variation.
    pub fn set_rack(&mut self, rack: &(impl ToTiles + ?Sized)) -> Result<(), Error> {
        self.set_racks(rack.to_tiles(&self.position)?.into())
    }

    pub(crate) fn set_racks(&mut self, racks: Racks) -> Result<(), Error> {
        self.check_not_dealt()?;
        let has_move = self.tree[self.here()].next.is_some();
        match self.set_racks_of(self.turn(), racks.clone()) {
            Err(_) if has_move => self.suppose(racks).inspect(|()| {
                self.remarks.push(
                    "the move on record does not fit that rack, so it starts another line".into(),
                );
            }),
            outcome => outcome,
        }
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
        self.edit(|game| {
            let Event { seat, racks: old, .. } = game.tree.event(id).clone();
            let parent = game.tree.parent(id);
            // The other moves that were tried with the old rack get the new one, if they fit it.
            for other in game.tree[parent].children().collect::<Vec<_>>() {
                let known = game.tree.event(other);
                let is_alike = known.is_move() && known.seat == seat && known.racks == old;
                let mut event = Event { stated: Some(racks.clone()), ..known.clone() };
                match game.tree[parent].known.make(&mut event) {
                    Ok(_) if is_alike => game.give_rack(other, &racks),
                    Err(error) if other == id => return Err(misfit(error, turn, known)),
                    _ => {}
                }
            }
            Ok(())
        })
    }

    /// Gives a move a rack, which is also its player's again if the move is challenged off.
    fn give_rack(&mut self, id: NodeId, racks: &Racks) {
        let is_withdrawal = |&next: &NodeId| self.tree.event(next).kind == EventKind::Withdrawn;
        for id in [id]
            .into_iter()
            .chain(self.tree[id].children().filter(is_withdrawal))
            .collect::<Vec<_>>()
        {
            self.tree.event_mut(id).stated = Some(racks.clone());
        }
    }

    pub(super) fn set_last_racks(&mut self, racks: Racks) -> Result<(), Error> {
        let tip = self.tip();
        if self.tree[tip].next.is_some() {
            return self.change(|game| {
                game.go_to_end();
                game.suppose(racks)
            });
        }
        self.edit(|game| {
            // Moves settle how many tiles each player holds. Before any, the rack itself may.
            if game.origin.start.is_some() && game.tree.events() == 0 {
                let mut start = game.start().clone();
                start.set_racks(&racks)?;
                game.origin.start = Some(start.to_string());
                game.tree = Self::new(start).tree;
                return Ok(());
            }
            let mover = game.tree[tip].known.at_end(&racks)?.mover();
            game.tree[tip].racks[mover.index()] = Some(racks);
            Ok(())
        })
    }

    /// Tries other racks in view, as the start of a line that has no move yet.
    pub(super) fn suppose(&mut self, racks: Racks) -> Result<(), Error> {
        let position = self.tree[self.here()].known.before_move(self.position.mover(), &racks)?;
        self.line.truncate(self.at + 1);
        (self.position, self.supposed) = (position, Some(racks));
        Ok(())
    }
}

/// The refusal of a rack that a turn's move does not fit.
fn misfit(error: Error, turn: usize, event: &Event) -> Error {
    let action = event.action().map(Move::to_string).unwrap_or_default();
    error.of_kind(ErrorKind::BadPosition).at(Place::ListedMove(turn, action))
}
