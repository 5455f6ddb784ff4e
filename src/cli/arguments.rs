//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use crate::engine::Engine;
use crate::error::Error;

/// A fast, strong engine for Scrabble and other word games.
///
/// With no command it speaks its protocol on standard input and output.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  \
    printf 'position startpos moves 8G.QUIZ\\nrack AEINRS?\\ngo movetime 1000\\n' | cazique"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
#[command(next_help_heading = "Engine options")]
pub struct Shared {
    /// scrabble, superscrabble, crossplay, wwf, wordfeud, letterpress, backwords, or a rules file
    #[arg(long, global = true)]
    game: Option<String>,
    /// english, a name on the data path, or a word list
    #[arg(long, global = true)]
    lexicon: Option<String>,
    /// Folders in which names are looked up, with ; between them
    #[arg(long, global = true, value_name = "FOLDERS")]
    data_path: Option<String>,
    /// leaves, or score for a greedy player
    #[arg(long, global = true)]
    eval: Option<String>,
    /// A file of leave values, as `train leaves` writes
    #[arg(long, global = true, value_name = "FILE")]
    leaves: Option<String>,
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
    pub fn engine(&self) -> Result<Engine, Error> {
        let mut engine = Engine::new();
        engine.library.cache.watcher = Some(super::progress::of_building());
        for (name, value) in [
            ("DataPath", &self.data_path),
            ("Game", &self.game),
            ("Lexicon", &self.lexicon),
            ("Eval", &self.eval),
            ("Leaves", &self.leaves),
            ("Threads", &self.threads),
            ("Seed", &self.seed),
        ] {
            value.iter().try_for_each(|value| engine.set_option(name, value))?;
        }
        Ok(engine)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Speak the protocol on standard input and output
    #[command(after_help = "Example:\n  echo siu | cazique protocol --game crossplay")]
    Protocol,
    /// Play both sides without lookahead
    #[command(after_help = "Example:\n  cazique selfplay --games 1000 --json")]
    Selfplay {
        /// How many games to play
        #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        games: u32,
    },
    /// Fit the evaluation to a game and a word list
    #[command(subcommand, after_help = "Example:\n  cazique train leaves --game crossplay")]
    Train(Train),
    /// Run a fixed workload, and print its nodes and its speed
    #[command(after_help = "Example:\n  cazique bench")]
    Bench,
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

#[derive(Subcommand)]
pub enum Train {
    /// Fit leave values and winning chances by self-play
    #[command(
        after_help = "Example:\n  cazique train leaves --game polish.toml --lexicon slowa.txt"
    )]
    Leaves {
        /// How many games to learn from
        #[arg(long, default_value_t = 20_000, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        games: u32,
        /// Where to write GAME.leaves and GAME.winpct
        #[arg(long, default_value = ".", value_name = "FOLDER")]
        out: PathBuf,
    },
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}
