//! What the user keeps: word lists, and the choices that the REPL remembers.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, FileError};
use crate::lexicon::WordList;

const VERSION: u32 = 1;

fn refusal(error: FileError) -> Error {
    error.refusal(ErrorKind::BadOption)
}

#[derive(Serialize)]
pub struct Added {
    pub name: String,
    pub path: PathBuf,
    /// How many of its words the engine's game can spell.
    pub words: usize,
}

/// Copies a word list to the user's data folder, once the engine's game has read it.
pub fn add_lexicon(engine: &mut Engine, file: &str, name: Option<&str>) -> Result<Added, Error> {
    engine.set_option("Lexicon", file)?;
    let list = engine.library.options.words.clone();
    let name = name.unwrap_or(list.name());
    let problem = match name {
        _ if name.eq_ignore_ascii_case("english") || name.eq_ignore_ascii_case("default") => {
            Some("is taken by the bundled list")
        }
        _ if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) => {
            Some("may have only letters, digits, - and _")
        }
        _ => None,
    };
    problem.map_or(Ok(()), |problem| {
        Err(ErrorKind::BadOption
            .because(format!("the name {} {problem}; choose another with --name", quoted(name))))
    })?;
    let words = engine.game.open(None, &mut engine.library)?.lexicon().count();
    let ((bytes, extension), folder) = (list.as_file(), files::user_folder().map_err(refusal)?);
    let path = folder.join(format!("{name}.{extension}"));
    let kept = files::DataPath::default().confined().find(name, WordList::EXTENSIONS).ok();
    if let Some(kept) = kept.filter(|kept| files::read(kept).is_ok_and(|old| old != bytes)) {
        return Err(ErrorKind::BadOption.because(format!(
            "{} holds another list; remove it, or choose another --name",
            kept.display()
        )));
    }
    files::write_atomically(&path, |out| out.write_all(bytes)).map_err(refusal)?;
    Ok(Added { name: name.into(), path, words })
}

/// The bundled list, and those on the data path.
pub fn lexicon_names(engine: &Engine) -> Vec<String> {
    let options = &engine.library.options;
    let mut names = vec!["english".into()];
    for name in options
        .data_path
        .names(WordList::EXTENSIONS)
        .into_iter()
        .chain([&options.first_words, &options.words].map(|words| words.name().into()))
    {
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    names
}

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
        Ok(files::user_folder().map_err(refusal)?.join("settings.toml"))
    }

    pub fn load() -> Result<Self, Error> {
        let Some(path) = Self::path().ok().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let settings = files::parse_versioned(&files::read_text(&path).map_err(refusal)?, VERSION);
        settings.map_err(|problem| refusal(FileError::new(path.display(), problem)))
    }

    /// Changes the file. One that cannot be read is left as it is.
    pub fn update(change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let mut settings = Self { version: VERSION, ..Self::load()? };
        change(&mut settings);
        let text = toml::to_string(&settings).unwrap_or_default();
        files::write_atomically(&Self::path()?, |out| out.write_all(text.as_bytes()))
            .map_err(refusal)
    }

    /// A remembered list gives way to one that was chosen just now, or that a game record names.
    pub fn apply(&self, engine: &mut Engine) -> Result<(), Error> {
        engine.set_option("Ban", &self.banned.join(" "))?;
        engine.set_option("Allow", &self.allowed.join(" "))?;
        if let Some(lexicon) =
            self.lexicon.as_ref().filter(|_| !engine.library.options.words_are_chosen)
        {
            engine.set_option("Lexicon", lexicon)?;
            engine.library.options.words_are_chosen = false;
        }
        Ok(())
    }
}
