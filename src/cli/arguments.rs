//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

use super::flags::{Limits, Shared};

/// A fast, strong engine for Scrabble and other word games.
///
/// With no command it opens its REPL on a terminal, and speaks its protocol on a pipe.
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

#[derive(Subcommand)]
pub enum Command {
    /// Play and study at a prompt
    #[command(after_help = "Example:\n  cazique repl --game crossplay")]
    #[cfg(feature = "repl")]
    Repl,
    /// Open the board in a browser
    #[command(after_help = "Example:\n  cazique serve --port 9000")]
    #[cfg(feature = "server")]
    Serve {
        /// The port on 127.0.0.1 [default: 8787, or any that is free]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Only print the address
        #[arg(long)]
        no_open: bool,
    },
    /// Grade every turn of recorded games, and sum up a season
    #[command(after_help = "Example:\n  cazique review games/ --player ann --out season.html")]
    Review(super::review::Arguments),
    /// Solve your own mistakes again, puzzles from self-play, or anagrams
    #[command(
        after_help = "Example:\n  cazique drill games/ --player ann\n  cazique drill --anagrams 7"
    )]
    Drill(super::drill::Arguments),
    /// Rank the moves of every position in some files
    #[command(
        alias = "analyze",
        after_help = "Example:\n  cazique analyse positions.cgp --movetime 100 --json"
    )]
    Analyse(super::analyse::Arguments),
    /// Read the position from a screenshot of Crossplay, Wordfeud, Words With Friends or Letterpress
    #[command(after_help = "Example:\n  cazique scan screenshot.png")]
    Scan {
        /// A PNG or a JPEG, or - for standard input
        picture: PathBuf,
    },
    /// Check positions against their expected answers
    #[command(after_help = "Example:\n  cazique suite positions/endgames.cgp --movetime 500")]
    Suite {
        /// Files with a position on each line, folders of them, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        limits: Limits,
    },
    /// Find the highest-scoring play on each grid of a file
    #[command(after_help = "Example:\n  cazique solve puzzles.txt --lexicon sowpods.txt")]
    Solve {
        /// Grids, each with a rack [default: standard input]
        file: Option<PathBuf>,
    },
    /// Say whether each second grid follows legally from the one before it
    #[command(after_help = "Example:\n  cazique score < pairs.txt")]
    Score {
        /// Pairs of grids [default: standard input]
        file: Option<PathBuf>,
    },
    /// Keep, choose and remove word lists
    #[command(subcommand, after_help = "Example:\n  cazique lexicon add words.txt --name CSW24")]
    Lexicon(super::lexicons::Lexicon),
    /// Speak the protocol on standard input and output
    #[command(after_help = "Example:\n  echo siu | cazique protocol --game crossplay")]
    Protocol,
    /// Play both sides without lookahead
    #[command(after_help = "Example:\n  cazique selfplay --games 1000 --json")]
    Selfplay {
        /// How many games to play
        #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        games: u32,
        /// Keep each game in this folder
        #[arg(long, value_name = "FOLDER")]
        save: Option<PathBuf>,
    },
    /// Play two engines, or two sets of options, on paired deals
    #[command(
        after_help = "Example:\n  cazique match --go gen --their-option Eval=leaves --sprt 50,53"
    )]
    Match(super::matches::Arguments),
    /// Fit the evaluation to a game and a word list
    #[command(subcommand, after_help = "Example:\n  cazique train leaves --game crossplay")]
    #[cfg(feature = "training")]
    Train(super::train::Train),
    /// Run a fixed workload, and print its nodes and its speed
    #[command(after_help = "Example:\n  cazique bench")]
    Bench,
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Example:\n  cazique completions bash > ~/.local/share/bash-completion/completions/cazique"
    )]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}
