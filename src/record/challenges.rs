//! Challenges, and what they cost.

use super::event::Event;
use super::game::{Game, Misfit};
use super::tree::{GivenRacks, NodeId};
use crate::common::{Family, Move};
use crate::error::Error;
use crate::games::{ChallengeRule, EventKind, Position};

impl Game {
    /// Whether the last move in view can be challenged.
    pub fn may_challenge(&self) -> bool {
        self.open_play().is_some() && !self.refuses_phonies()
    }

    /// Challenges the last play in view, and returns whether it was good. A game that the engine
    /// deals keeps to its own rule.
    pub fn challenge(&mut self, rule: ChallengeRule) -> Result<bool, Error> {
        let play = self.challenged_play()?;
        let (event, before) = (self.tree.event(play), self.before_move(play));
        let fault = event.action().and_then(|action| before.check(action).err());
        self.change(|game| {
            game.add_outcome(game.challenge_rule(rule), fault.is_none())?;
            game.remarks.push(match &fault {
                Some(fault) => format!("the play is challenged off: {fault}"),
                None => "the play is good".into(),
            });
            Ok(fault.is_none())
        })
    }

    /// The game's own rule if the engine deals it, or else this one.
    pub(crate) fn challenge_rule(&self, usual: ChallengeRule) -> ChallengeRule {
        self.dealer.map_or(usual, |dealer| dealer.challenge_rule)
    }

    /// The words of the last play in view, in capitals, if it can be challenged.
    pub(crate) fn words_open_to_challenge(&self) -> Result<Vec<String>, Error> {
        let play = self.challenged_play()?;
        let action = self.tree.event(play).action().unwrap_or(&Move::Pass);
        let words = self.before_move(play).judge(action)?.scoring.words;
        Ok(words.iter().map(|word| word.word.to_uppercase()).collect())
    }

    /// The position that a challenge would lead to, were the play good or not.
    pub(crate) fn after_challenge(
        &self,
        rule: ChallengeRule,
        is_good: bool,
    ) -> Result<Position, Error> {
        let mut game = self.clone();
        game.change(|game| game.add_outcome(rule, is_good)).map(|()| game.position)
    }

    fn add_outcome(&mut self, rule: ChallengeRule, is_good: bool) -> Result<(), Error> {
        let (player, challenger) =
            (self.tree.event(self.challenged_play()?).seat, self.position.mover());
        match rule {
            _ if !is_good => self.add_ruling(EventKind::Withdrawn)?,
            ChallengeRule::FivePoint => self.add_ruling(EventKind::ChallengeBonus(5))?,
            ChallengeRule::TenPoint => self.add_ruling(EventKind::ChallengeBonus(10))?,
            ChallengeRule::Double if !self.position.is_over() => {
                self.add_turn(EventKind::LostTurn)?
            }
            _ => {}
        }
        if rule == ChallengeRule::Triple {
            self.add_resignation(if is_good { challenger } else { player })?;
        }
        Ok(())
    }

    /// Enters that the last play in view was challenged off, whatever our word list says. That
    /// replaces any other ruling on it, and keeps the later moves as [`Game::correct`] does.
    pub fn withdraw(&mut self) -> Result<(), Error> {
        self.enter_ruling(Some(EventKind::Withdrawn))
    }

    /// The same for a play that stood, and earned these points. With 0 it has no ruling.
    pub fn award_bonus(&mut self, points: u16) -> Result<(), Error> {
        self.enter_ruling((points > 0).then(|| EventKind::ChallengeBonus(points.into())))
    }

    /// Enters that the player on turn challenged the last play in view, and lost their turn for it,
    /// whatever our word list says.
    pub fn lose_turn(&mut self) -> Result<(), Error> {
        self.challenged_play()?;
        self.position.judge(&Move::Pass)?;
        self.change(|game| game.add_turn(EventKind::LostTurn))
    }

    /// A dealt game takes a ruling as it is made. Any other is a sheet, which is corrected.
    fn enter_ruling(&mut self, ruling: Option<EventKind>) -> Result<(), Error> {
        match ruling {
            Some(kind) if self.dealer.is_some() => self.change(|game| game.add_ruling(kind)),
            _ => self.check_not_dealt().and_then(|()| self.set_ruling(ruling)),
        }
    }

    /// The place in the line of the last move in view, if it is a play that has not been ruled on.
    fn open_play(&self) -> Option<usize> {
        let place = self.move_places().take_while(|&place| place <= self.at).last()?;
        let mut events = self.line[place..=self.at].iter().map(|&id| self.tree.event(id));
        let is_play = events.next().is_some_and(|play| play.is_play() && play.waiting.is_none());
        let is_ruled_on =
            events.any(|event| event.is_ruling() || event.kind == EventKind::Resigned);
        (is_play && !is_ruled_on).then_some(place)
    }

    fn challenged_play(&self) -> Result<NodeId, Error> {
        if self.refuses_phonies() && self.position.family() == Family::Crossword {
            bail!(BadMove, "this game has no challenges, as its ChallengeRule is void");
        }
        let place =
            self.open_play().ok_or_else(|| refusal!(BadMove, "there is no play to challenge"))?;
        Ok(self.line[place])
    }

    /// Adds the outcome of a challenge that is made in view. If later moves follow its play, the
    /// outcome starts a variation.
    fn add_ruling(&mut self, kind: EventKind) -> Result<(), Error> {
        let play = self.challenged_play()?;
        let (event, racks) = self.ruling_on(play, kind);
        let id = self.put_ruling(play, event, racks, !self.is_at_end())?;
        self.replay_from(id, Misfit::Refuses)?;
        self.settle(self.tree.end_of_line(id))?;
        self.show(self.tree.end_of_line(id), None);
        Ok(())
    }

    /// A ruling on the last play in view as an event, and the racks after it.
    pub(super) fn ruling_on(&self, play: NodeId, kind: EventKind) -> (Event, GivenRacks) {
        let Event { seat, given, .. } = self.tree.event(play).clone();
        let mut racks = self.racks_after(self.here());
        let own = &mut racks[seat.index()];
        let given = if kind == EventKind::Withdrawn {
            *own = given.clone().filter(|racks| !racks.mine.is_empty());
            given
        } else {
            own.clone().map(|racks| racks.mine.into())
        };
        (Event::new(seat, kind, given), racks)
    }

    /// Puts a ruling right after its play: in that line, or as the start of a variation. What follows
    /// it has yet to be replayed.
    pub(super) fn put_ruling(
        &mut self,
        play: NodeId,
        event: Event,
        racks: GivenRacks,
        is_variation: bool,
    ) -> Result<NodeId, Error> {
        let is_withdrawal = event.kind == EventKind::Withdrawn;
        let node = self.node_after(play, event, racks.clone())?;
        let id = self.tree.attach(play, node, is_variation);
        if !self.tree.onward(id).any(|later| self.tree[later].is_move()) {
            // The tiles that were counted if the play ended the game are back on a rack.
            let is_undone = |&id: &NodeId| is_withdrawal && self.tree.event(id).is_leftover();
            let counts = Vec::from_iter(self.tree.onward(id).filter(is_undone));
            counts.into_iter().for_each(|count| self.remove_count(count));
            let tip = self.tree.end_of_line(id);
            self.tree[tip].racks = racks;
        }
        Ok(id)
    }
}
