//! Games on their way to and from files and the store.

use std::path::Path;
use std::sync::Arc;

use super::Engine;
use super::pictures::is_picture_file;
use super::record::Record;
use crate::error::{Error, Place};
use crate::files::{self, FileError, Limit};
use crate::record::{self, Game, SavedGame, Sheet, Store};

/// The same text for every path to one file.
fn place_of(path: &Path) -> String {
    path.canonicalize().unwrap_or(path.into()).display().to_string()
}

/// Does to an ordinary game what can be done to one of either kind.
fn as_record<T>(game: &mut Game, work: impl FnOnce(&mut Record) -> T) -> T {
    let mut record = game.clone().into();
    let result = work(&mut record);
    if let Record::Game(changed) = record {
        *game = changed;
    }
    result
}

impl Engine {
    /// Reads a game from a file, which is a GCG, one of our own, or a screenshot.
    pub fn read_game_file(&mut self, path: impl AsRef<Path>) -> Result<Game, Error> {
        let place = Place::File(path.as_ref().display().to_string());
        self.read_record_file(path.as_ref())?.into_game().map_err(|error| error.at(place))
    }

    pub(crate) fn read_record_file(&mut self, path: &Path) -> Result<Record, Error> {
        let in_file = |error: Error| error.at(Place::File(path.display().to_string()));
        if is_picture_file(path) {
            let scan = self.scan_file(path, None)?;
            return self.read_picture(&scan).map(Record::from).map_err(in_file);
        }
        let bytes = files::read(path, Limit::Record).map_err(FileError::of_position)?;
        let mut record = self.read_record(&bytes).map_err(in_file)?;
        record.revisions().remember(place_of(path), &bytes);
        Ok(record)
    }

    /// Writes a game to a file, whole or not at all: as GCG, as a page or as a diagram if the name
    /// ends in `.gcg`, `.html` or `.svg`, or else as JSON.
    ///
    /// It replaces only an earlier state of the same game, and never one that has changed since
    /// this copy was read. A GCG has none of a computer's tiles until the game is over.
    pub fn write_game_file(
        &mut self,
        game: &mut Game,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        as_record(game, |record| self.write_record_file(record, path.as_ref()))
    }

    pub(crate) fn write_record_file(
        &mut self,
        record: &mut Record,
        path: &Path,
    ) -> Result<(), Error> {
        let refuse =
            |problem, advice| Err(FileError::new(path.display(), problem).and(advice).into());
        let published = match (&*record, files::extension(path).as_str()) {
            (Record::Game(game), "html" | "htm") => Some(game.to_html()),
            (Record::Game(game), "svg") => Some(game.to_svg()),
            (Record::Duplicate(game), "svg") => Some(game.position().to_svg()),
            (_, "html" | "htm") => {
                return refuse("a duplicate game has no page", "name it .json or .svg");
            }
            _ => None,
        };
        if let Some(text) = published {
            files::check_replaceable(
                path,
                "a page or a diagram of ours",
                record::publish::is_published,
            )?;
            return Ok(files::save(path, text)?);
        }
        let is_gcg = files::has_extension(path, "gcg");
        let text = match &record {
            Record::Game(game) if is_gcg => game.in_sight()?.to_gcg()?,
            _ if is_gcg => return refuse("GCG cannot hold a duplicate game", "name it .json"),
            _ => record.to_json(),
        };
        let new = record::checked_size(text)?;
        if path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            let old = files::read(path, Limit::Record).unwrap_or_default();
            if old != new && !record.revisions().has(&place_of(path), &old)? {
                let advice = "choose another name";
                let read = |file: &[u8]| self.sibling().read_record(file).map(|game| game.sheet());
                // A GCG fills in racks and leaves out the deal, so the new one is compared too.
                let is_kept = |old: &Sheet| {
                    old.is_within(&record.sheet())
                        || read(&new).is_ok_and(|new| old.is_within(&new))
                };
                match read(&old) {
                    Ok(old) if is_kept(&old) => {}
                    Ok(_) => return refuse("it holds another game, which would be lost", advice),
                    Err(_) => {
                        return refuse("it holds no game that opens, and would be lost", advice);
                    }
                }
            }
        }
        files::save(path, &new)?;
        record.revisions().remember(place_of(path), &new);
        if let Record::Game(game) = record {
            let has_variations = is_gcg && !game.variations().is_empty();
            let remark = "a GCG has only the main line; a .json file keeps the variations too";
            game.put_remarks_first(has_variations.then(|| remark.into()));
        }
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
    /// If another game has that name, the cause of the refusal is [`NameTaken`](crate::NameTaken).
    /// If this copy came from there and the saved game has changed since, it is
    /// [`StaleCopy`](crate::StaleCopy).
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
        as_record(game, |record| self.save_record(record, name).map(drop))
    }

    /// Returns the text that was saved.
    pub(crate) fn save_record(&self, record: &mut Record, name: &str) -> Result<String, Error> {
        let sheet = record.sheet();
        record.revisions().save(&sheet, &*self.store, name)
    }

    /// Opens a game from the store, at the end of its main line.
    pub fn open_game(&mut self, name: &str) -> Result<Game, Error> {
        self.read_stored(name, &self.store.fetch(name)?)?.into_game()
    }

    /// Reads what the store has under a name.
    pub(crate) fn read_stored(&mut self, name: &str, bytes: &[u8]) -> Result<Record, Error> {
        let place = self.store.place(name);
        let mut record = self.read_record(bytes).map_err(|e| e.at(Place::File(place.clone())))?;
        record.revisions().remember(place, bytes);
        Ok(record)
    }
}
