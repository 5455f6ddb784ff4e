//! The line and the turn of a game that are in view, and what is known there.

use super::event::Event;
use super::game::Game;
use super::tree::{GivenRacks, NodeId};
use crate::common::{Move, Racks, Seat};
use crate::error::Error;
use crate::games::{EventKind, Position};

impl Game {
    /// Every event of the line in view, the later ones too.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.line[1..].iter().map(|&id| self.tree.event(id))
    }

    /// The same, each with the turn that it is or that it follows.
    pub(crate) fn numbered_events(&self) -> impl Iterator<Item = (usize, &Event)> {
        self.events().scan(0, |turn, event| {
            *turn += usize::from(event.is_move());
            Some((*turn, event))
        })
    }

    /// The moves of that line.
    pub(crate) fn moves(&self) -> impl Iterator<Item = &Move> {
        self.events().filter_map(Event::action)
    }

    /// The events of a turn of that line: its move, and then any challenge, count or penalty.
    pub fn events_of(&self, turn: usize) -> impl Iterator<Item = &Event> {
        let start = self.place_of(turn).unwrap_or(self.line.len());
        let events = self.line[start..].iter().map(|&id| self.tree.event(id)).enumerate();
        events.take_while(|(place, event)| *place == 0 || !event.is_move()).map(|(_, event)| event)
    }

    /// Whether the move of a turn was challenged off.
    pub fn is_withdrawn(&self, turn: usize) -> bool {
        self.events_of(turn).any(|event| event.kind == EventKind::Withdrawn)
    }

    /// How many moves the line in view has.
    pub fn turns(&self) -> usize {
        self.move_places().count()
    }

    /// The turn in view, which is about to be taken. At the end it is one more than [`Game::turns`].
    pub fn turn(&self) -> usize {
        1 + self.move_places().take_while(|&place| place <= self.at).count()
    }

    /// Shows the position before a turn of the line in view. One past its last turn is its end.
    pub fn go_to(&mut self, turn: usize) -> Result<(), Error> {
        if !(1..=self.turns() + 1).contains(&turn) {
            return Err(self.no_turn(turn));
        }
        if turn != self.turn() {
            self.show(self.tip(), Some(turn));
        }
        Ok(())
    }

    /// Shows the end of the line in view.
    pub fn go_to_end(&mut self) {
        if self.here() != self.tip() {
            self.show(self.tip(), None);
        }
    }

    /// The position before each move of the line in view, as its mover saw it, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let before = self.move_places().map(|place| self.before_move(self.line[place]));
        before.chain(std::iter::once_with(|| self.at_end(self.tip())))
    }

    /// The places in the line in view that hold moves.
    pub(super) fn move_places(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..self.line.len()).filter(|&place| self.tree[self.line[place]].is_move())
    }

    pub(super) fn place_of(&self, turn: usize) -> Option<usize> {
        self.move_places().nth(turn.checked_sub(1)?)
    }

    /// The node of a turn's move.
    pub(super) fn node_of(&self, turn: usize) -> Result<NodeId, Error> {
        self.place_of(turn).map(|place| self.line[place]).ok_or_else(|| self.no_turn(turn))
    }

    fn no_turn(&self, turn: usize) -> Error {
        refusal!(BadPosition, "there is no turn {turn}: the game has {}", self.turns())
    }

    /// The last node that is made in view.
    pub(super) fn here(&self) -> NodeId {
        self.line[self.at]
    }

    pub(super) fn tip(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    /// Whether what is added in view goes on with a line, and starts no variation.
    pub(super) fn is_at_end(&self) -> bool {
        self.here() == self.tip() && self.tree[self.here()].next.is_none()
    }

    pub(super) fn before_move(&self, id: NodeId) -> Position {
        let (event, before) = (self.tree.event(id), &self.tree[self.tree.parent(id)].known);
        before.before_move(event.seat, &event.racks).expect("the move was made from this position")
    }

    /// The position after a node, if its line were to end there.
    pub(super) fn at_end(&self, id: NodeId) -> Position {
        let known = &self.tree[id].known;
        let mover = known.position.mover();
        let racks = known.racks(mover, self.racks_after(id)[mover.index()].as_ref());
        let unknown = || known.at_end(&Racks::default());
        known.at_end(&racks).or_else(|_| unknown()).expect("any position allows unknown racks")
    }

    /// The given racks after a node. Each is that of the player's next move, if they make one.
    pub(super) fn racks_after(&self, id: NodeId) -> GivenRacks {
        let later = || self.line.iter().copied().skip_while(|&other| other != id).skip(1);
        let tip = if later().next().is_some() { self.tip() } else { id };
        let later = || later().chain(self.tree.onward(tip).skip(1));
        let last = &self.tree[self.tree.end_of_line(tip)].racks;
        let of_seat = |seat: Seat| {
            let mut events = later().map(|id| self.tree.event(id));
            let next = events.find(|event| event.seat == seat && event.is_move());
            next.map_or_else(|| last[seat.index()].clone(), |event| event.given.clone())
        };
        self.start().seats().map(of_seat).collect()
    }

    /// Shows the line that ends at `tip`, before a turn or else at its end.
    pub(super) fn show(&mut self, tip: NodeId, turn: Option<usize>) {
        // A line never stops between a move and what belongs to it, such as a challenge.
        let rest = self.tree.onward(tip).skip(1).take_while(|&id| !self.tree[id].is_move());
        self.line = self.tree.backward(rest.last().unwrap_or(tip)).collect();
        self.line.reverse();
        let next = turn.and_then(|turn| self.place_of(turn));
        self.at = next.unwrap_or(self.line.len()) - 1;
        self.tried_racks = None;
        self.position = match next {
            Some(place) => self.before_move(self.line[place]),
            None => self.at_end(self.tip()),
        };
    }
}
