//! Opening and saving a game.

use std::path::{Path, PathBuf};

use super::Study;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, FileError, Limit};

impl Study {
    /// Opens a GCG file or one of our own.
    pub fn load(engine: &mut Engine, text: &str) -> Result<Self, Error> {
        let record = engine.read_record(text)?;
        Self::new(engine, record)
    }

    pub fn open(engine: &mut Engine, path: &Path) -> Result<Self, Error> {
        let bytes = files::read(path, Limit::Record).map_err(FileError::of_position)?;
        let text = files::decode_western(bytes)
            .map_err(|problem| FileError::new(path.display(), problem).of_position())?;
        Self::load(engine, &text)
            .map_err(|error| error.kind().because(format!("{}: {error}", path.display())))
    }

    /// Writes GCG if the name ends so, and otherwise our own record.
    pub fn save(&self, engine: &mut Engine, path: &Path) -> Result<(), Error> {
        let text = if files::has_extension(path, "gcg") {
            engine.write_gcg(&self.record)?
        } else {
            self.record.to_json()
        };
        Ok(files::save(path, text)?)
    }

    /// The same for a path that a person typed, whose file must not be lost by a slip.
    pub fn save_carefully(&self, engine: &mut Engine, path: &Path) -> Result<(), Error> {
        if path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            let refuse = |problem| Err(FileError::new(path.display(), problem).into());
            let Ok(old) = Self::open(&mut engine.sibling(), path) else {
                return refuse(
                    "it holds no game that opens, and would be lost; choose another name",
                );
            };
            if self.main_line.as_ref().is_some_and(|(game, _)| game.events == old.record.events) {
                return refuse(
                    "this other line would replace the game; choose another name, or go back",
                );
            }
        }
        self.save(engine, path)
    }

    /// Opens the game that is kept under a name. One that cannot be opened is copied aside, since
    /// the next game may be kept under the same name.
    pub fn fetch(engine: &mut Engine, name: &str) -> Result<Self, Error> {
        let path = Self::shelf(name)?;
        if !path.exists() {
            return Err(ErrorKind::NoPosition.because(format!("no game is kept as {name}")));
        }
        Self::open(engine, &path).map_err(|error| {
            let Ok(bytes) = files::read(&path, Limit::Record) else { return error };
            let copy = path
                .with_extension(format!("{:08x}.json", xxhash_rust::xxh3::xxh3_64(&bytes) as u32));
            match files::save(&copy, &bytes) {
                Ok(()) => {
                    error.kind().because(format!("{error}; a copy is kept as {}", copy.display()))
                }
                Err(_) => error,
            }
        })
    }

    /// Where a game is kept under a name.
    pub fn shelf(name: &str) -> Result<PathBuf, Error> {
        if !(1..=40).contains(&name.len())
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        {
            return Err(ErrorKind::BadOption.because(format!(
                "{} is not a name of up to 40 letters, digits and hyphens",
                quoted(name)
            )));
        }
        let folder = files::user_folder()?;
        Ok(folder.join("games").join(format!("{name}.json")))
    }
}
