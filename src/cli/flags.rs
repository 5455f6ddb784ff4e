//! The flags that several commands share: the engine's options, and the limits of a search.

use std::path::Path;

use clap::Args;
use itertools::Itertools;

use super::input::StreamCopies;
use crate::common::Mode;
use crate::crossword::game_of_list;
use crate::engine::{Engine, Go};
use crate::error::Error;
use crate::games::GAMES;
use crate::session::Settings;
use crate::{files, protocol};

#[derive(Args)]
#[command(next_help_heading = "Engine options")]
pub struct Shared {
    /// scrabble, superscrabble, crossplay, wwf, wordfeud, letterpress, backwords, or a rules file
    #[arg(long, global = true)]
    pub game: Option<String>,
    /// A language such as swedish, a set of Wordfeud's such as wordfeud-swedish, or a table of tiles
    #[arg(long, global = true)]
    tiles: Option<String>,
    /// english, american, a name on the data path, or a word list [default: the game's own]
    #[arg(long, global = true)]
    lexicon: Option<String>,
    /// Folders in which names are looked up, with ; between them
    #[arg(long, global = true, value_name = "FOLDERS")]
    data_path: Option<String>,
    /// net, leaves, or score for a greedy player [default: the strongest, but leaves in selfplay]
    #[arg(long, global = true)]
    eval: Option<String>,
    /// A file of leave values, from `train leaves` or as KLV or CSV
    #[arg(long, global = true, value_name = "FILE")]
    leaves: Option<String>,
    /// A table of winning chances, from `train leaves`
    #[arg(long, global = true, value_name = "FILE")]
    win_table: Option<String>,
    /// A value network, from `train net`
    #[arg(long, global = true, value_name = "FILE")]
    net: Option<String>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<String>,
    /// Seeds every random choice
    #[arg(long, global = true, value_name = "N")]
    seed: Option<String>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Shared {
    /// The flags that choose a game and its data: each with its option, and its value if it is given.
    fn data(&self) -> impl Iterator<Item = (&'static str, &'static str, &String)> {
        let flags = [
            ("data-path", "DataPath", &self.data_path),
            ("game", "Game", &self.game),
            ("tiles", "LetterDistribution", &self.tiles),
            ("lexicon", "Lexicon", &self.lexicon),
            ("eval", "Eval", &self.eval),
            ("leaves", "Leaves", &self.leaves),
            ("win-table", "WinPctTable", &self.win_table),
            ("net", "Net", &self.net),
        ];
        flags.into_iter().filter_map(|(flag, option, value)| Some((flag, option, value.as_ref()?)))
    }

    /// Reads any data that comes by a pipe or by standard input. It can be used while the result is kept.
    pub fn copy_streams(&mut self) -> Result<StreamCopies, Error> {
        let Self { game, tiles, lexicon, leaves, win_table, net, .. } = self;
        let mut copies = StreamCopies::default();
        let mut values = [game, tiles, lexicon, leaves, win_table, net].into_iter().flatten();
        values.try_for_each(|value| copies.replace(value)).map(|()| copies)
    }

    pub fn data_options(&self) -> Vec<(String, String)> {
        self.data().map(|(_, option, value)| (option.into(), value.clone())).collect()
    }

    /// The flags that give another process the same game, whatever its folder.
    pub fn training_flags(&self) -> Vec<(String, String)> {
        let flags = self.data().filter(|(flag, ..)| !["eval", "net"].contains(flag));
        let is_file = |value: &str| Path::new(value).is_file() && !GAMES.contains(&value);
        let anywhere = |value: &String| {
            if is_file(value) { files::source(value, Path::new(value)) } else { value.clone() }
        };
        flags.map(|(flag, _, value)| (flag.into(), anywhere(value))).collect()
    }

    pub fn engine(&self) -> Result<Engine, Error> {
        let mut engine = Engine::new();
        engine.resources.cache.watcher = Some(super::progress::of_building());
        self.data().try_for_each(|(_, option, value)| engine.set_option(option, value))?;
        for (option, value) in [("Threads", &self.threads), ("Seed", &self.seed)] {
            if let Some(value) = value {
                engine.set_option(option, value)?;
            }
        }
        self.take_game_of_list(&mut engine)?;
        Ok(engine)
    }

    /// An engine for a person, with the word list and the amendments that they have settled on.
    pub fn personal_engine(&self) -> Result<Engine, Error> {
        let mut engine = self.engine()?;
        let settings =
            files::user_folder().map_or(Ok(Settings::default()), |at| Settings::load(&at));
        if let Err(error) = settings.and_then(|settings| settings.apply(&mut engine)) {
            engine.remark(format!("a remembered choice cannot be used: {error}"));
        }
        self.take_game_of_list(&mut engine)?;
        Ok(engine)
    }

    /// The game that was kept with the word list, unless another is asked for.
    fn take_game_of_list(&self, engine: &mut Engine) -> Result<(), Error> {
        let words = engine.resources.options.words.as_deref();
        let game = words.and_then(game_of_list).filter(|_| self.game.is_none());
        game.map_or(Ok(()), |game| engine.set_option("Game", &game))
    }
}

/// The limits of each search.
#[derive(Args)]
#[command(next_help_heading = "Search limits")]
pub struct Limits {
    /// Milliseconds for each position [default: about 1000]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Plies for each position
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Anything that may follow `go` in the protocol, such as "sim iterations 500"
    #[arg(long, value_name = "WORDS")]
    go: Option<String>,
}

impl Limits {
    pub fn go(&self) -> Result<Go, Error> {
        let words = [
            self.go.clone(),
            self.movetime.map(|time| format!("movetime {time}")),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("nodes {nodes}")),
        ];
        finite_limits(&words.iter().flatten().join(" "))
    }
}

/// What may follow `go`, where a move is needed and nobody will say `stop`.
pub fn finite_limits(text: &str) -> Result<Go, Error> {
    let go = protocol::read_limits(text)?;
    ensure!(!go.limits.infinite, BadLimit, "an infinite search would never end here");
    ensure!(go.limits.mode != Mode::Infer, BadLimit, "infer gives no move, and one is needed here");
    Ok(go)
}
