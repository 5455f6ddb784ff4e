//! Putting another move in the place of one that was entered wrongly.

use super::event::Event;
use super::game::Game;
use super::tree::NodeId;
use crate::common::{Move, Racks};
use crate::error::Error;
use crate::games::{EventKind, Position, ToMove};

impl Game {
    /// Puts another move in the place of a turn's, and keeps all the later ones.
    ///
    /// If one of those no longer fits the board, a pass with a note stands in for it, and the line
    /// as it was stays in the game as a variation. A rack that does not fit is forgotten.
    pub fn correct(&mut self, turn: usize, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        self.check_not_dealt()?;
        let id = self.node_of(turn)?;
        let read_in = |position: Position| {
            Ok::<_, Error>(position.judge(&action.to_move(&position)?)?.action)
        };
        let mut event = self.tree.event(id).clone();
        let mut remarks = Vec::new();
        event.kind = EventKind::Move(read_in(self.before_move(id)).or_else(|error| {
            let rackless =
                self.tree[self.tree.parent(id)].known.before_move(event.seat, &Racks::default())?;
            let action = read_in(rackless).map_err(|_| error)?;
            remarks.extend(
                event.stated.take().map(|racks| format!("turn {turn} forgets its rack, {racks}")),
            );
            Ok::<_, Error>(action)
        })?);
        let in_place = self.edit(|game| {
            *game.tree.event_mut(id) = event.clone();
            Ok(())
        });
        in_place.or_else(|_| self.change(|game| game.rewrite(turn, event)))?;
        self.remarks.extend(remarks);
        Ok(())
    }

    /// Copies the line in view from a turn on, with another move there. The copy takes its place.
    fn rewrite(&mut self, turn: usize, first: Event) -> Result<(), Error> {
        let (shown, old) = (self.turn(), self.node_of(turn)?);
        let (fork, racks) = (self.tree.parent(old), self.racks_after(self.tip()));
        let later = self
            .line
            .iter()
            .skip_while(|&&id| id != old)
            .skip(1)
            .map(|&id| self.tree.event(id).clone());
        let later: Vec<Event> = later.collect();
        let start = self.tree.branch(fork, self.node_after(fork, first, racks.clone())?);
        let (mut last, mut number) = (start, turn);
        for event in later {
            number += usize::from(event.is_move());
            let Some(event) = self.fitted(last, event, number) else { continue };
            let Ok(node) = self.node_after(last, event, racks.clone()) else { break };
            last = self.tree.insert(last, node);
        }
        if self.tree[fork].next == Some(old) {
            self.tree.promote(start);
        }
        self.remarks.push("the game as it was is kept as a variation".into());
        self.settle(last)?;
        self.show(self.tree.end_of_line(start), Some(shown));
        Ok(())
    }

    /// An event of an old line as it can follow `parent` in a new one, if it can.
    fn fitted(&mut self, parent: NodeId, event: Event, turn: usize) -> Option<Event> {
        let before = self.tree[parent].known.clone();
        let fit = |mut event: Event| before.make(&mut event).map(|_| event);
        let error =
            match fit(event.clone()).or_else(|_| fit(Event { stated: None, ..event.clone() })) {
                Ok(event) => return Some(event),
                Err(error) => error,
            };
        let action = event.action().filter(|_| !before.position.is_over())?.clone();
        let mut pass = fit(Event {
            kind: EventKind::Move(Move::Pass),
            stated: None,
            recorded: None,
            slip: 0,
            ..event
        })
        .ok()?;
        pass.notes.push(&format!("{action} was entered here"));
        self.remarks.push(format!(
            "turn {turn}, {action}, no longer fits, so a pass stands in for it: {error}"
        ));
        Some(pass)
    }
}
