//! Starting a new game.

use serde::Deserialize;

use super::open::Session;
use crate::common::Seat;
use crate::engine::{Record, Setting};
use crate::error::Error;
use crate::games::ChallengeRule;
use crate::record::Game;

/// Whatever is left out is as the options have it. The options themselves do not change.
#[derive(Default)]
pub struct NewGame {
    pub way: Way,
    pub players: Option<usize>,
    /// By seat. An empty name leaves the usual one.
    pub names: Vec<String>,
    /// The first position of a game that is followed, unless that is the usual one.
    pub start: Option<String>,
    pub computers: Vec<Seat>,
    pub strength: Option<u8>,
    pub challenge_rule: Option<ChallengeRule>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// It is played elsewhere, and entered here.
    #[default]
    Follow,
    /// The engine deals the tiles.
    #[serde(alias = "computer")]
    Deal,
    Duplicate,
}

impl Session {
    pub(crate) fn start(&mut self, new: NewGame) -> Result<(), Error> {
        let seats = self.engine.start_position()?.seats().count();
        let mut engine = self.engine.sibling();
        engine.set(Setting::Seed(engine.seed_of_a_deal()))?;
        let players = new.players.filter(|_| new.way != Way::Duplicate);
        if players > Some(2) {
            engine.loader.configs("a third seat")?;
        }
        let (strength, rule) = (new.strength, new.challenge_rule);
        let choices = [
            players.map(Setting::Players),
            strength.map(Setting::Strength),
            rule.map(Setting::ChallengeRule),
        ];
        choices.into_iter().flatten().try_for_each(|setting| engine.set(setting))?;

        let mut record: Record = match (new.way, new.start) {
            (Way::Follow, None) => Game::new(engine.start_position()?).into(),
            (Way::Follow, Some(start)) => Game::new(engine.read_position(&start)?).into(),
            // A game for one has no seat for the computer, and is dealt all the same.
            (Way::Deal, _) => engine.deal(new.computers.into_iter().filter(|_| seats > 1))?.into(),
            (Way::Duplicate, _) => engine.deal_duplicate(new.players.unwrap_or(1))?.into(),
        };
        for (seat, name) in new.names.iter().enumerate().filter(|(_, name)| !name.trim().is_empty())
        {
            match &mut record {
                Record::Game(game) => game.set_name(seat.try_into()?, name)?,
                Record::Duplicate(game) => game.set_name(seat, name)?,
            }
        }
        self.open(record);
        Ok(())
    }
}
