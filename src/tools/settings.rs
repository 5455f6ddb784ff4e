//! The choices that are remembered for a person. The protocol and matches never use them.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::error::Error;
use crate::files::{self, FileError, Limit};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub lexicon: Option<String>,
    pub banned: Vec<String>,
    pub allowed: Vec<String>,
}

impl Settings {
    fn path() -> Result<PathBuf, Error> {
        Ok(files::user_folder()?.join("settings.toml"))
    }

    pub fn load() -> Result<Self, Error> {
        let Some(path) = Self::path().ok().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let settings = files::parse_versioned(&files::read_text(&path, Limit::Settings)?, VERSION);
        settings.map_err(|fault| FileError::of(path.display(), fault).into())
    }

    /// Changes the file. One that cannot be read is left as it is.
    pub fn update(change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let path = Self::path()?;
        let _turn = files::take_turn(&path);
        let mut settings = Self { version: VERSION, ..Self::load()? };
        change(&mut settings);
        let text = toml::to_string(&settings).unwrap_or_default();
        Ok(files::save(&path, text)?)
    }

    /// A remembered list gives way to one that was chosen just now, or that a game record names.
    pub fn apply(&self, engine: &mut Engine) -> Result<(), Error> {
        engine.set_option("Ban", &self.banned.join(" "))?;
        engine.set_option("Allow", &self.allowed.join(" "))?;
        if let Some(lexicon) =
            self.lexicon.as_ref().filter(|_| !engine.resources.options.words_are_chosen)
        {
            engine.set_option("Lexicon", lexicon)?;
            engine.resources.options.words_are_chosen = false;
        }
        Ok(())
    }
}
