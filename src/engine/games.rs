//! Starting and reading whole games, which needs the engine's word lists.

use super::Engine;
use super::record::Record;
use crate::common::{Family, Seat};
use crate::error::{Error, ErrorKind};
use crate::games::{Header, Loader, Position};
use crate::record::{DealSettings, Duplicate, Game, RowPlaces, Sheet, gcg};
use crate::{files, random};

impl Engine {
    /// A new game in which the engine deals the tiles: from the option `Seed` if that has been set,
    /// and otherwise differently each time.
    ///
    /// [`Game::view`] hides the racks of any seats that are the `computers`', and [`Game::undo`] takes
    /// back their replies too. The caller still makes their moves.
    ///
    /// ```
    /// use cazique::{Engine, Limits, Mode};
    ///
    /// let mut engine = Engine::new();
    /// let mut game = engine.deal(None)?;
    /// while let Some(best) = engine.analyse(game.position(), &Limits::mode(Mode::Gen))?.best {
    ///     game.play(&best)?;
    /// }
    /// assert!(game.position().is_over());
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn deal(&mut self, computers: impl IntoIterator<Item = Seat>) -> Result<Game, Error> {
        let computers = computers.into_iter().collect();
        let options = &self.resources.options;
        let (seed, strength, challenge_rule) =
            (self.seed_of_a_deal(), options.strength, options.challenge_rule);
        let usual = std::mem::replace(&mut self.resources.options.seed, seed);
        let start = self.start_position();
        self.resources.options.seed = usual;
        Game::dealt(start?, DealSettings { seed, computers, strength, challenge_rule })
    }

    /// The same for a game of duplicate, for 1 to 64 players.
    pub fn deal_duplicate(&mut self, players: usize) -> Result<Duplicate, Error> {
        Duplicate::dealt(&self.start_position()?, players, self.seed_of_a_deal())
    }

    pub(crate) fn seed_of_a_deal(&self) -> u64 {
        if self.is_seeded { self.resources.options.seed } else { random::fresh_seed() }
    }

    /// Reads a game from the text of a GCG, or of [`Game::to_json`]. Its end is in view.
    ///
    /// A wrong score stands, and [`Game::take_remarks`] names its line. The game has the word list
    /// that it names, if that is installed and the option `Lexicon` is not set.
    ///
    /// ```
    /// let text = "#player1 ann Ann\n#player2 bob Bob\n>ann: AELMPRU 8G PLUM +18 18\n";
    /// let mut game = cazique::Engine::new().read_game(text)?;
    /// let plum = game.events().next().unwrap();
    /// assert_eq!((plum.score(), plum.computed_score()), (18, 16));
    /// assert!(game.take_remarks()[0].starts_with("line 3: 8G.PLUM scores 16, not 18"));
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn read_game(&mut self, text: &str) -> Result<Game, Error> {
        self.read_record_text(text)?.into_game()
    }

    /// Reads the text of [`Duplicate::to_json`].
    pub fn read_duplicate(&mut self, text: &str) -> Result<Duplicate, Error> {
        self.duplicate_of(&Sheet::from_json(text)?)
    }

    fn duplicate_of(&mut self, sheet: &Sheet) -> Result<Duplicate, Error> {
        let game = Duplicate::import(sheet, &self.open_header(&sheet.header(), None)?)?;
        let missing = self.remark_on_missing_words(sheet.lexicon.as_deref(), game.position());
        self.resources.remarks.extend(missing);
        Ok(game)
    }

    pub(crate) fn read_record(&mut self, bytes: &[u8]) -> Result<Record, Error> {
        self.record_of(files::decode_western(bytes.into()))
    }

    /// The same for what is text already, whatever encoding it declares.
    pub(crate) fn read_record_text(&mut self, text: &str) -> Result<Record, Error> {
        self.record_of(files::decode(text.into()))
    }

    fn record_of(&mut self, text: Result<String, files::TextError>) -> Result<Record, Error> {
        let text = text.map_err(|fault| ErrorKind::BadPosition.of(fault))?;
        let (sheet, lines, guess) = if text.trim_start().starts_with('{') && !gcg::is_history(&text)
        {
            (Sheet::from_json(&text)?, RowPlaces::Json, None)
        } else {
            let game = self.loader.configs("GCG").map(|configs| configs.variant.clone());
            gcg::read(&text, game.ok(), &self.resources)?
        };
        drop(text);
        if sheet.duplicate.is_some() {
            return self.duplicate_of(&sheet).map(Record::from);
        }
        let start = self.open_header(&sheet.header(), sheet.dealer)?;
        let mut game = Game::import(&sheet, &lines, start)?;
        let missing = self.remark_on_missing_words(sheet.lexicon.as_deref(), game.position());
        game.put_remarks_first(guess.into_iter().chain(missing));
        Ok(game.into())
    }

    fn remark_on_missing_words(&self, name: Option<&str>, position: &Position) -> Option<String> {
        let options = &self.resources.options;
        let name =
            name.filter(|name| !options.words_are_chosen && !self.resources.has_words(name))?;
        let used = position.lexicon().name();
        Some(format!(
            "the word list {name} is not installed, so {used} is used; add it with: cazique lexicon add FILE --name {name}"
        ))
    }

    pub(crate) fn open_header(
        &mut self,
        header: &Header,
        dealer: Option<DealSettings>,
    ) -> Result<Position, Error> {
        let family = Family::of(&header.game);
        let mut other = (family != self.loader.family()).then(|| Loader::of(family));
        let seed = dealer.map_or(self.resources.options.seed, |dealer| dealer.seed);
        other.as_mut().unwrap_or(&mut self.loader).open_header(header, seed, &mut self.resources)
    }

    /// Sets a game up again under the options as they are now.
    pub(crate) fn set_up_again(&mut self, record: &mut Record) -> Result<(), Error> {
        let old = match record {
            Record::Game(game) => {
                return game.restart(self.open_header(game.header(), game.dealer())?);
            }
            Record::Duplicate(game) => game,
        };
        let mut sheet = old.record();
        let start = self.open_header(&sheet.header(), None)?;
        if self.resources.options.words_are_chosen {
            sheet.lexicon = start.header().lexicon;
        }
        let mut new = Duplicate::import(&sheet, &start)?;
        new.revisions = old.revisions.clone();
        *old = new;
        Ok(())
    }
}
