//! Correcting a game: its names, notes, scores and penalties. No edit loses a move.

use itertools::Itertools;

use super::event::{Event, Player};
use super::game::{Game, Misfit};
use super::replay::Knowledge;
use super::tree::{NodeId, Tree};
use crate::common::Seat;
use crate::error::Error;
use crate::games::{EventKind, LeftoverCount};

impl Game {
    /// Does an edit, works out what follows from it, and keeps the same turn in view. It is refused
    /// if an event can no longer stand.
    pub(super) fn edit(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.edit_lines(Misfit::Refuses, |game| edit(game).map(|()| vec![Tree::ROOT]))
    }

    /// The same for an edit that returns the nodes which it changed, so that only their lines are replayed.
    pub(super) fn edit_lines(
        &mut self,
        misfit: Misfit,
        edit: impl FnOnce(&mut Self) -> Result<Vec<NodeId>, Error>,
    ) -> Result<(), Error> {
        self.change(|game| {
            let (turn, tried_racks) = (game.turn(), game.tried_racks.clone());
            let is_whole = game.tree[game.tip()].next.is_none();
            let changed = edit(game)?;
            let anchor = game.last_lasting();
            for id in changed {
                game.replay_from(id, misfit)?;
                game.settle_below(id)?;
            }
            game.show(if is_whole { game.tree.end_of_line(anchor) } else { anchor }, Some(turn));
            // Racks that were only being tried are no reason to refuse a correction.
            let _ = tried_racks.map(|racks| game.try_racks(racks));
            Ok(())
        })
    }

    /// The last node of the line in view that is sure to outlast settling, which may remove the
    /// events that count leftover tiles.
    fn last_lasting(&self) -> NodeId {
        let lasts = |&id: &NodeId| {
            self.tree.contains(id) && !self.tree[id].event.as_ref().is_some_and(Event::is_leftover)
        };
        self.line.iter().copied().rfind(lasts).unwrap_or(Tree::ROOT)
    }

    pub(super) fn check_seat(&self, seat: Seat) -> Result<(), Error> {
        let seats = self.players.len();
        ensure!(
            seat.index() < seats,
            BadPosition,
            "there is no player {seat}: the game has {seats}"
        );
        Ok(())
    }

    pub(super) fn check_not_dealt(&self) -> Result<(), Error> {
        ensure!(self.dealer.is_none(), BadPosition, "in this game the tiles are dealt");
        Ok(())
    }

    /// The game's title, if a GCG gave it one.
    pub(crate) fn title(&self) -> Option<&str> {
        self.labels.iter().find_map(|label| label.strip_prefix("#title "))
    }

    /// Names a player. The first word of the name is the nickname.
    pub fn set_name(&mut self, seat: Seat, name: &str) -> Result<(), Error> {
        self.check_seat(seat)?;
        let Player { nickname: first, name } = Player::named(name)?;
        self.reserve(&name.repeat(2))?;
        let has_it = |other: &Player| other.nickname.to_lowercase() == first.to_lowercase();
        let is_taken = self.players.iter().positions(has_it).any(|other| other != seat.index());
        let nickname = if is_taken { format!("{first}{seat}") } else { first };
        self.players[seat.index()] = Player { nickname, name };
        Ok(())
    }

    /// The node of the last move in view.
    fn last_move(&self) -> Option<NodeId> {
        self.place_of(self.turn() - 1).map(|place| self.line[place])
    }

    /// Adds a note to the last move in view, or before any move to the game itself. It is refused if
    /// the game's file would pass its limit.
    pub fn add_note(&mut self, text: &str) -> Result<(), Error> {
        self.reserve(text)?;
        match self.last_move() {
            Some(id) => self.tree.event_mut(id).notes.push(text),
            None => self.labels.push(&format!("#note {text}")),
        }
        Ok(())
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
            event.seat == seat && event.kind != EventKind::Resigned && event.waiting.is_none()
        };
        let id = self.line[1..=self.at].iter().rfind(is_own);
        let id = *id.ok_or_else(|| refusal!(BadMove, "player {seat} has no total yet"))?;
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
        let parent = if self.tree[here].is_resignation() { self.tree.parent(here) } else { here };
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
            game.tree[Tree::ROOT].known = Knowledge::new(start).into();
            Ok(())
        })
    }
}
