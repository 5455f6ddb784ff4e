//! The moves that follow a position in the protocol, each of which may hold a rack and a challenge.

use super::position::Position;
use super::referee::{EventKind, Strictness};
use crate::common::{IllegalMove, Move, Racks, Tiles};
use crate::error::Error;

/// One thing that a listed move says.
#[derive(Clone)]
pub enum Step {
    /// The mover holds these tiles.
    Rack(Tiles),
    Event(EventKind),
}

impl Position {
    /// Makes a listed move, whatever its words. Returns what it said, and any fault in those words.
    pub(crate) fn play_listed(&mut self, text: &str) -> Result<(Vec<Step>, Option<String>), Error> {
        let (mut next, mut steps) = (self.clone(), Vec::new());
        let (mover, seats) = (self.mover(), self.seats().count());
        let mut events = Vec::new();
        let mut cost_a_turn = false;
        match self.crossword().map(|crossword| crossword.read_listed(text)).transpose()? {
            None => events.push(EventKind::Move(self.state().read_move(text)?)),
            Some(listed) => {
                if let Some(rack) = listed.rack {
                    next.hold(&rack)?;
                    steps.push(Step::Rack(rack));
                }
                events.extend(listed.action.map(EventKind::Move));
                events.extend(listed.is_withdrawn.then_some(EventKind::Withdrawn));
                events
                    .extend((listed.bonus > 0).then_some(EventKind::ChallengeBonus(listed.bonus)));
                cost_a_turn = listed.cost_a_turn;
            }
        }
        let remark = match &events[..] {
            [] => return Ok((steps, None)).inspect(|_| *self = next),
            [_, EventKind::Withdrawn] => None,
            [EventKind::Move(action), ..] => next.remark_on_words(action, text)?,
            _ => None,
        };
        for kind in events {
            next = next.after(mover, &kind, None, Strictness::ByTheRules)?.position;
            steps.push(Step::Event(kind));
        }
        if cost_a_turn && !next.is_over() {
            let (challenger, lost) = (mover.next(seats), EventKind::LostTurn);
            next = next.after(challenger, &lost, None, Strictness::ByTheRules)?.position;
            steps.push(Step::Event(lost));
        }
        *self = next.settled()?;
        Ok((steps, remark))
    }

    /// Replaces the mover's rack, and keeps what is known of the opponent's.
    fn hold(&mut self, rack: &Tiles) -> Result<(), Error> {
        self.set_racks(&Racks { mine: rack.clone(), ..self.racks() })
    }

    fn remark_on_words(&self, action: &Move, text: &str) -> Result<Option<String>, IllegalMove> {
        let words = self.judge(action)?.unknown_words;
        let list = self.lexicon().name();
        Ok(match self.crossword() {
            _ if words.is_empty() => None,
            Some(_) => Some(format!("{text} makes {}, not in {list}", words.join(" and "))),
            None => Some(format!("{} is not in {list}", words.concat())),
        })
    }

    /// Reads a move that is asked about, and returns it with the position that it is made in,
    /// which has any rack that the text gives.
    pub(crate) fn read_asked(&self, text: &str) -> Result<(Move, Self), Error> {
        let mut position = self.clone();
        let Some(crossword) = self.crossword() else {
            return Ok((self.state().read_move(text)?, position));
        };
        let listed = crossword.read_listed(text)?;
        listed.rack.iter().try_for_each(|rack| position.hold(rack))?;
        match listed.action {
            Some(action) if !listed.is_withdrawn => Ok((action, position)),
            Some(_) => Err(refusal!(BadMove, "a play that was challenged off is no move")),
            None => Err(refusal!(BadMove, "a rack is no move")),
        }
    }
}
