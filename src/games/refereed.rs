//! A game of a match, in which the referee knows every tile and each player only what they could see.

use super::position::Position;
use super::referee::{EventKind, Strictness};
use crate::common::{IllegalMove, Move, Seat, Tiles};
use crate::crossword::Bag;
use crate::random::Rng;

pub struct RefereedGame {
    /// With every rack.
    position: Position,
    bag: Option<Bag>,
    /// The position before the last move, and that move, as the player now on turn saw them.
    last_turn: Option<(Position, Move)>,
}

/// What the player on turn is told.
pub enum Briefing<'a> {
    /// Only the position: this is the first move, or no tile is hidden.
    Position(Position),
    /// The opponent's last move, from which a player may infer, and then the player's own rack.
    LastTurn { before: &'a Position, action: &'a Move, rack: Tiles },
}

impl RefereedGame {
    pub fn new(mut position: Position, rng: &mut Rng) -> Self {
        let bag = position.crossword_mut().map(|crossword| Bag::deal(crossword, rng));
        Self { position, bag, last_turn: None }
    }

    /// The position with all its racks, which no player may be shown.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn seen_by(&self, seat: Seat) -> Position {
        let mut position = self.position.clone();
        position.crossword_mut().into_iter().for_each(|crossword| crossword.hide_from(seat));
        position
    }

    pub fn briefing(&self) -> Briefing<'_> {
        let mover = self.position.mover();
        let has_hidden_tiles = self.bag.as_ref().is_some_and(|bag| !bag.is_empty());
        match self.last_turn.as_ref().filter(|_| has_hidden_tiles) {
            Some((before, action)) => {
                Briefing::LastTurn { before, action, rack: self.position.rack(mover) }
            }
            None => Briefing::Position(self.seen_by(mover)),
        }
    }

    /// Makes a legal move, and draws for it.
    pub fn play(&mut self, action: &Move) -> Result<(), IllegalMove> {
        let mover = self.position.mover();
        let seen = self.position.approve(action)?.action.as_seen();
        let kind = EventKind::Move(action.clone());
        let mut next = self.position.after(mover, &kind, None, Strictness::ByTheRules)?.position;
        if let Some((bag, crossword)) = self.bag.as_mut().zip(next.crossword_mut()) {
            bag.draw(crossword)?;
        }
        self.last_turn = Some((self.seen_by(next.mover()), seen));
        self.position = next.settled()?;
        Ok(())
    }
}
