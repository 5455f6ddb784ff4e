//! Correcting a game: its names, notes, racks, scores and moves. No edit loses a move.

use super::event::{Event, Player};
use super::game::{Game, refusal};
use super::replay::Knowledge;
use super::tree::{NodeId, Tree};
use crate::common::{Move, Racks, Seat};
use crate::error::{Error, ErrorKind, Place};
use crate::games::{EventKind, LeftoverCount, ToMove, ToTiles};

impl Game {
    /// Does an edit, works out what follows from it, and keeps the same turn in view.
    fn edit(&mut self, edit: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        self.change(|game| {
            let (turn, supposed) = (game.turn(), game.supposed.clone());
            // The events that end a line may go, but not its last move.
            let is_whole = game.tree[game.tip()].next.is_none();
            edit(game)?;
            let anchor = game.last_lasting();
            game.replay_from(Tree::ROOT)?;
            game.settle_all()?;
            game.show(if is_whole { game.tree.end_of_line(anchor) } else { anchor }, Some(turn));
            supposed.map_or(Ok(()), |racks| game.suppose(racks))
        })
    }

    /// The last node of the line in view that no count of tiles can take away.
    fn last_lasting(&self) -> NodeId {
        let lasts = |&id: &NodeId| {
            self.tree.contains(id) && !self.tree[id].event.as_ref().is_some_and(Event::is_leftover)
        };
        self.line.iter().copied().rfind(lasts).unwrap_or(Tree::ROOT)
    }

    fn check_seat(&self, seat: Seat) -> Result<(), Error> {
        let problem = || format!("there is no player {seat}: the game has {}", self.players.len());
        if seat.index() < self.players.len() {
            Ok(())
        } else {
            Err(ErrorKind::BadPosition.because(problem()))
        }
    }

    fn check_not_dealt(&self) -> Result<(), Error> {
        let refusal = || ErrorKind::BadPosition.because("in this game the tiles are dealt");
        if self.dealer.is_some() { Err(refusal()) } else { Ok(()) }
    }

    /// Names a player. The first word of the name is the nickname.
    pub fn set_name(&mut self, seat: Seat, name: &str) -> Result<(), Error> {
        self.check_seat(seat)?;
        let Some(first) = name.split_whitespace().next() else {
            return Err(ErrorKind::BadPosition.because("a name needs at least one letter"));
        };
        let others = self.players.iter().enumerate().filter(|(index, _)| *index != seat.index());
        let is_taken = others
            .into_iter()
            .any(|(_, other)| other.nickname.to_lowercase() == first.to_lowercase());
        let nickname = if is_taken { format!("{first}{seat}") } else { first.into() };
        self.players[seat.index()] = Player { nickname, name: name.trim().into() };
        Ok(())
    }

    /// The node of the last move in view.
    fn last_move(&self) -> Option<NodeId> {
        self.place_of(self.turn() - 1).map(|place| self.line[place])
    }

    /// Adds a note to the last move in view, or before any move to the game itself.
    pub fn add_note(&mut self, text: &str) {
        match self.last_move() {
            Some(id) => self.tree.event_mut(id).notes.push(text),
            None => self.labels.push(&format!("#note {text}")),
        }
    }

    /// Keeps only some of the notes that [`Game::add_note`] would add to.
    pub fn retain_notes(&mut self, mut is_kept: impl FnMut(&str) -> bool) {
        match self.last_move() {
            Some(id) => self.tree.event_mut(id).notes.retain(is_kept),
            None => {
                self.labels.retain(|label| label.strip_prefix("#note ").is_none_or(&mut is_kept))
            }
        }
    }

    /// On the move of each given turn, takes off the notes that `is_old` picks, and adds any new one.
    pub(crate) fn replace_notes(
        &mut self,
        is_old: impl Fn(&str) -> bool,
        new: impl Iterator<Item = (usize, Option<String>)>,
    ) {
        let moves: Vec<NodeId> = self.move_places().map(|place| self.line[place]).collect();
        for (turn, note) in new {
            let notes = &mut self.tree.event_mut(moves[turn - 1]).notes;
            notes.retain(|note| !is_old(note));
            note.iter().for_each(|note| notes.push(note));
        }
    }

    /// Gives the rack of the player on turn in view. If the move on record there does not fit it,
    /// that move keeps its own rack, and this one starts a variation.
    pub fn set_rack(&mut self, rack: &(impl ToTiles + ?Sized)) -> Result<(), Error> {
        self.set_racks(rack.to_tiles(&self.position)?.into())
    }

    pub(crate) fn set_racks(&mut self, racks: Racks) -> Result<(), Error> {
        self.check_not_dealt()?;
        let has_move = self.tree[self.here()].next.is_some();
        match self.set_racks_of(self.turn(), racks.clone()) {
            Err(_) if has_move => self.suppose(racks),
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
                match game.tree[parent].after.after(&mut event) {
                    Ok(_) if is_alike => game.restate(other, &racks),
                    Err(error) if other == id => return Err(misfit(error, turn, known)),
                    _ => {}
                }
            }
            Ok(())
        })
    }

    /// Gives a move a rack, which is also its player's again if the move is challenged off.
    fn restate(&mut self, id: NodeId, racks: &Racks) {
        let is_withdrawal = |&next: &NodeId| self.tree.event(next).kind == EventKind::Withdrawn;
        for id in [id]
            .into_iter()
            .chain(self.tree[id].children().filter(is_withdrawal))
            .collect::<Vec<_>>()
        {
            self.tree.event_mut(id).stated = Some(racks.clone());
        }
    }

    fn set_last_racks(&mut self, racks: Racks) -> Result<(), Error> {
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
            let mover = game.tree[tip].after.at_end(&racks)?.mover();
            game.tree[tip].racks[mover.index()] = Some(racks);
            Ok(())
        })
    }

    /// Enters the score that the sheet has for a turn, which then stands beside the computed one.
    /// With `None`, all the figures of that turn are the computed ones again.
    pub fn set_score(&mut self, turn: usize, score: Option<i32>) -> Result<(), Error> {
        let (id, count) = (self.node_of(turn)?, self.events_of(turn).count());
        self.edit(|game| {
            let ids: Vec<_> =
                game.line.iter().copied().skip_while(|&other| other != id).take(count).collect();
            for other in ids.into_iter().filter(|_| score.is_none()) {
                let event = game.tree.event_mut(other);
                (event.recorded, event.slip) = (None, 0);
            }
            game.tree.event_mut(id).recorded = score;
            Ok(())
        })
    }

    /// Enters the running total that the sheet has for a player in view, after a slip in adding up.
    pub fn set_total(&mut self, seat: Seat, total: i32) -> Result<(), Error> {
        self.check_seat(seat)?;
        let is_own = |&&id: &&NodeId| {
            let event = self.tree.event(id);
            event.seat == seat && event.kind != EventKind::Resigned
        };
        let id = self.line[1..=self.at].iter().rfind(is_own);
        let id = *id.ok_or_else(|| refusal(format!("player {seat} has no total yet")))?;
        self.edit(|game| {
            let event = game.tree.event_mut(id);
            event.slip = event.slip.saturating_add(total.saturating_sub(event.total));
            Ok(())
        })
    }

    /// Takes points from a player for overtime, in place of any such penalty at this point of the
    /// game. With 0 there is none.
    pub fn set_time_penalty(&mut self, seat: Seat, points: u16) -> Result<(), Error> {
        self.check_seat(seat)?;
        let kind = EventKind::TimePenalty(-i32::from(points));
        let recent =
            self.line[1..=self.at].iter().rev().take_while(|&&id| !self.tree[id].is_move());
        let old = recent.copied().find(|&id| {
            let event = self.tree.event(id);
            event.seat == seat && matches!(event.kind, EventKind::TimePenalty(_))
        });
        self.edit(|game| {
            match old {
                Some(id) if points == 0 => game.remove_count(id),
                Some(id) => game.tree.event_mut(id).kind = kind,
                None if points == 0 => {}
                None => game.insert_in_view(Event::new(seat, kind, None))?,
            }
            Ok(())
        })
    }

    /// Adds an event in view, which all the lines through there share. A resignation stays last.
    fn insert_in_view(&mut self, event: Event) -> Result<(), Error> {
        let here = self.here();
        let has_resigned =
            self.tree[here].event.as_ref().is_some_and(|last| last.kind == EventKind::Resigned);
        let parent = if has_resigned { self.tree.parent(here) } else { here };
        let node = self.node_after(parent, event, self.tree[here].racks.clone())?;
        let id = self.tree.insert(parent, node);
        self.tree.move_variations(parent, id);
        Ok(())
    }

    /// Chooses how the tiles that are left at the end count.
    pub fn set_leftover_count(&mut self, count: LeftoverCount) -> Result<(), Error> {
        self.edit(|game| {
            let mut start = game.start().clone();
            start.leftover_count = count;
            game.tree[Tree::ROOT].after = Knowledge::new(start).into();
            Ok(())
        })
    }

    /// Puts another move in the place of a turn's, and keeps all the later ones.
    ///
    /// If one of those no longer fits the board, a pass with a note stands in for it, and the line
    /// as it was stays in the game as a variation. A rack that does not fit is forgotten.
    pub fn correct(&mut self, turn: usize, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        self.check_not_dealt()?;
        let id = self.node_of(turn)?;
        let read_in = |position: crate::games::Position| {
            Ok::<_, Error>(position.judge(&action.to_move(&position)?)?.action)
        };
        let mut event = self.tree.event(id).clone();
        let mut remarks = Vec::new();
        event.kind = EventKind::Move(read_in(self.before_move(id)).or_else(|error| {
            let rackless =
                self.tree[self.tree.parent(id)].after.before_move(event.seat, &Racks::default())?;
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
        let before = self.tree[parent].after.clone();
        let fit = |mut event: Event| before.after(&mut event).map(|_| event);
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

    /// Makes the line in view the main line. The old one becomes a variation.
    pub fn promote_variation(&mut self) -> Result<(), Error> {
        self.edit(|game| {
            let (tip, racks) = (game.tip(), game.racks_after(game.tip()));
            game.line.clone().into_iter().skip(1).for_each(|id| game.tree.promote(id));
            game.tree.cut(tip);
            game.tree[tip].racks = racks;
            Ok(())
        })?;
        // Racks that were only being tried are now those at the end of the game.
        self.supposed.take().map_or(Ok(()), |racks| self.set_last_racks(racks))
    }

    /// Deletes the variation in view, from where it last branches, and shows the line that it left.
    pub fn delete_variation(&mut self) -> Result<(), Error> {
        let is_first = |&&id: &&NodeId| self.tree[self.tree.parent(id)].next != Some(id);
        let first = *self.line[1..]
            .iter()
            .rfind(is_first)
            .ok_or_else(|| refusal("no variation is in view"))?;
        let fork = self.tree.parent(first);
        let turn = 1 + self.tree.backward(fork).filter(|&id| self.tree[id].is_move()).count();
        self.tree.prune(first);
        self.show(self.tree.end_of_line(fork), Some(turn));
        Ok(())
    }
}

/// The refusal of a rack that a turn's move does not fit.
fn misfit(error: Error, turn: usize, event: &Event) -> Error {
    let action = event.action().map(Move::to_string).unwrap_or_default();
    error.of_kind(ErrorKind::BadPosition).at(Place::ListedMove(turn, action))
}
