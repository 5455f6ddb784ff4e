//! Dealing, reading and saving duplicate games.

use std::path::Path;

use super::Engine;
use super::games::place_of;
use crate::error::{Error, Place};
use crate::files::{self, FileError, Limit};
use crate::record::{Duplicate, Sheet};

impl Engine {
    /// A new duplicate game for 1 to 64 players, with racks from the option `Seed`.
    pub fn deal_duplicate(&mut self, players: usize) -> Result<Duplicate, Error> {
        Duplicate::dealt(&self.start_position()?, players, self.resources.options.seed)
    }

    /// Reads the text of [`Duplicate::to_json`].
    pub fn read_duplicate(&mut self, text: &str) -> Result<Duplicate, Error> {
        self.duplicate_of(text.as_bytes())
    }

    fn duplicate_of(&mut self, bytes: &[u8]) -> Result<Duplicate, Error> {
        let sheet = Sheet::from_bytes(bytes)?;
        let game = Duplicate::import(&sheet, &self.open_origin(&sheet.origin(), None)?)?;
        let missing = self.remark_on_missing_words(sheet.lexicon.as_deref());
        self.resources.notes.extend(missing);
        Ok(game)
    }

    /// Sets a game up again under the options as they are now.
    pub(super) fn restart_duplicate(&mut self, game: &mut Duplicate) -> Result<(), Error> {
        let mut sheet = game.record();
        let start = self.open_origin(&sheet.origin(), None)?;
        if self.resources.options.words_are_chosen {
            sheet.lexicon = start.origin().lexicon;
        }
        let revisions = game.revisions.clone();
        *game = Duplicate::import(&sheet, &start)?;
        game.revisions = revisions;
        Ok(())
    }

    fn duplicate_from(&mut self, place: String, bytes: &[u8]) -> Result<Duplicate, Error> {
        let mut game =
            self.duplicate_of(bytes).map_err(|error| error.at(Place::File(place.clone())))?;
        game.revisions.remember(place, bytes);
        Ok(game)
    }

    /// Opens a duplicate game from the store.
    pub fn open_duplicate(&mut self, name: &str) -> Result<Duplicate, Error> {
        self.duplicate_from(self.store.place(name), &self.store.fetch(name)?)
    }

    /// Saves a duplicate game in the store, as [`Engine::save_game`] does any other. A remark goes
    /// to [`Engine::take_notes`].
    pub fn save_duplicate(&mut self, game: &mut Duplicate, name: &str) -> Result<(), Error> {
        let remark = game.revisions.save(&game.record(), &*self.store, name)?;
        self.resources.notes.extend(remark);
        Ok(())
    }

    /// Saves it under a new name like this one, and returns that.
    pub(crate) fn save_duplicate_beside(
        &mut self,
        game: &mut Duplicate,
        name: &str,
    ) -> Result<String, Error> {
        let (name, _) = self.store.set_aside(name, game.to_json().as_bytes())?;
        self.save_duplicate(game, &name).map(|()| name)
    }

    pub(crate) fn read_duplicate_file(&mut self, path: &Path) -> Result<Duplicate, Error> {
        let bytes = files::read(path, Limit::Record).map_err(FileError::of_position)?;
        self.duplicate_from(place_of(path), &bytes)
    }

    /// Writes it as JSON, as [`Engine::write_game_file`] does any other game.
    pub(crate) fn write_duplicate_file(
        &mut self,
        game: &mut Duplicate,
        path: &Path,
    ) -> Result<(), Error> {
        if files::has_extension(path, "gcg") {
            return Err(FileError::new(path.display(), "GCG cannot hold a duplicate game")
                .and("name it .json")
                .into());
        }
        self.write_record(&game.record(), game.to_json(), &mut game.revisions, path)
    }
}
