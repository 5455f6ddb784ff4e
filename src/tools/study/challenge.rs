//! Challenges, and what they cost.

use super::{Study, refusal};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{ChallengeRule, Deed, Event, Family, Record, record};

impl Study {
    /// The place among the events of the last move in view, if it can be challenged.
    pub(super) fn challengeable(&self) -> Option<usize> {
        let (at, event) = self.record.moves().nth(self.turn.checked_sub(1)?)?;
        let is_settled = self
            .record
            .events
            .get(at + 1)
            .is_some_and(|next| matches!(next.deed, Deed::Withdrawn | Deed::Bonus));
        let is_play = event.action()?.contains('.') && !event.action()?.starts_with("ex.");
        (is_play
            && Family::of(&self.record.game) == Family::Crossword
            && !is_settled
            && !self.refuses_phonies()
            && self.record.resigned.is_none())
        .then_some(at)
    }

    fn refuses_phonies(&self) -> bool {
        self.record.dealer.is_some_and(|dealer| dealer.challenge_rule == ChallengeRule::Void)
    }

    /// Challenges the last play. The verdict is left as a note.
    pub fn challenge(&mut self, engine: &mut Engine) -> Result<(), Error> {
        if self.refuses_phonies() {
            return Err(refusal("this game has no challenges, as its ChallengeRule is void"));
        }
        let at = self.challengeable().ok_or_else(|| refusal("there is no play to challenge"))?;
        let rule = self
            .record
            .dealer
            .map_or(engine.resources.options.challenge_rule, |dealer| dealer.challenge_rule);
        let action = self.record.events[at].action().unwrap_or_default().to_owned();
        let fault = engine.replay(&mut self.record)?[self.turn - 1].check(&action).err();
        self.edit(engine, |record| {
            if fault.is_some() { withdraw(record, at, rule) } else { uphold(record, at, rule) }
        })?;
        if fault.is_none() && rule == ChallengeRule::Double && !engine.standing()?.is_over {
            self.enter(engine, "pass")?;
        }
        engine.note(
            fault.map_or("the play is good".into(), |why| {
                format!("the play is challenged off: {why}")
            }),
        );
        Ok(())
    }
}

/// Takes back the play that is the event `at`.
fn withdraw(record: &mut Record, at: usize, rule: ChallengeRule) {
    let Event { player, rack, score, total, .. } = record.events[at].clone();
    record.racks[player].clone_from(&rack);
    record.events.truncate(at + 1);
    record.events.push(Event {
        player,
        rack,
        deed: Deed::Withdrawn,
        score: -score,
        total: total - score,
        notes: Vec::new(),
    });
    record.resigned = (rule == ChallengeRule::Triple).then_some(player);
}

/// Charges the challenger of a good play in points, or the game.
fn uphold(record: &mut Record, at: usize, rule: ChallengeRule) {
    let Event { player, total, .. } = record.events[at];
    if rule == ChallengeRule::Triple {
        record.resigned = Some(1 - player);
    }
    let score = match rule {
        ChallengeRule::FivePoint => 5,
        ChallengeRule::TenPoint => 10,
        _ => return,
    };
    let rack = record::own(&record.racks[player]).into();
    record
        .events
        .insert(at + 1, Event { player, rack, deed: Deed::Bonus, score, total, notes: Vec::new() });
    for event in record.events[at + 1..].iter_mut().filter(|event| event.player == player) {
        event.total += score;
    }
}
