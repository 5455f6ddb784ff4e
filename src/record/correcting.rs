//! Correcting the moves of a line, and its rulings on challenges, while keeping all that follows.
//!
//! Each later play keeps its own tiles on their squares, and may spell another word. An event that
//! cannot stand stays in its place, and waits.

use super::event::Event;
use super::game::{Game, Misfit};
use super::tree::NodeId;
use crate::common::{Move, Racks, Seat};
use crate::error::Error;
use crate::games::{EventKind, Position, ToMove};

fn read_in(position: &Position, action: &(impl ToMove + ?Sized)) -> Result<Move, Error> {
    Ok(position.judge(&action.to_move(position)?)?.action)
}

/// What a person should be told about an event of this turn, which a correction has reached.
fn remarks_on(turn: usize, old: &Event, new: &Event) -> impl Iterator<Item = String> {
    let what = match (new.action(), &new.kind) {
        (Some(action), _) => format!("turn {turn}, {action},"),
        (_, EventKind::Withdrawn) => format!("the withdrawal of turn {turn}"),
        (_, EventKind::ChallengeBonus(_)) => format!("the challenge bonus of turn {turn}"),
        _ => "the count of leftover tiles".into(),
    };
    let standing = match (old.waiting(), new.waiting(), old.action().zip(new.action())) {
        (None, Some(reason), _) => Some(format!("{what} no longer fits, and waits: {reason}")),
        (Some(_), None, _) => Some(format!("{what} fits again")),
        (.., Some((old, new))) if old != new => Some(format!("turn {turn}, {old}, is now {new}")),
        _ => None,
    };
    let rack = new.set_aside.as_ref().filter(|_| old.set_aside.is_none());
    let rack =
        rack.map(|racks| format!("turn {turn} cannot have the rack {racks}, which is set aside"));
    standing.into_iter().chain(rack)
}

impl Game {
    /// The events of the line in view, from a turn on.
    fn events_from(&self, turn: usize) -> Vec<Event> {
        let start = self.place_of(turn).unwrap_or(self.line.len());
        self.line[start..].iter().map(|&id| self.tree.event(id).clone()).collect()
    }

    /// The position before a move, with the mover's rack unknown.
    fn rackless_before(&self, id: NodeId) -> Result<Position, Error> {
        self.tree.before(id).before_move(self.tree.event(id).seat, &Racks::default())
    }

    /// Does an edit of the lines through a node, and says what became of the events in view.
    fn correct_from(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut edited = None;
        self.edit_lines(Misfit::Waits, |game| {
            edit(game)?;
            edited = Some(game.tree.clone());
            Ok(vec![id])
        })?;
        let (Some(before), mut turn) = (edited, 0) else { return Ok(()) };
        for &id in &self.line[1..] {
            let event = self.tree.event(id);
            turn += usize::from(event.is_move());
            if before.contains(id) {
                self.remarks.extend(remarks_on(turn, before.event(id), event));
            }
        }
        Ok(())
    }

    /// Puts another move in the place of a turn's, and keeps all that follows it.
    ///
    /// A later play keeps its own tiles, and may spell another word. One that cannot stand is
    /// [waiting](Event::waiting) until it fits again, and so is a rack.
    ///
    /// ```
    /// let mut game = cazique::Game::new(cazique::Engine::new().start_position()?);
    /// for action in ["8D WINDY", "7C GAME", "E3 JAVEMIN"] {
    ///     game.enter(action)?;
    /// }
    /// game.correct(2, "7C GALE")?;
    /// assert_eq!(game.events().last().unwrap().action().unwrap().to_string(), "E3.JAVELIN");
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn correct(&mut self, turn: usize, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        self.check_not_dealt()?;
        let id = self.node_of(turn)?;
        let action = read_in(&self.before_move(id), action)
            .or_else(|error| read_in(&self.rackless_before(id)?, action).map_err(|_| error))?;
        self.correct_from(id, |game| {
            let event = game.tree.event_mut(id);
            (event.kind, event.placement, event.waiting) = (EventKind::Move(action), None, None);
            Ok(())
        })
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
            return self.change(|game| {
                game.go_to_end();
                while game.turns() == turn {
                    game.undo()?;
                }
                Ok(())
            });
        }
        let later = self.passed_on(self.events_from(turn + 1), self.players.len() - 1);
        self.rewrite(turn, later)
    }

    /// Gives each move and ruling to the player so many seats on. Leftover tiles are counted afresh.
    fn passed_on(&self, mut events: Vec<Event>, seats: usize) -> Vec<Event> {
        events.retain(|event| !event.is_leftover() || !event.notes.is_empty());
        for event in &mut events {
            if event.is_move() || event.is_ruling() || event.is_leftover() {
                event.seat = Seat::of((event.seat.index() + seats) % self.players.len());
            }
        }
        events
    }

    /// Replaces any ruling on the last play in view with this one, or with none.
    pub(super) fn set_ruling(&mut self, ruling: Option<EventKind>) -> Result<(), Error> {
        let turn = self.turn() - 1;
        let mut events = self.events_from(turn);
        let had_ruling = events.get(1).is_some_and(Event::is_ruling);
        match events.first() {
            _ if had_ruling && ruling.is_none() => {}
            Some(play) if play.is_play() && play.waiting.is_none() => {}
            _ => bail!(BadMove, "the last move in view is no play, so it had no challenge"),
        }
        let id = self.node_of(turn)?;
        let (mut new, racks) = ruling.map(|kind| self.ruling_on(id, kind)).unzip();
        if had_ruling {
            let notes = events.remove(1).notes;
            notes.iter().for_each(|note| new.as_mut().unwrap_or(&mut events[0]).notes.push(note));
        }
        let next = self.line.iter().copied().skip_while(|&other| other != id).nth(1);
        // The other lines that share this play must keep their own ruling on it.
        if next != self.tree[id].next {
            events.splice(1..1, new);
            return self.rewrite(turn, events);
        }
        self.correct_from(id, |game| {
            next.filter(|_| had_ruling).into_iter().for_each(|old| game.tree.remove(old));
            *game.tree.event_mut(id) = events.swap_remove(0);
            let ruling =
                new.zip(racks).map(|(event, racks)| game.put_ruling(id, event, racks, false));
            ruling.transpose().map(drop)
        })
    }

    /// Makes these events the line in view from a turn on. The line as it was stays as a variation.
    fn rewrite(&mut self, turn: usize, events: Vec<Event>) -> Result<(), Error> {
        self.change(|game| {
            let (old, shown) = (game.node_of(turn)?, game.turn());
            let shown = (shown <= game.turns()).then_some(shown);
            let (fork, racks) = (game.tree.parent(old), game.racks_after(game.tip()));
            let (mut last, mut number) = (fork, turn - 1);
            for event in events {
                number += usize::from(event.is_move());
                let node = game.node_again(last, event.clone(), racks.clone());
                game.remarks
                    .extend(node.event.iter().flat_map(|new| remarks_on(number, &event, new)));
                if last != fork {
                    last = game.tree.insert(last, node);
                    continue;
                }
                last = game.tree.branch(fork, node);
                if game.tree[fork].next == Some(old) {
                    game.tree.promote(last);
                }
            }
            game.remarks.push("the game as it was is kept as a variation".into());
            let lasting = game.tree.backward(last).find(|&id| game.tree[id].is_move());
            game.settle(last)?;
            game.show(game.tree.end_of_line(lasting.unwrap_or(fork)), shown);
            Ok(())
        })
    }
}
