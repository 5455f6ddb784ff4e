//! Challenges, and what they cost.

use super::event::Event;
use super::game::{Game, refusal};
use super::tree::{NodeId, StatedRacks};
use crate::common::{Family, Move};
use crate::error::Error;
use crate::games::{ChallengeRule, EventKind};

impl Game {
    /// Whether the last move in view can be challenged.
    pub fn may_challenge(&self) -> bool {
        self.open_play().is_some() && !self.refuses_phonies()
    }

    /// Challenges the last play in view, and returns whether it was good. A game that the engine
    /// deals keeps to its own rule.
    pub fn challenge(&mut self, rule: ChallengeRule) -> Result<bool, Error> {
        let rule = self.dealer.map_or(rule, |dealer| dealer.challenge_rule);
        let play = self.challenged_play()?;
        let (event, challenger) = (self.tree.event(play), self.position.mover());
        let (player, before) = (event.seat, self.before_move(play));
        let fault = event.action().and_then(|action| before.check(action).err());
        self.change(|game| {
            match (&fault, rule) {
                (Some(_), _) => game.add_withdrawal()?,
                (None, ChallengeRule::FivePoint) => game.add_bonus(5)?,
                (None, ChallengeRule::TenPoint) => game.add_bonus(10)?,
                (None, ChallengeRule::Double) if !game.position.is_over() => {
                    game.enter(&Move::Pass)?
                }
                (None, _) => {}
            }
            if rule == ChallengeRule::Triple {
                game.add_resignation(if fault.is_some() { player } else { challenger })?;
            }
            game.remarks.push(match &fault {
                Some(fault) => format!("the play is challenged off: {fault}"),
                None => "the play is good".into(),
            });
            Ok(fault.is_none())
        })
    }

    /// Enters that the last play in view was challenged off, whatever our word list says. That
    /// replaces any other ruling on it, and keeps the later moves as [`Game::correct`] does.
    pub fn withdraw(&mut self) -> Result<(), Error> {
        if self.is_ruling_new() {
            self.add_withdrawal()
        } else {
            self.set_ruling(Some(EventKind::Withdrawn))
        }
    }

    /// The same for a play that stood, and earned these points. With 0 it has no ruling.
    pub fn award_bonus(&mut self, points: u16) -> Result<(), Error> {
        match points {
            0 => self.check_not_dealt().and_then(|()| self.set_ruling(None)),
            _ if self.is_ruling_new() => self.add_bonus(points),
            _ => self.set_ruling(Some(EventKind::ChallengeBonus(points.into()))),
        }
    }

    /// Whether a ruling is made now, in a game that goes on from here, and is no correction of a sheet.
    fn is_ruling_new(&self) -> bool {
        self.dealer.is_some() || self.is_at_end() && self.open_play().is_some()
    }

    fn add_withdrawal(&mut self) -> Result<(), Error> {
        let play = self.challenged_play()?;
        let Event { seat, stated, .. } = self.tree.event(play).clone();
        let mut racks = self.racks_after(self.here());
        racks[seat.index()] = stated.clone().filter(|racks| !racks.mine.is_empty());
        self.add_ruling(play, Event::new(seat, EventKind::Withdrawn, stated), racks)
    }

    fn add_bonus(&mut self, points: u16) -> Result<(), Error> {
        let play = self.challenged_play()?;
        let (seat, racks) = (self.tree.event(play).seat, self.racks_after(self.here()));
        let stated = racks[seat.index()].clone().map(|racks| racks.mine.into());
        self.add_ruling(
            play,
            Event::new(seat, EventKind::ChallengeBonus(points.into()), stated),
            racks,
        )
    }

    /// The place in the line of the last move in view, if it is a play that has not been ruled on.
    fn open_play(&self) -> Option<usize> {
        let place = self.move_places().take_while(|&place| place <= self.at).last()?;
        let mut events = self.line[place..=self.at].iter().map(|&id| &self.tree.event(id).kind);
        let is_play = matches!(events.next(), Some(EventKind::Move(Move::Play { .. })));
        let is_ruled_on = events.any(|kind| {
            matches!(
                kind,
                EventKind::Withdrawn | EventKind::ChallengeBonus(_) | EventKind::Resigned
            )
        });
        (is_play && !is_ruled_on).then_some(place)
    }

    fn challenged_play(&self) -> Result<NodeId, Error> {
        if self.refuses_phonies() && self.position.family() == Family::Crossword {
            return Err(refusal("this game has no challenges, as its ChallengeRule is void"));
        }
        let place = self.open_play().ok_or_else(|| refusal("there is no play to challenge"))?;
        Ok(self.line[place])
    }

    /// Adds the outcome of a challenge after its play. If later moves follow that play, the outcome
    /// starts a variation.
    fn add_ruling(&mut self, play: NodeId, event: Event, racks: StatedRacks) -> Result<(), Error> {
        self.change(|game| {
            let node = game.node_after(play, event, racks.clone())?;
            let id = if game.is_at_end() {
                game.tree.insert(play, node)
            } else {
                game.tree.branch(play, node)
            };
            // The tiles that were counted if the play ended the game may be back on a rack.
            if game.tree.event(id).kind == EventKind::Withdrawn {
                let counts: Vec<_> =
                    game.tree.onward(id).filter(|&id| game.tree.event(id).is_leftover()).collect();
                counts.into_iter().for_each(|count| game.remove_count(count));
            }
            let tip = game.tree.end_of_line(id);
            game.tree[tip].racks = racks;
            game.replay_from(id)?;
            game.settle(tip)?;
            game.show(game.tree.end_of_line(id), None);
            Ok(())
        })
    }
}
