//! Recorded games as the engine's position.

use super::{Engine, Setup};
use crate::crossword::gcg;
use crate::error::{Error, ErrorKind};
use crate::games::{Family, Game, Options, Player, Record, Situation};

impl Engine {
    /// A record with no moves, of the game that the options and any opcodes choose.
    pub(crate) fn new_record(&mut self, start: Option<&str>) -> Result<Record, Error> {
        let mut record = Record { players: [0, 1].map(Player::of_seat), ..Record::default() };
        let options = &self.resources.options;
        record.lexicon = Some(options.words.source.clone());
        self.game.open(start, &mut self.resources)?.begin(&mut record);
        Ok(record)
    }

    /// Reads and checks a GCG file or one of our own.
    pub(crate) fn read_record(&mut self, text: &str) -> Result<Record, Error> {
        let read = if text.trim_start().starts_with('{') {
            Record::from_json(text).map(|record| (record, None))
        } else {
            let Options { tiles, data_path, .. } = &self.resources.options;
            let game =
                self.game.configs("GCG").map(|configs| configs.variant.clone()).unwrap_or_default();
            gcg::read(text, &game, tiles.as_ref(), data_path)
        };
        let (mut record, remark) =
            read.map_err(|problem| ErrorKind::BadPosition.because(problem))?;
        self.resources.notes.extend(remark);
        self.replay(&mut record)?;
        let wanted = record.lexicon.as_deref().filter(|_| !self.resources.options.words_are_chosen);
        if let Some(name) = wanted.filter(|name| !self.resources.has_words(name)) {
            let used = self.resources.options.words.name();
            self.resources.notes.push(format!("the word list {name} is not installed, so {used} is used; add it with: cazique lexicon add FILE --name {name}"));
        }
        Ok(record)
    }

    pub(crate) fn write_gcg(&mut self, record: &Record) -> Result<String, Error> {
        let start = self.replay(&mut record.clone())?.remove(0);
        start.gcg(record).map_err(|problem| ErrorKind::Unsupported.because(problem))
    }

    /// The position before each move, and at the end. A record of another family switches `Game`.
    pub(crate) fn replay(&mut self, record: &mut Record) -> Result<Vec<Box<dyn Situation>>, Error> {
        let family = Family::of(&record.game);
        let mut other = (family != self.game.family()).then(|| Game::of(family));
        let start =
            other.as_mut().unwrap_or(&mut self.game).open_record(record, &mut self.resources)?;
        let refuse = |(event, problem): (usize, String)| {
            ErrorKind::BadPosition.because(format!("event {}: {problem}", event + 1))
        };
        let situations = start.replay(record).map_err(refuse)?;
        if let Some(game) = other {
            self.game = game;
            self.clear_position();
        }
        Ok(situations)
    }

    /// Sets one of the positions of a replay. It lasts until an option changes.
    pub(crate) fn take_up(&mut self, situation: Box<dyn Situation>) {
        self.clear_position();
        self.situation = Some(situation);
    }

    /// Sets the position before a move of a record, counted from 0, or else at its end.
    pub(crate) fn set_record(&mut self, record: &Record, turn: usize) -> Result<(), Error> {
        let setup = Setup { recorded: Some((record.clone(), turn)), ..Setup::default() };
        self.situation = Some(self.open(&setup)?);
        (self.setup, self.lacks_racks) = (Some(setup), false);
        Ok(())
    }
}
