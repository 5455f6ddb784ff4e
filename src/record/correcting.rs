//! Correcting the moves of a line, and its rulings on challenges, while keeping all that follows.
//!
//! A correction is made in place if every later event still fits. Otherwise the line is copied with
//! the correction in it, the copy takes its place, and the line as it was stays as a variation.

use super::event::Event;
use super::game::{Game, refusal};
use super::tree::NodeId;
use crate::common::{Move, Racks, Seat};
use crate::error::Error;
use crate::games::{EventKind, Position, ToMove};

/// Ends the note on a pass that stands in for a move which no longer fits.
const STAND_IN: &str = " was entered here";

impl Event {
    fn is_ruling(&self) -> bool {
        matches!(self.kind, EventKind::Withdrawn | EventKind::ChallengeBonus(_))
    }

    fn is_stand_in(&self) -> bool {
        self.action() == Some(&Move::Pass) && self.notes().any(|note| note.ends_with(STAND_IN))
    }
}

pub(super) fn read_in(position: &Position, action: &(impl ToMove + ?Sized)) -> Result<Move, Error> {
    Ok(position.judge(&action.to_move(position)?)?.action)
}

impl Game {
    /// The events of the line in view, from a turn on.
    fn events_from(&self, turn: usize) -> Vec<Event> {
        let start = self.place_of(turn).unwrap_or(self.line.len());
        self.line[start..].iter().map(|&id| self.tree.event(id).clone()).collect()
    }

    /// The position before a move, with the mover's rack unknown.
    pub(super) fn rackless_before(&self, id: NodeId) -> Result<Position, Error> {
        self.tree[self.tree.parent(id)]
            .known
            .before_move(self.tree.event(id).seat, &Racks::default())
    }

    /// Puts another move in the place of a turn's, and keeps all the later ones.
    ///
    /// If one of those no longer fits the board, a pass with a note stands in for it, and the line
    /// as it was stays in the game as a variation. A rack that does not fit is forgotten.
    pub fn correct(&mut self, turn: usize, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        self.check_not_dealt()?;
        let (id, mut events) = (self.node_of(turn)?, self.events_from(turn));
        let first = &mut events[0];
        let mut forgotten = None;
        let action = read_in(&self.before_move(id), action).or_else(|error| {
            forgotten = first.stated.take();
            read_in(&self.rackless_before(id)?, action).map_err(|_| error)
        })?;
        if first.is_stand_in() {
            first.notes.retain(|note| !note.ends_with(STAND_IN));
        }
        let is_play = matches!(action, Move::Play { .. });
        first.kind = EventKind::Move(action);

        if let Some(earlier) = self.line_before_correction(id, &events) {
            let shown = self.turn();
            self.tree.promote(earlier);
            self.show(self.tree.end_of_line(earlier), Some(shown));
            self.remarks.push("the game is as it was before that move was corrected".into());
            return Ok(());
        }
        let in_place = self.edit(|game| {
            if !is_play && events.get(1).is_some_and(Event::is_ruling) {
                return Err(refusal("only a play can have been challenged"));
            }
            *game.tree.event_mut(id) = events[0].clone();
            Ok(())
        });
        in_place.or_else(|_| self.rewrite(turn, events))?;
        self.remarks
            .extend(forgotten.map(|racks| format!("turn {turn} forgets its rack, {racks}")));
        Ok(())
    }

    /// The variation that an earlier correction of the move `id` left, if `events` now undo that
    /// correction and the line has had no move added since.
    fn line_before_correction(&self, id: NodeId, events: &[Event]) -> Option<NodeId> {
        let fork = &self.tree[self.tree.parent(id)];
        let is_earlier = |&first: &NodeId| {
            let mut old =
                self.tree.onward(first).map(|id| self.tree.event(id)).filter(|old| old.is_move());
            let mut moves = events.iter().filter(|event| event.is_move());
            moves.all(|new| old.next().is_some_and(|old| old.kind == new.kind || new.is_stand_in()))
        };
        let may_restore = fork.next == Some(id) && events.iter().any(Event::is_stand_in);
        fork.variations.iter().copied().rfind(is_earlier).filter(|_| may_restore)
    }

    /// Enters a move that was left out before a turn. Each later move passes to the next player.
    pub fn insert_turn(
        &mut self,
        turn: usize,
        action: &(impl ToMove + ?Sized),
    ) -> Result<(), Error> {
        self.check_not_dealt()?;
        let id = self.node_of(turn)?;
        let action = read_in(&self.rackless_before(id)?, action)?;
        let first = Event::new(self.tree.event(id).seat, EventKind::Move(action), None);
        let later = self.passed_on(self.events_from(turn), 1);
        self.rewrite(turn, [first].into_iter().chain(later).collect())
    }

    /// Takes out a turn that was entered by mistake. Each later move passes to the player before.
    pub fn remove_turn(&mut self, turn: usize) -> Result<(), Error> {
        self.check_not_dealt()?;
        self.node_of(turn)?;
        if turn == self.turns() {
            self.go_to_end();
            return self.undo();
        }
        let later = self.passed_on(self.events_from(turn + 1), self.players.len() - 1);
        self.rewrite(turn, later)
    }

    /// Gives each move and ruling to the player so many seats on. Leftover tiles are counted afresh.
    fn passed_on(&self, mut events: Vec<Event>, seats: usize) -> Vec<Event> {
        events.retain(|event| !event.is_leftover() || !event.notes.is_empty());
        for event in events
            .iter_mut()
            .filter(|event| event.is_move() || event.is_ruling() || event.is_leftover())
        {
            event.seat = Seat::of((event.seat.index() + seats) % self.players.len());
        }
        events
    }

    /// Replaces any ruling on the last play in view with this one, or with none.
    pub(super) fn set_ruling(&mut self, ruling: Option<EventKind>) -> Result<(), Error> {
        let turn = self.turn() - 1;
        let mut events = self.events_from(turn);
        let play = events.first().filter(|event| matches!(event.action(), Some(Move::Play { .. })));
        play.ok_or_else(|| refusal("the last move in view is no play, so it had no challenge"))?;
        let id = self.node_of(turn)?;
        let (mut new, racks) = ruling.map(|kind| self.ruling_on(id, kind)).unzip();
        let had_ruling = events.get(1).is_some_and(Event::is_ruling);
        if had_ruling {
            let notes = events.remove(1).notes;
            notes.iter().for_each(|note| new.as_mut().unwrap_or(&mut events[0]).notes.push(note));
        }
        let next = self.line.iter().copied().skip_while(|&other| other != id).nth(1);
        let in_place = self.edit(|game| {
            if next != game.tree[id].next {
                return Err(refusal("the line in view branches here"));
            }
            next.filter(|_| had_ruling).into_iter().for_each(|old| game.tree.remove(old));
            *game.tree.event_mut(id) = events[0].clone();
            if let Some((event, racks)) = new.clone().zip(racks) {
                game.put_ruling(id, event, racks, false)?;
            }
            Ok(())
        });
        events.splice(1..1, new);
        in_place.or_else(|_| self.rewrite(turn, events))
    }

    /// Makes these events the line in view from a turn on, as far as they fit.
    fn rewrite(&mut self, turn: usize, events: Vec<Event>) -> Result<(), Error> {
        self.change(|game| {
            let (old, shown) = (game.node_of(turn)?, game.turn());
            let shown = (shown <= game.turns()).then_some(shown);
            let (fork, racks) = (game.tree.parent(old), game.racks_after(game.tip()));
            let (mut first, mut last, mut number) = (None, fork, turn - 1);
            for event in events {
                number += usize::from(event.is_move());
                let Some(event) = game.fitted(last, event, number) else { continue };
                let node = game.node_after(last, event, racks.clone())?;
                last = if first.is_none() {
                    game.tree.branch(fork, node)
                } else {
                    game.tree.insert(last, node)
                };
                first.get_or_insert(last);
            }
            let first = first.ok_or_else(|| refusal("no later move would fit"))?;
            if game.tree[fork].next == Some(old) {
                game.tree.promote(first);
            }
            game.remarks.push("the game as it was is kept as a variation".into());
            game.settle(last)?;
            game.show(game.tree.end_of_line(first), shown);
            Ok(())
        })
    }

    /// An event of an old line as it can follow `parent` in a new one, if it can at all.
    fn fitted(&mut self, parent: NodeId, event: Event, turn: usize) -> Option<Event> {
        let before = self.tree[parent].known.clone();
        let fit = |mut event: Event| before.make(&mut event).map(|_| event);
        let fit =
            |event: Event| fit(event.clone()).or_else(|_| fit(Event { stated: None, ..event }));
        let follows_play = self.tree[parent]
            .event
            .as_ref()
            .is_some_and(|last| matches!(last.action(), Some(Move::Play { .. })));
        if event.is_ruling() && !follows_play {
            let what =
                if event.kind == EventKind::Withdrawn { "withdrawal" } else { "challenge bonus" };
            self.remarks.push(format!("turn {turn} is no play now, so its {what} is left out"));
            return None;
        }
        let error = match fit(event.clone()) {
            Ok(event) => return Some(event),
            Err(error) => error,
        };
        let action = event.action().filter(|_| !before.position.is_over())?.clone();
        let kind = EventKind::Move(Move::Pass);
        let mut pass = fit(Event { kind, recorded: None, slip: 0, ..event }).ok()?;
        pass.notes.push(&format!("{action}{STAND_IN}"));
        self.remarks.push(format!(
            "turn {turn}, {action}, no longer fits, so a pass stands in for it: {error}"
        ));
        Some(pass)
    }
}
