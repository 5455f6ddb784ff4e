//! The places that can keep saved games.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, quoted};
use crate::files::{self, Limit};

pub const LONGEST_NAME: usize = 40;

/// Somewhere that keeps games by name: a folder, a database, or a browser's storage.
///
/// It keeps bytes, and knows nothing of games. A name is up to 40 ASCII letters, digits and hyphens.
pub trait Store: Send + Sync {
    /// All the names, in any order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// What is kept under a name.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Keeps `new` under a name if `old` is what that holds now, and says whether it did. No other
    /// writer may come between the comparison and the write, and no reader may see part of one.
    fn replace(&self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool>;

    /// Where a person finds what is kept under a name.
    fn place(&self, name: &str) -> String {
        name.into()
    }

    /// Another store for the last edits of each game, so that they can be reverted after a restart.
    fn histories(&self) -> Option<Box<dyn Store>> {
        None
    }
}

/// A store that lasts as long as the program does.
#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<BTreeMap<String, Vec<u8>>>);

impl MemoryStore {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.lock().keys().cloned().collect())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.lock().get(name).cloned())
    }

    fn replace(&self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let mut games = self.lock();
        let is_current = games.get(name).map(Vec::as_slice) == old;
        games.extend(is_current.then(|| (name.into(), new.into())));
        Ok(is_current)
    }
}

/// A store that is a folder, with a JSON file for each game. Several programs may share it.
#[derive(Clone, Debug, Default)]
pub struct FolderStore(Option<PathBuf>);

impl FolderStore {
    /// The store in this folder. The default is `cazique/games` in the user's data folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(Some(folder.into()))
    }

    fn folder(&self) -> io::Result<PathBuf> {
        let usual = || Ok(files::user_folder().map_err(io::Error::other)?.join("games"));
        self.0.clone().map_or_else(usual, Ok)
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        check_name(name).map_err(io::Error::other)?;
        Ok(self.folder()?.join(format!("{name}.json")))
    }

    pub(crate) fn of_histories(&self) -> Self {
        Self(self.folder().ok().map(|folder| folder.join("undo")))
    }

    /// Removes what is kept under a name if that is still `old`, and says whether it did.
    pub(crate) fn remove(&self, name: &str, old: &[u8]) -> io::Result<bool> {
        let _turn = files::take_turn(&self.folder()?.join("games"));
        if self.read(name)?.as_deref() != Some(old) {
            return Ok(false);
        }
        files::remove(&self.path(name)?).map(|()| true)
    }
}

impl Store for FolderStore {
    fn names(&self) -> io::Result<Vec<String>> {
        let name =
            |path: &PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned());
        let paths = files::list(&self.folder()?)?;
        Ok(paths.iter().filter_map(name).filter(|name| check_name(name).is_ok()).collect())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        files::is_file(&path)
            .then(|| files::read(&path, Limit::Record).map_err(io::Error::other))
            .transpose()
    }

    fn replace(&self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let path = self.path(name)?;
        let _turn = files::take_turn(&self.folder()?.join("games"));
        if self.read(name)?.as_deref() != old {
            return Ok(false);
        }
        files::save(&path, new).map(|()| true).map_err(io::Error::other)
    }

    fn place(&self, name: &str) -> String {
        self.path(name).map_or(name.into(), |path| path.display().to_string())
    }

    fn histories(&self) -> Option<Box<dyn Store>> {
        Some(Box::new(self.of_histories()))
    }
}

pub fn check_name(name: &str) -> Result<(), Error> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.len()) {
        let name = quoted(name);
        bail!(
            BadOption,
            "{name} is not a name of up to {LONGEST_NAME} letters, digits and hyphens"
        );
    }
    Ok(())
}
