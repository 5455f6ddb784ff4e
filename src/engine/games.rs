//! Starting, reading and saving whole games, which needs the engine's word lists and its store.

use std::path::Path;
use std::sync::Arc;

use super::Engine;
use crate::common::{Family, Seat};
use crate::error::{Error, ErrorKind, Place};
use crate::files::{self, FileError, Limit};
use crate::games::{Loader, Origin, Position};
use crate::record::{
    self, DealSettings, Game, IsDuplicate, Revisions, RowPlaces, SavedGame, Sheet, Store, gcg,
};

impl Engine {
    /// A new game in which the engine deals the tiles, from the option `Seed`.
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
            (options.seed, options.strength, options.challenge_rule);
        Game::dealt(
            self.start_position()?,
            DealSettings { seed, computers, strength, challenge_rule },
        )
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
        self.read_bytes(text.into())
    }

    fn read_bytes(&mut self, bytes: Vec<u8>) -> Result<Game, Error> {
        let text =
            files::decode_western(bytes).map_err(|fault| ErrorKind::BadPosition.of(fault))?;
        let (sheet, lines, guess) = if text.trim_start().starts_with('{') {
            (Sheet::from_json(&text)?, RowPlaces::Json, None)
        } else {
            let game = self.loader.configs("GCG").map(|configs| configs.variant.clone());
            let options = &self.resources.options;
            let choices = gcg::Choices {
                is_game_chosen: options.game_is_chosen && game.is_ok(),
                game: game.unwrap_or_default(),
                resources: &self.resources,
            };
            gcg::read(&text, choices)?
        };
        drop(text);
        let start = self.open_origin(&sheet.origin(), sheet.dealer)?;
        let mut game = Game::import(&sheet, &lines, start)?;
        let missing = self.remark_on_missing_words(sheet.lexicon.as_deref());
        game.put_remarks_first(guess.into_iter().chain(missing));
        Ok(game)
    }

    pub(super) fn remark_on_missing_words(&self, name: Option<&str>) -> Option<String> {
        let options = &self.resources.options;
        let name =
            name.filter(|name| !options.words_are_chosen && !self.resources.has_words(name))?;
        let used = options.words.name();
        Some(format!(
            "the word list {name} is not installed, so {used} is used; add it with: cazique lexicon add FILE --name {name}"
        ))
    }

    pub(super) fn open_origin(
        &mut self,
        origin: &Origin,
        dealer: Option<DealSettings>,
    ) -> Result<Position, Error> {
        let family = Family::of(&origin.game);
        let mut other = (family != self.loader.family()).then(|| Loader::of(family));
        let seed = dealer.map_or(self.resources.options.seed, |dealer| dealer.seed);
        other.as_mut().unwrap_or(&mut self.loader).open_origin(origin, seed, &mut self.resources)
    }

    /// Sets a game up again under the options as they are now.
    pub(super) fn restart(&mut self, game: &mut Game) -> Result<(), Error> {
        let start = self.open_origin(game.origin(), game.dealer())?;
        game.restart(start)
    }

    /// Makes a game the current one. If it is of another family, the option `Game` follows it.
    pub(crate) fn take_up(&mut self, game: Game) {
        let family = game.position().family();
        if family != self.loader.family() {
            (self.loader, self.resources.options.game_is_chosen) = (Loader::of(family), false);
        }
        self.set_game(game);
    }

    /// Reads a game from a file, which is a GCG or one of our own.
    pub fn read_game_file(&mut self, path: impl AsRef<Path>) -> Result<Game, Error> {
        let path = path.as_ref();
        let bytes = files::read(path, Limit::Record).map_err(FileError::of_position)?;
        let in_file = |error: Error| error.at(Place::File(path.display().to_string()));
        let mut game = self.read_bytes(bytes.clone()).map_err(in_file)?;
        game.revisions().remember(place_of(path), &bytes);
        Ok(game)
    }

    /// Writes a game to a file, whole or not at all: as GCG if the name ends so, or else as JSON.
    ///
    /// It replaces only an earlier state of the same game, and never one that has changed since
    /// this copy was read.
    pub fn write_game_file(
        &mut self,
        game: &mut Game,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        let is_gcg = files::has_extension(path, "gcg");
        let text = if is_gcg { game.to_gcg()? } else { game.to_json() };
        self.write_record(&game.sheet(), text, game.revisions(), path)?;
        let has_variations = is_gcg && !game.variations().is_empty();
        let remark = "a GCG has only the main line; a .json file keeps the variations too";
        game.put_remarks_first(has_variations.then(|| remark.into()));
        Ok(())
    }

    /// Writes the `text` of a sheet, unless that would lose what the file holds.
    pub(super) fn write_record(
        &self,
        sheet: &Sheet,
        text: String,
        revisions: &mut Revisions,
        path: &Path,
    ) -> Result<(), Error> {
        let new = record::checked_size(text)?;
        if path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            let old = files::read(path, Limit::Record).unwrap_or_default();
            if old != new && !revisions.has(&place_of(path), &old)? {
                let duplicate = Sheet::from_bytes(&old).ok().filter(|old| old.duplicate.is_some());
                let problem = match duplicate
                    .or_else(|| Some(self.sibling().read_bytes(old).ok()?.sheet()))
                {
                    Some(old) if old.is_within(sheet) => None,
                    Some(_) => Some("it holds another game, which would be lost"),
                    None => Some("it holds no game that opens, and would be lost"),
                };
                let refuse =
                    |problem| FileError::new(path.display(), problem).and("choose another name");
                problem.map_or(Ok(()), |problem| Err(refuse(problem)))?;
            }
        }
        files::save(path, &new)?;
        revisions.remember(place_of(path), &new);
        Ok(())
    }

    /// Keeps saved games somewhere else than in the user's data folder.
    pub fn set_store(&mut self, store: Arc<dyn Store>) {
        self.store = store;
    }

    /// The games in the store, by name.
    pub fn saved_games(&self) -> Result<Vec<SavedGame>, Error> {
        self.store.list()
    }

    /// Saves a whole game in the store. A name is up to 40 letters, digits and hyphens.
    ///
    /// If this copy came from there and the saved game has changed since, the cause of the refusal
    /// is [`StaleCopy`](crate::StaleCopy). Another game of that name is moved to `NAME-2`, with a remark.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use cazique::{Engine, Game, MemoryStore, StaleCopy};
    ///
    /// let mut engine = Engine::new();
    /// engine.set_store(Arc::new(MemoryStore::default()));
    /// let mut first = Game::new(engine.start_position()?);
    /// engine.save_game(&mut first, "club")?;
    ///
    /// let mut second = engine.open_game("club")?;
    /// second.play("8G QUIZ")?;
    /// engine.save_game(&mut second, "club")?;
    /// assert!(engine.save_game(&mut first, "club").unwrap_err().reason::<StaleCopy>().is_some());
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn save_game(&self, game: &mut Game, name: &str) -> Result<(), Error> {
        game.save(&*self.store, name)
    }

    /// Saves the current game in the store.
    pub(crate) fn save_current_game(&mut self, name: &str) -> Result<(), Error> {
        let store = self.store.clone();
        self.current_game()?.save(&*store, name)
    }

    /// Saves it under a new name like this one, and returns that.
    pub(crate) fn save_current_game_beside(&mut self, name: &str) -> Result<String, Error> {
        let store = self.store.clone();
        let (name, _) =
            store.set_aside(name, &record::checked_size(self.current_game()?.to_json())?)?;
        self.save_current_game(&name).map(|()| name)
    }

    /// Opens a game from the store, at the end of its main line. One that cannot be read is
    /// copied to `NAME-2`, and the error says so.
    pub fn open_game(&mut self, name: &str) -> Result<Game, Error> {
        let (bytes, place) = (self.store.fetch(name)?, self.store.place(name));
        match self.read_bytes(bytes.clone()) {
            Ok(mut game) => {
                game.revisions().remember(place, &bytes);
                Ok(game)
            }
            Err(error) if error.reason::<IsDuplicate>().is_some() => {
                Err(error.at(Place::File(place)))
            }
            // A copy is kept at once, since an earlier release would save the next game over this one.
            Err(error) => Err(match self.store.set_aside(name, &bytes) {
                Ok((copy, _)) => {
                    error.and(format!("a copy is kept as {}", self.store.place(&copy)))
                }
                Err(_) => error,
            }
            .at(Place::File(place))),
        }
    }
}

/// The same text for every path to one file.
pub(super) fn place_of(path: &Path) -> String {
    path.canonicalize().unwrap_or(path.into()).display().to_string()
}
