//! The open game on its way to and from the store, and files.

use std::path::Path;

use super::history::{History, Snapshot};
use super::open::{Open, Session};
use crate::engine::{Engine, Record};
use crate::error::{Error, ErrorKind};

impl Session {
    /// Opens a game from the store, with the edits that can be reverted in it.
    pub fn resume(&mut self, name: &str) -> Result<(), Error> {
        self.resume_from(name, &self.engine.store.fetch(name)?)
    }

    /// The same, for a caller that has fetched it already.
    pub(crate) fn resume_from(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let record = self.engine.read_stored(name, bytes)?;
        self.open(record);
        let histories = self.engine.store.histories();
        let file = histories.and_then(|histories| histories.read(name).ok()?);
        self.history = History::read(&file.unwrap_or_default(), bytes);
        Ok(())
    }

    /// Saves the open game in the store, as [`Engine::save_game`] does, and its last edits beside it.
    pub fn save(&mut self, name: &str) -> Result<(), Error> {
        let text = self.with_record(|engine, record| engine.save_record(record, name))?;
        if let Some(histories) = self.engine.store.histories() {
            // The game is safe by now, and without this file it only cannot be reverted later.
            let (old, new) = (histories.read(name).ok().flatten(), self.history.write(&text));
            if old.is_some() || self.may_revert() {
                let _ = histories.replace(name, old.as_deref(), &new);
            }
        }
        Ok(())
    }

    /// Saves it under a free name of the form `NAME-2`, and returns that.
    pub(crate) fn save_beside(&mut self, name: &str) -> Result<String, Error> {
        let text = self.record()?.to_json();
        let (name, _) = self.engine.store.set_aside(name, text.as_bytes())?;
        self.save(&name).map(|()| name)
    }

    /// Saves it under a name whose game first moves to `NAME-2`, or the next such name.
    pub(crate) fn save_in_place_of(&mut self, name: &str) -> Result<(), Error> {
        let store = self.engine.store.clone();
        let old = store.fetch(name)?;
        if let (other, true) = store.set_aside(name, &old)? {
            self.engine.remark(format!("the game that was kept as {name} is now {other}"));
        }
        self.record()?.revisions().remember(store.place(name), &old);
        self.save(name)
    }

    /// Opens a game of any kind from a file.
    pub fn load(&mut self, path: &Path) -> Result<(), Error> {
        self.engine.read_record_file(path).map(|record| self.open(record))
    }

    /// Writes the open game to a file, as [`Engine::write_game_file`] does.
    pub fn write(&mut self, path: &Path) -> Result<(), Error> {
        self.with_record(|engine, record| engine.write_record_file(record, path))
    }

    /// The open game and all that is in view of it, as text for [`Session::restore`] of this release.
    pub fn snapshot(&mut self) -> Result<String, Error> {
        Ok(serde_json::to_string(&Snapshot::of(self.record()?)).unwrap_or_default())
    }

    /// Opens the game of a snapshot.
    pub fn restore(&mut self, snapshot: &str) -> Result<(), Error> {
        let snapshot = serde_json::from_str(snapshot);
        let snapshot: Snapshot = snapshot.map_err(|fault| ErrorKind::BadPosition.because(fault))?;
        snapshot.read(&mut self.engine).map(|record| self.open(record))
    }

    fn with_record<T>(
        &mut self,
        work: impl FnOnce(&mut Engine, &mut Record) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut record = self.record()?.clone();
        let result = work(&mut self.engine, &mut record)?;
        self.open = Some(Open::Record(record));
        Ok(result)
    }
}
