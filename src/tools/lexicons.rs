//! The word lists that the user keeps.

use std::path::PathBuf;

use serde::Serialize;

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, Limit};
use crate::lexicon::WordList;

#[derive(Serialize)]
pub struct Added {
    pub name: String,
    pub path: PathBuf,
    /// How many of its words the engine's game can spell.
    pub words: usize,
}

/// Copies a word list to the first folder of the data path, once the engine's game has read it.
pub fn add(engine: &mut Engine, file: &str, name: Option<&str>) -> Result<Added, Error> {
    engine.set_option("Lexicon", file)?;
    let list = engine.resources.options.words.clone();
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
    if let Some(problem) = problem {
        return Err(ErrorKind::BadOption
            .because(format!("the name {} {problem}; choose another with --name", quoted(name))));
    }
    let words = engine.game.open(None, &mut engine.resources)?.lexicon().len();
    let (bytes, extension) = list.as_file();
    let data_path = &engine.resources.options.data_path;
    let path = data_path.first()?.join(format!("{name}.{extension}"));
    let kept = data_path.clone().confined().find(name, WordList::EXTENSIONS).ok();
    if let Some(kept) =
        kept.filter(|kept| files::read(kept, Limit::Table).is_ok_and(|old| old != bytes))
    {
        return Err(ErrorKind::BadOption.because(format!(
            "{} holds another list; remove it, or choose another --name",
            kept.display()
        )));
    }
    files::save(&path, bytes)?;
    Ok(Added { name: name.into(), path, words })
}

/// The bundled list, and those on the data path.
pub fn names(engine: &Engine) -> Vec<String> {
    let options = &engine.resources.options;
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
