//! `cazique lexicon`.

use clap::{Args, Subcommand};
use itertools::Itertools;
use serde::Serialize;

use super::flags::Shared;
use super::output::{Failure, pass_on_notes, print};
use crate::engine::Engine;
use crate::error::{Error, counted};
use crate::files;
use crate::session::Settings;
use crate::tools::lexicons::{self, Added, NewList};

#[derive(Subcommand)]
pub enum Lexicon {
    /// Keep a word list with its tiles, to be chosen by name, and fit leaves to the two
    ///
    /// It goes to your data folder, or to the first of --data-path.
    #[command(
        after_help = "Example:\n  cazique lexicon add slowa.txt.gz --name OSPS --tiles polish"
    )]
    Add(AddArguments),
    /// Name the word lists that can be chosen
    #[command(after_help = "Example:\n  cazique lexicon list")]
    List,
    /// Choose the word list that you play, review and solve with from now on
    #[command(after_help = "Example:\n  cazique lexicon use CSW24")]
    Use {
        /// A name from `cazique lexicon list`, or a file
        name: String,
    },
    /// Forget a word list that was added, with its tiles and its leaves
    #[command(after_help = "Example:\n  cazique lexicon remove OSPS")]
    Remove {
        /// The name that it was added under
        name: String,
    },
}

#[derive(Args)]
pub struct AddArguments {
    /// A word list as text, a KWG file, or a DAWG of Quackle's
    file: String,
    /// What to call it [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// The encoding of text that is not Unicode, such as latin1 or windows-1250
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Leave out entries with capitals, such as Aaron and NASA, from a list in mixed case
    #[arg(long)]
    no_names: bool,
    /// How long to fit leaves; 0 skips it, and Ctrl-C ends it early [default: 15, or 0 for tiles whose leaves ship]
    #[cfg(feature = "training")]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(..=86_400))]
    fit: Option<u32>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    added: Added,
    /// How many games its leaves were fitted to.
    games: usize,
}

pub fn run(command: Lexicon, shared: &Shared) -> Result<(), Failure> {
    let engine = &mut shared.engine()?;
    match command {
        Lexicon::Add(arguments) => add(engine, &arguments, shared),
        Lexicon::List => {
            let names = lexicons::names(engine);
            print(shared, &names, &names.join("\n"))
        }
        Lexicon::Use { name } => {
            engine.set_option("Lexicon", &name)?;
            engine.prepare()?;
            pass_on_notes(engine);
            let options = &engine.resources.options;
            let list = options.words.as_ref().map(|words| words.source.clone());
            let told =
                format!("Using {} from now on.", list.as_deref().unwrap_or("each game's own list"));
            Settings::update(&files::user_folder().map_err(Error::from)?, |settings| {
                settings.lexicon = list
            })?;
            print(shared, &options.words_source(), &told)
        }
        Lexicon::Remove { name } => {
            let paths = lexicons::remove(engine, &name)?;
            if let Ok(folder) = files::user_folder()
                && Settings::load(&folder).is_ok()
            {
                Settings::update(&folder, |settings| settings.forget_list(&paths[0]))?;
            }
            let mut lines = paths.iter().map(|path| format!("Removed {}", path.display()));
            print(shared, &paths, &lines.join("\n"))
        }
    }
}

fn add(engine: &mut Engine, arguments: &AddArguments, shared: &Shared) -> Result<(), Failure> {
    #[cfg(feature = "training")]
    let seconds = arguments.fit;
    #[cfg(not(feature = "training"))]
    let seconds = Some(0);
    let (mut file, mut copies) = (arguments.file.clone(), super::input::StreamCopies::default());
    copies.replace(&mut file)?;
    let new = NewList {
        file: &file,
        name: arguments.name.as_deref(),
        encoding: arguments.encoding.as_deref(),
        no_names: arguments.no_names,
        fits: seconds.map(|seconds| seconds > 0),
    };
    let added = lexicons::add(engine, &new)?;
    pass_on_notes(engine);
    #[cfg(feature = "training")]
    let games = if added.fits { fit(engine, &added, seconds)? } else { 0 };
    #[cfg(not(feature = "training"))]
    let games = 0;
    let Added { name, path, words, tiles, .. } = &added;
    let tiles = tiles.as_ref().map(|tiles| format!(", with the tiles {tiles}")).unwrap_or_default();
    let leaves = added.fits.then(|| format!(" Fitted its leaves to {}.", counted(games, "game")));
    let (words, path, leaves) =
        (counted(*words, "word"), path.display(), leaves.unwrap_or_default());
    let text = format!("Kept {words} as {path}{tiles}.{leaves} Choose them with --lexicon {name}");
    print(shared, &Report { added, games }, &text)
}

/// Returns how many games were played.
#[cfg(feature = "training")]
fn fit(engine: &mut Engine, added: &Added, seconds: Option<u32>) -> Result<usize, Failure> {
    let chosen = seconds.map(|seconds| std::time::Duration::from_secs(seconds.into()));
    let time = chosen.unwrap_or(lexicons::FITTING_TIME);
    let (task, stop) = ("Fitting leaves; Ctrl-C ends it early", super::interrupt::stop());
    Ok(crate::tools::train::fit_list(engine, &added.path, time, &stop, task)?)
}
