//! Adding to a game: moves and their draws, resignations, and taking a move back.

use super::deal_settings::DealSettings;
use super::event::{Event, Player};
use super::game::Game;
use super::tree::{NodeId, Tree};
use crate::common::{Family, IllegalMove, Move, Racks, Ruling, Seat, Tiles};
use crate::error::Error;
use crate::games::{ChallengeRule, EventKind, Position, ToMove};
use crate::random;

impl Game {
    /// A new game in which the engine deals, and perhaps plays some seats.
    pub(crate) fn dealt(start: Position, dealer: DealSettings) -> Result<Self, Error> {
        let mut game = Self { dealer: Some(dealer), ..Self::new(start) };
        let (seats, computers) = (game.players.len(), game.computers());
        if let Some(seat) = computers.iter().find(|seat| seats < 2 || seat.index() >= seats) {
            bail!(BadMove, "this game has no seat {seat} for the computer");
        }
        for (seat, player) in game.position.seats().zip(&mut game.players) {
            *player = match (computers.contains(&seat), computers.len()) {
                (true, 1) => Player::named("Cazique")?,
                (true, _) => {
                    Player { nickname: format!("Cazique{seat}"), name: format!("Cazique {seat}") }
                }
                (false, count @ 1..) if count + 1 == seats => Player::you(),
                (false, _) => continue,
            };
        }
        game.draw(Tree::ROOT, &Tiles::default())?;
        game.show(Tree::ROOT, None);
        Ok(game)
    }

    /// Makes a legal move in view, and returns its score.
    pub fn play(&mut self, action: &(impl ToMove + ?Sized)) -> Result<i32, Error> {
        let action = action.to_move(&self.position)?;
        let ruling = self.position.approve(&action)?;
        let score = ruling.scoring.score;
        self.enter_ruled(&action, Ok(ruling)).map(|()| score)
    }

    /// Enters a move as a scorer does, who writes down a bad word too, and only remarks on it.
    ///
    /// A game that the engine deals refuses that word if it has no challenges, and otherwise any
    /// computer challenges it off.
    pub fn enter(&mut self, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        let action = action.to_move(&self.position)?;
        self.enter_ruled(&action, self.position.judge(&action))
    }

    fn enter_ruled(
        &mut self,
        action: &Move,
        ruling: Result<Ruling, IllegalMove>,
    ) -> Result<(), Error> {
        let on_record = self.line.get(self.at + 1).and_then(|&id| self.tree.event(id).action());
        if on_record == Some(ruling.as_ref().map_or(action, |ruling| &ruling.action)) {
            return self.go_to(self.turn() + 1);
        }
        let Ruling { action, unknown_words, .. } = ruling?;
        let fault = IllegalMove::unless_known(unknown_words, self.position.lexicon()).err();
        if let Some(fault) = fault.clone().filter(|_| self.refuses_phonies()) {
            return Err(fault.into());
        }
        if self.dealer.is_some() && matches!(action, Move::HiddenExchange(_)) {
            bail!(BadMove, "name the tiles to exchange");
        }
        self.change(|game| {
            game.add_turn(EventKind::Move(action))?;
            match (fault, game.dealer) {
                (Some(_), Some(dealer)) if !game.computers().is_empty() && game.may_challenge() => {
                    game.challenge(dealer.challenge_rule).map(drop)
                }
                // It is for the other people to spot.
                (_, Some(_)) if game.computers().is_empty() => Ok(()),
                (fault, _) => {
                    game.remarks.extend(fault.map(|fault| fault.to_string()));
                    Ok(())
                }
            }
        })
    }

    /// Whether a bad word cannot be entered at all.
    pub(crate) fn refuses_phonies(&self) -> bool {
        let is_void = |dealer: DealSettings| dealer.challenge_rule == ChallengeRule::Void;
        self.dealer
            .is_some_and(|dealer| is_void(dealer) || self.position.family() != Family::Crossword)
    }

    pub(super) fn add_turn(&mut self, kind: EventKind) -> Result<(), Error> {
        let (parent, seat, goes_on) = (self.here(), self.position.mover(), self.is_at_end());
        let is_waiting_count = |event: &Event| event.is_leftover() && event.waiting.is_some();
        let had_ended = self.events_of(self.turn() - 1).any(is_waiting_count);
        ensure!(!had_ended, BadMove, "the game had ended here; correct the moves that wait");
        let mut racks = self.racks_after(parent);
        let mut given = self.tried_racks.clone().or(racks[seat.index()].take());
        let set_aside =
            given.take_if(|racks| self.tree[parent].known.before_move(seat, racks).is_err());
        // Backwords draws for itself, by a seed that the record may not have, so its racks are given.
        let draws_itself = self.position.family() == Family::Backwords;
        let given = if draws_itself { Some(self.position.racks()) } else { given };
        let exchanged = match &kind {
            EventKind::Move(Move::Exchange(tiles)) => tiles.clone(),
            _ => Tiles::default(),
        };
        let event = Event { set_aside, ..Event::new(seat, kind, given) };
        let mut node = self.node_after(parent, event, racks)?;

        // The move may use tiles that another player was thought to hold, as in a line of analysis.
        for (other, given) in self.position.seats().zip(&mut node.racks) {
            let own = given.take().map(|racks| Racks::from(racks.mine)).filter(|_| other != seat);
            *given = own
                .filter(|own| !own.mine.is_empty() && node.known.before_move(other, own).is_ok());
        }
        if draws_itself {
            node.racks[seat.index()] = Some(node.known.position.racks());
        }

        let id = match self.same_move_after(parent, node.event.as_ref(), goes_on) {
            Some(id) => id,
            None => {
                let id = self.tree.branch(parent, node);
                self.draw(id, &exchanged)?;
                id
            }
        };
        if goes_on {
            self.tree.promote(id);
        }
        let turn = self.turn() + 1;
        self.settle(self.tree.end_of_line(id))?;
        self.show(self.tree.end_of_line(id), Some(turn));
        Ok(())
    }

    /// A node that has this move already, from when it was tried or taken back.
    fn same_move_after(
        &self,
        parent: NodeId,
        event: Option<&Event>,
        goes_on: bool,
    ) -> Option<NodeId> {
        let event = event?;
        let is_same = |&id: &NodeId| {
            let old = self.tree.event(id);
            // A move that is made again after it was taken back must not bring a challenge back too.
            let is_bare =
                || self.tree[id].next.is_none() && old.recorded.is_none() && old.slip == 0;
            (old.seat, &old.racks) == (event.seat, &event.racks)
                && old.waiting.is_none()
                && (!goes_on || is_bare())
        };
        self.tree.children_that_are(parent, &event.kind).into_iter().find(is_same)
    }

    /// Fills the racks after a node, if the engine deals the tiles of a crossword game.
    fn draw(&mut self, id: NodeId, set_aside: &Tiles) -> Result<(), Error> {
        let node = &self.tree[id];
        let (Some(dealer), Some(crossword)) = (self.dealer, node.known.position.crossword()) else {
            return Ok(());
        };
        let own = |(given, kept): (&Option<Racks>, &Tiles)| {
            given.as_ref().map_or(kept, |racks| &racks.mine).clone()
        };
        let held: Vec<Tiles> = node.racks.iter().zip(&node.known.kept).map(own).collect();
        let events = self.tree.backward(id).count() - 1;
        let rng = &mut random::stream(dealer.seed, events as u64);
        let filled = crossword.fill_racks(&held, set_aside, rng)?;
        self.tree[id].racks = filled.into_iter().map(|rack| Some(rack.into())).collect();
        Ok(())
    }

    /// The player on turn gives up or, while that is a computer, the next person. It ends the game
    /// for all, and the best of the other scores wins.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.resign_for(self.next_person())
    }

    /// A player gives up, whoever is on turn.
    pub(crate) fn resign_for(&mut self, seat: Seat) -> Result<(), Error> {
        self.check_seat(seat)?;
        if self.position.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        self.change(|game| game.add_resignation(seat))
    }

    pub(super) fn add_resignation(&mut self, seat: Seat) -> Result<(), Error> {
        let (parent, event) = (self.here(), Event::new(seat, EventKind::Resigned, None));
        let node = self.node_after(parent, event, self.racks_after(parent))?;
        let id = self.tree.attach(parent, node, !self.is_at_end());
        self.show(id, None);
        Ok(())
    }

    /// Takes back a resignation or the last move in view; against computers, the last that a
    /// person made. A move that is taken back stays in the game as a variation.
    pub fn undo(&mut self) -> Result<(), Error> {
        let here = self.here();
        if self.tree[here].is_resignation() {
            let parent = self.tree.parent(here);
            self.tree.remove(here);
            self.show(parent, None);
            return Ok(());
        }
        let made: Vec<usize> = self.move_places().take_while(|&place| place <= self.at).collect();
        let has_people = self.computers().len() < self.players.len();
        let is_own = |&place: &usize| {
            !(has_people && self.is_computer(self.tree.event(self.line[place]).seat))
        };
        let first = made
            .iter()
            .rposition(is_own)
            .ok_or_else(|| refusal!(BadMove, "there is no move to take back"))?;
        self.change(|game| {
            let tip = game.line[made[first] - 1];
            if game.is_at_end() {
                let mut undone =
                    game.line[made[first]..].iter().map(|&id| &game.tree.event(id).kind);
                if undone.any(|kind| matches!(kind, EventKind::TimePenalty(_))) {
                    game.remarks.push("the time penalty after that move is taken back too".into());
                }
                // Each move is cut off by itself, so that making one again does not bring back the next.
                let parents =
                    made[first..].iter().map(|&place| (game.line[place - 1], game.line[place]));
                let cuts: Vec<_> =
                    parents.map(|(parent, id)| (parent, id, game.racks_after(parent))).collect();
                for (parent, id, racks) in cuts {
                    if game.tree[parent].next.is_none_or(|next| next == id) {
                        game.tree.cut(parent);
                        game.tree[parent].racks = racks;
                        game.settle(parent)?;
                    }
                }
            }
            game.show(tip, None);
            Ok(())
        })
    }
}
