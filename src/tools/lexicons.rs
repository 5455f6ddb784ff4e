//! The word lists that the user keeps.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use itertools::{Itertools, chain};
use serde::Serialize;
use web_time::Instant;

use crate::crossword::{self, GameConfig, Leaves, Variant, WinTable, game_of_list};
use crate::engine::Engine;
use crate::error::{Error, quoted};
use crate::files::{self, DataPath, FileError, Limit};
use crate::games::GAMES;
use crate::lexicon::{Bundled, Profile, WordList, beside};
use crate::search::Stop;

/// Every kind of file that may be made beside a list.
const COMPANIONS: [&str; 6] = ["tiles", "rules", "leaves", "winpct", "klv2", "klv"];

/// How long leaves are fitted to a new list, unless the user says otherwise.
pub const FITTING_TIME: Duration = Duration::from_secs(15);
/// More than a thread plays with any list of real size. A tiny list is done before its time is up.
const GAMES_A_SECOND: f64 = 1000.0;
const MOST_GAMES: usize = 5_000_000;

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

/// Where a list of this name goes, unless the name is bad or is that of another list.
fn place_for(list: &WordList, name: &str, data_path: &DataPath) -> Result<PathBuf, Error> {
    let (given, advice) = (quoted(name), "choose another with --name");
    if name.eq_ignore_ascii_case("english") || name.eq_ignore_ascii_case("default") {
        bail!(BadOption, "the name {given} is taken by the bundled list; {advice}");
    }
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        bail!(BadOption, "the name {given} may have only letters, digits, - and _; {advice}");
    }
    let (bytes, extension) = list.as_file();
    let is_other = |kept: &PathBuf| {
        files::read(kept, Limit::Table).is_ok_and(|old| old != bytes)
            && WordList::EXTENSIONS.iter().any(|kind| kind.starts_with(&files::extension(kept)))
    };
    if let Some(kept) =
        data_path.clone().confined().find(name, WordList::EXTENSIONS).ok().filter(is_other)
    {
        bail!(
            BadOption,
            "{} holds another list; remove it, or choose another --name",
            kept.display()
        );
    }
    let same = data_path.only_first()?.find(name, &[extension]).ok();
    let same = same.filter(|same| files::has_extension(same, extension));
    Ok(same.unwrap_or(data_path.first()?.join(format!("{name}.{extension}"))))
}

/// What goes beside a list: its profile, and copies of files by their extensions.
struct Companions {
    profile: Profile,
    copies: Vec<(&'static str, Vec<u8>)>,
}

impl Companions {
    fn of(list: &WordList) -> Self {
        let Profile { letters, no_names, .. } = list.profile.clone();
        Self { profile: Profile { letters, no_names, ..Profile::default() }, copies: Vec::new() }
    }

    fn add_copy(&mut self, extension: &'static str, bytes: Vec<u8>) {
        self.profile.files.push(extension.into());
        self.copies.push((extension, bytes));
    }

    /// Keeps a game and its tiles: by their names if they ship, and otherwise as copies.
    fn keep_game(&mut self, config: &GameConfig, name: &str, are_tiles_chosen: bool) {
        let game = &config.sources.game;
        if !GAMES.contains(&game.as_str()) {
            self.profile.game = Some(format!("{name}.rules"));
            return self.add_copy("rules", config.rules.to_toml().into());
        }
        self.profile.game = Some(game.clone()).filter(|game| game != GAMES[0]);
        // A choice of English is kept too, or the list's name might imply other tiles.
        self.profile.tiles =
            config.sources.tiles.clone().or(are_tiles_chosen.then(|| "english".into()));
        if self.profile.tiles.as_deref().is_some_and(|tiles| Variant::shipped_as(tiles).is_none()) {
            self.profile.tiles = Some(format!("{name}.tiles"));
            self.add_copy("tiles", config.rules.tiles.to_csv().into());
        }
    }

    /// Keeps another program's leaves that lie beside the list where it came from.
    fn keep_leaves(&mut self, original: &Path) -> Result<(), FileError> {
        for extension in ["klv2", "klv"] {
            if let Some(leaves) =
                Some(beside(original, extension)).filter(|leaves| files::is_file(leaves))
            {
                self.add_copy(extension, files::read(&leaves, Limit::Table)?);
            }
        }
        Ok(())
    }

    /// Writes nothing if that would replace a file, unless an earlier `add` made that one or it is
    /// of the same kind.
    fn save(&mut self, list: &Path, old: Profile) -> Result<(), FileError> {
        let profile = beside(list, Profile::EXTENSION);
        files::check_replaceable(&profile, "a word list's profile", Profile::is_start_of_file)?;
        for kind in self.profile.files.iter().filter(|kind| !old.files.contains(kind)) {
            let is_own = |start: &[u8]| match kind.as_str() {
                "leaves" => Leaves::is_start_of_file(start),
                "winpct" => WinTable::is_start_of_file(start),
                _ => self.copies.iter().any(|copy| copy.0 == kind && copy.1.starts_with(start)),
            };
            files::check_replaceable(&beside(list, kind), "a file of this list's", is_own)?;
        }
        self.profile.files.extend(old.files);
        self.profile.files.sort();
        self.profile.files.dedup();
        // The profile comes first, since it names the files that a failure must clear away.
        if self.profile != Profile::default() || files::is_file(&profile) {
            files::save(&profile, self.profile.to_toml())?;
        }
        self.copies.iter().try_for_each(|(kind, bytes)| files::save(&beside(list, kind), bytes))
    }
}

/// Copies a word list, with its tiles and its game, to the first folder of the data path. The
/// engine is left with that list.
pub fn add(engine: &mut Engine, new: &NewList) -> Result<Added, Error> {
    let data_path = engine.resources.options.data_path.clone();
    let list = WordList::find_encoded(new.file, &data_path, new.encoding);
    let mut list = list.map_err(|error| error.within("Lexicon"))?;
    let path = place_for(&list, new.name.unwrap_or(list.name()), &data_path)?;
    // A profile without its list was left by an attempt that failed, and says nothing of this one.
    let old = Profile::of(&path).ok().filter(|_| files::is_file(&path)).unwrap_or_default();
    let (name, as_given) = (files::short_name(&path), list.clone());
    let original = list.path.clone().filter(|original| *original != path);

    // What its old name told of it must outlast that name. Failing that, the new name may tell, or
    // what was kept when it was last added.
    list.profile.letters = list.graph_letters();
    list.profile.no_names |= new.no_names;
    if list.profile.tiles.is_none() && list.profile.game.is_none() && list.language().is_none() {
        list = list.kept_at(&path);
        (list.profile.tiles, list.profile.game) = (old.tiles.clone(), old.game.clone());
    }
    if let Some(game) = game_of_list(&list).filter(|_| !engine.resources.options.game_is_chosen) {
        engine.set_option("Game", &game)?;
    }
    engine.use_words(list.clone());
    let words = engine.start_position()?.lexicon().len();

    let (mut companions, mut fits) = (Companions::of(&list), false);
    if let Ok(configs) = engine.loader.configs("lexicon add") {
        let config = configs.by_options(&mut engine.resources)?;
        let are_tiles_chosen = engine.resources.options.tiles.is_some();
        companions.keep_game(&config, &name, are_tiles_chosen);
        if list.has_unknown_letters() && companions.profile.tiles.is_some() {
            companions.profile.letters =
                config.rules.tiles.alphabet.labels().map(String::from).collect();
        }
        let lacks_leaves = !configs.variant.has_trained_leaves(&config.rules);
        fits = new.fits.unwrap_or(lacks_leaves);
        if fits {
            companions.profile.files.extend(["leaves", "winpct"].map(String::from));
        } else if let Some(original) = original.filter(|_| lacks_leaves) {
            companions.keep_leaves(&original)?;
        }
    }
    // Another program may have taken the name while this list was being indexed.
    let _turn = files::take_turn_in(files::folder_of(&path));
    place_for(&as_given, &name, &data_path)?;
    if files::is_file(&path) {
        companions.save(&path, Profile::of(&path).unwrap_or_default())?;
    } else {
        // The list comes last, so that it is never found without its tiles.
        remove_companions(&path)?;
        let kept = companions
            .save(&path, Profile::default())
            .and_then(|()| files::save(&path, list.as_file().0));
        kept.inspect_err(|_| _ = remove_companions(&path))?;
    }
    Ok(Added { name, path, words, tiles: companions.profile.tiles, fits })
}

/// Fits leaves and winning chances to the engine's word list for some time, or until `stop`, and
/// keeps them beside the list. The engine's watcher hears of it as `task`. Returns the games played.
#[cfg(any(feature = "training", feature = "page"))]
pub fn fit_list(
    engine: &mut Engine,
    list: &Path,
    time: Duration,
    stop: &Stop,
    task: &str,
) -> Result<usize, Error> {
    let Engine { pool, loader, resources, .. } = engine;
    let config = loader.configs("fitting leaves")?.by_options(resources)?;
    let (seed, threads) = (resources.options.seed, resources.options.threads);
    let deals = (time.as_secs_f64() * GAMES_A_SECOND) as usize * threads;
    let batch = crossword::Batch { deals: deals.min(MOST_GAMES), seed, threads };
    let watch = |done: f64| resources.cache.watcher.iter().for_each(|tell| tell(task, done));
    let (start, games) = (Instant::now(), AtomicUsize::new(0));
    let time_used = || if stop.is_stopped() { 1.0 } else { start.elapsed().div_duration_f64(time) };
    let (leaves, winning) = pool.run(threads, || {
        crossword::train_in_time(&config, config.lexicon.name(), batch, time_used, || {
            games.fetch_add(1, Relaxed);
            watch(time_used().min(0.99));
        })
    });
    watch(1.0);
    // The winning chances are used only with the leaves, so they are written first.
    files::write_atomically(&beside(list, "winpct"), |out| winning.write(out))?;
    files::write_atomically(&beside(list, "leaves"), |out| leaves.write(out))?;
    Ok(games.into_inner())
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
    let Some(list) = list else {
        bail!(BadOption, "no word list is kept as {} in {}", quoted(name), folder.display());
    };
    files::remove(&list).map_err(|error| FileError::new(list.display(), error))?;
    Ok([vec![list.clone()], remove_companions(&list)?].concat())
}

/// Removes a list's profile and the files that it names, and returns them.
fn remove_companions(list: &Path) -> Result<Vec<PathBuf>, FileError> {
    let made = Profile::of(list).unwrap_or_default().files;
    let kinds = COMPANIONS.into_iter().filter(|kind| made.iter().any(|made| made == kind));
    let profile = beside(list, Profile::EXTENSION);
    let has_profile =
        files::read(&profile, Limit::Settings).is_ok_and(|bytes| Profile::is_start_of_file(&bytes));
    let companions = kinds.map(|kind| beside(list, kind)).chain(has_profile.then_some(profile));
    let paths: Vec<_> = companions.filter(|path| files::is_file(path)).collect();
    for path in &paths {
        files::remove(path).map_err(|error| FileError::new(path.display(), error))?;
    }
    Ok(paths)
}

/// The bundled lists, and those on the data path.
pub fn names(engine: &Engine) -> Vec<String> {
    let options = &engine.resources.options;
    let bundled = Bundled::ALL.map(|list| list.name.to_owned());
    let chosen = chain(&options.first_words, &options.words).map(|words| words.name().into());
    chain!(bundled, options.data_path.names(WordList::EXTENSIONS), chosen).unique().collect()
}
