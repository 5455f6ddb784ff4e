//! The word lists that the user keeps.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Settings;
use crate::crossword::{GameConfig, Leaves, WinTable};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, DataPath, FileError, Limit};
use crate::games::GAMES;
use crate::lexicon::{Language, Profile, WordList, beside};

/// Every kind of file that may be made beside a list.
const COMPANIONS: [&str; 6] = ["tiles", "rules", "leaves", "winpct", "klv2", "klv"];

/// A word list to keep. Its game and its tiles are the engine's.
pub struct NewList<'a> {
    pub file: &'a str,
    pub name: Option<&'a str>,
    pub encoding: Option<&'a str>,
    pub no_names: bool,
    /// Whether leaves will be fitted to it. By default they are, unless some ship for its tiles.
    pub fits: Option<bool>,
}

#[derive(Serialize)]
pub struct Added {
    pub name: String,
    pub path: PathBuf,
    /// How many of its words the engine's game can spell.
    pub words: usize,
    /// The tiles that it keeps, unless they are the game's own.
    pub tiles: Option<String>,
    /// Whether the caller is to fit leaves to it now.
    #[serde(skip)]
    pub fits: bool,
}

#[derive(Debug, thiserror::Error)]
enum KeepError {
    #[error("the name {} is taken by the bundled list; choose another with --name", quoted(.0))]
    BundledName(String),
    #[error("the name {} may have only letters, digits, - and _; choose another with --name", quoted(.0))]
    BadName(String),
    #[error("{} holds another list; remove it, or choose another --name", .0.display())]
    Taken(PathBuf),
    #[error("no word list is kept as {} in {}", quoted(name), folder.display())]
    NotKept { name: String, folder: PathBuf },
}

impl From<KeepError> for Error {
    fn from(error: KeepError) -> Self {
        ErrorKind::BadOption.of(error)
    }
}

/// Where a list of this name goes, unless the name is bad or is that of another list.
fn place_for(list: &WordList, name: &str, data_path: &DataPath) -> Result<PathBuf, Error> {
    if name.eq_ignore_ascii_case("english") || name.eq_ignore_ascii_case("default") {
        return Err(KeepError::BundledName(name.into()).into());
    }
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        return Err(KeepError::BadName(name.into()).into());
    }
    let (bytes, extension) = list.as_file();
    let is_other = |kept: &PathBuf| {
        files::read(kept, Limit::Table).is_ok_and(|old| old != bytes)
            && WordList::EXTENSIONS.iter().any(|kind| kind.starts_with(&files::extension(kept)))
    };
    if let Some(kept) =
        data_path.clone().confined().find(name, WordList::EXTENSIONS).ok().filter(is_other)
    {
        return Err(KeepError::Taken(kept).into());
    }
    let same = data_path
        .only_first()?
        .find(name, &[extension])
        .ok()
        .filter(|same| files::has_extension(same, extension));
    Ok(same.unwrap_or(data_path.first()?.join(format!("{name}.{extension}"))))
}

/// The files that go beside a list, by their extensions, and the profile that names them.
struct Companions {
    profile: Profile,
    files: Vec<(&'static str, Vec<u8>)>,
}

impl Companions {
    /// Keeps a game and its tiles: by their names if they ship, and otherwise as copies.
    fn keep_game(&mut self, config: &GameConfig, name: &str) {
        let game = &config.sources.game;
        self.profile.game = Some(game.clone()).filter(|game| game != GAMES[0]);
        if !GAMES.contains(&game.as_str()) {
            self.profile.game = Some(format!("{name}.rules"));
            self.files.push(("rules", config.rules.to_toml().into()));
            return;
        }
        self.profile.tiles = config.sources.tiles.clone();
        let ships = |tiles: &str| Language::find(tiles).is_some() || GAMES.contains(&tiles);
        if let Some(tiles) = self.profile.tiles.as_mut().filter(|tiles| !ships(tiles)) {
            *tiles = format!("{name}.tiles");
            self.files.push(("tiles", config.rules.tiles.to_csv().into()));
        }
    }

    /// Refuses to replace any file but one that an earlier `add` made, or one of the same kind.
    fn check(&self, list: &Path, old: &Profile) -> Result<(), FileError> {
        let profile = beside(list, Profile::EXTENSION);
        files::check_replaceable(&profile, "a word list's profile", Profile::is_start_of_file)?;
        self.profile.files.iter().filter(|kind| !old.files.contains(kind)).try_for_each(|kind| {
            let new = self.files.iter().find(|file| file.0 == kind);
            files::check_replaceable(&beside(list, kind), "a file of this list's", |start| {
                match kind.as_str() {
                    "leaves" => Leaves::is_start_of_file(start),
                    "winpct" => WinTable::is_start_of_file(start),
                    _ => new.is_some_and(|(_, bytes)| bytes.starts_with(start)),
                }
            })
        })
    }
}

/// Copies a word list, with its tiles and its game, to the first folder of the data path. The
/// engine is left with that list.
pub fn add(engine: &mut Engine, new: &NewList) -> Result<Added, Error> {
    let data_path = engine.resources.options.data_path.clone();
    let mut list = WordList::find_encoded(new.file, &data_path, new.encoding)
        .map_err(|error| error.within("Lexicon"))?;
    let path = place_for(&list, new.name.unwrap_or(list.name()), &data_path)?;
    let name = files::short_name(&path);
    let old = Profile::of(&path).unwrap_or_default();
    let original = list.path.clone().unwrap_or_default();

    // What its old name told of it must outlast that name. Failing that, the new name may tell.
    list.profile.letters = list.graph_letters();
    list.profile.no_names |= new.no_names;
    if list.profile.tiles.is_none() && list.profile.game.is_none() && list.language().is_none() {
        list = list.kept_at(&path);
        (list.profile.tiles, list.profile.game) = (old.tiles.clone(), old.game.clone());
    }
    let mut companions = Companions {
        profile: Profile { tiles: None, game: None, files: Vec::new(), ..list.profile.clone() },
        files: Vec::new(),
    };
    let has_unknown_letters = list.has_unknown_letters();
    engine.use_words(list.clone());
    let words = engine.start_position()?.lexicon().len();

    let mut fits = false;
    if let Ok(configs) = engine.loader.configs("") {
        let config = configs.by_options(&mut engine.resources)?;
        companions.keep_game(&config, &name);
        if engine.resources.options.tiles.is_some() && companions.profile.game.is_none() {
            companions.profile.tiles.get_or_insert("english".into());
        }
        if has_unknown_letters && engine.resources.options.tiles.is_some() {
            companions.profile.letters =
                config.rules.tiles.alphabet.labels().map(String::from).collect();
        }
        fits = new.fits.unwrap_or(!configs.variant.has_trained_leaves(&config.rules));
    }
    for kind in ["klv2", "klv"] {
        let leaves = beside(&original, kind);
        if !fits && companions.profile.tiles.is_some() && leaves.is_file() {
            companions.files.push((kind, files::read(&leaves, Limit::Table)?));
        }
    }
    let fitted = ["leaves", "winpct"].into_iter().filter(|_| fits);
    let made = companions.files.iter().map(|file| file.0).chain(fitted).map(String::from);
    companions.profile.files = made
        .filter(|kind| {
            beside(&original, kind) != beside(&path, kind) || !beside(&path, kind).exists() || fits
        })
        .collect();
    companions.check(&path, &old)?;
    let Companions { mut profile, files: contents } = companions;
    profile.files.extend(old.files);
    profile.files.sort();
    profile.files.dedup();

    // The list comes last, so that it is never found without its tiles.
    contents.iter().try_for_each(|(kind, bytes)| files::save(&beside(&path, kind), bytes))?;
    if profile != Profile::default() {
        files::save(&beside(&path, Profile::EXTENSION), profile.to_toml())?;
    }
    if !path.exists() {
        files::save(&path, list.as_file().0)?;
    }
    Ok(Added { name, path, words, tiles: profile.tiles, fits })
}

/// Removes a list from the first folder of the data path, with the files that were made beside it.
/// Returns what was removed.
pub fn remove(engine: &Engine, name: &str) -> Result<Vec<PathBuf>, Error> {
    let data_path = &engine.resources.options.data_path;
    let folder = data_path.first()?;
    let is_list = |path: &PathBuf| {
        path.parent() == Some(&folder)
            && WordList::EXTENSIONS.contains(&files::extension(path).as_str())
    };
    let list = data_path.only_first()?.find(name, WordList::EXTENSIONS).ok().filter(is_list);
    let list =
        list.ok_or_else(|| KeepError::NotKept { name: name.into(), folder: folder.clone() })?;
    let made = Profile::of(&list).unwrap_or_default().files;
    let kinds = COMPANIONS.into_iter().filter(|kind| made.iter().any(|made| made == kind));
    let profile = beside(&list, Profile::EXTENSION);
    let has_profile =
        files::read(&profile, Limit::Settings).is_ok_and(|bytes| Profile::is_start_of_file(&bytes));
    let companions = kinds.map(|kind| beside(&list, kind)).chain(has_profile.then_some(profile));
    let paths: Vec<_> =
        [list.clone()].into_iter().chain(companions).filter(|path| path.is_file()).collect();
    for path in &paths {
        std::fs::remove_file(path).map_err(|error| FileError::new(path.display(), error))?;
    }
    let is_it = |chosen: &mut String| {
        chosen.eq_ignore_ascii_case(&files::short_name(&list)) || Path::new(chosen) == list
    };
    if Settings::load().is_ok_and(|mut settings| settings.lexicon.take_if(is_it).is_some()) {
        Settings::update(|settings| settings.lexicon = None)?;
    }
    Ok(paths)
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
