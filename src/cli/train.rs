//! `cazique train`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};

use super::flags::Shared;
use super::output::{Failure, prepared, print};
use super::progress;
use crate::crossword::{Inputs, Net, Opponent};
use crate::engine::Engine;
use crate::error::Error;
use crate::files::{FileError, Limit};
use crate::tools::train::{self, Course, Ingredient, Recipe, Round, ShardOrder, Step};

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
    /// Train a value network by self-play, with PyTorch; the same command resumes a run
    #[command(after_help = "Example:\n  cazique train net --game wwf --out wwf-run")]
    Net(NetArguments),
    /// Play one shard of a network's training data, as the workers of a cluster do
    #[command(after_help = "Example:\n  cazique train shard --number 7 --out 00007.shard")]
    Shard {
        /// With the seed, this settles the deals
        #[arg(long, value_name = "N")]
        number: u32,
        /// How many games it holds
        #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..=2000))]
        games: u32,
        /// Play the greedy player, and not both sides
        #[arg(long)]
        against_greedy: bool,
        /// The games of the run, as for `train net`
        #[arg(long, value_name = "GAME,…", value_delimiter = ',')]
        mix: Vec<Ingredient>,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

#[derive(Args)]
pub struct NetArguments {
    /// The folder of the run
    #[arg(long, default_value = "net-run", value_name = "FOLDER")]
    out: PathBuf,
    /// How many rounds of self-play, fitting and a match
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// Shards of self-play in a round
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    shards: u32,
    /// Games in a shard, which takes about half a megabyte for each
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..=2000))]
    games: u32,
    /// How many of the latest shards are learned from
    #[arg(long, default_value_t = 80, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    buffer: u32,
    /// Steps of the optimiser in a round
    #[arg(long, default_value_t = 4000, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    steps: u32,
    /// Positions in a step; a GPU takes 512 as quickly as 32
    #[arg(long, default_value_t = train::usual_batch() as u32, value_name = "N", value_parser = value_parser!(u32).range(32..=8192))]
    batch: u32,
    /// Learn from these games by turns, each as GAME[:LEXICON][+shuffled], for a network that serves any
    #[arg(long, value_name = "GAME,…", value_delimiter = ',')]
    mix: Vec<Ingredient>,
    /// Go on from the weights of this network's file
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Play each round's shards while the round before is fitted, which keeps a GPU and the cores busy
    #[arg(long)]
    overlap: bool,
    /// Deals in each round's match against the leaves
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pairs: u32,
    /// The Python that has PyTorch
    #[arg(long, default_value = "python3", value_name = "PROGRAM")]
    python: OsString,
    /// Play the shards on the Dask cluster at this address
    #[arg(long, value_name = "ADDRESS")]
    scheduler: Option<String>,
}

/// The file of a network that a new run can start from.
fn read_start(path: &std::path::Path) -> Result<Vec<u8>, FileError> {
    let bytes = super::input::read(path, Limit::Collection)?;
    match Net::read("", &bytes).map_err(|fault| FileError::of(path.display(), fault))?.inputs() {
        Inputs::LATEST => Ok(bytes),
        _ => Err(FileError::new(path.display(), "a run cannot start from a network of version 1")),
    }
}

pub fn run(command: Train, shared: &Shared) -> Result<(), Failure> {
    // A network's run must be the same on every machine, so it goes by its flags alone.
    let is_personal = matches!(command, Train::Leaves { .. });
    let engine =
        &mut prepared(if is_personal { shared.personal_engine()? } else { shared.engine()? })?;
    match command {
        Train::Leaves { games, out } => {
            let bar = progress::of(games.into(), "games");
            let trained = train::train_leaves(engine, games as usize, &out, || bar.inc(1))?;
            bar.finish_and_clear();
            let leaves = trained.leaves.display();
            let table = trained.win_table.display();
            print(
                shared,
                &trained,
                &format!(
                    "setoption name Leaves value {leaves}\nsetoption name WinPctTable value {table}"
                ),
            )
        }
        Train::Shard { number, games, against_greedy, mix, out } => {
            let opponent = if against_greedy { Opponent::Greedy } else { Opponent::Itself };
            let (number, games) = (number as usize, games as usize);
            let order = ShardOrder { number, games, opponent, mix };
            Ok(train::write_shard(engine, &order, &out)?)
        }
        Train::Net(arguments) => train_net(engine, arguments, shared),
    }
}

fn train_net(engine: &mut Engine, arguments: NetArguments, shared: &Shared) -> Result<(), Failure> {
    let start = arguments.start.as_deref().map(read_start).transpose().map_err(Error::from)?;
    let recipe = Recipe {
        options: shared.training_flags(),
        seed: engine.resources.options.seed,
        shards: arguments.shards as usize,
        games: arguments.games as usize,
        buffer: arguments.buffer as usize,
        steps: arguments.steps as usize,
        batch: arguments.batch as usize,
        mix: arguments.mix,
        start: start.as_deref().map(xxhash_rust::xxh3::xxh3_64),
        overlap: arguments.overlap,
    };
    let course = Course {
        recipe,
        rounds: arguments.rounds as usize,
        pairs: arguments.pairs as usize,
        folder: arguments.out,
        python: arguments.python,
        start,
        scheduler: arguments.scheduler,
    };
    let bar = progress::of(0, "");
    let say = |text: String| bar.suspend(|| _ = writeln!(io::stderr(), "{text}"));
    let trained = train::train_net(engine, &course, |step| match step {
        Step::Began { plot, rounds_done } => say(format!(
            "{rounds_done} of {} rounds are done; watch {}",
            course.rounds,
            plot.display()
        )),
        Step::Working { task, done, of } => {
            if bar.message() != task {
                bar.reset();
                bar.set_length(of as u64);
                bar.set_message(task);
            }
            bar.set_position(done as u64);
        }
        Step::Ended(round) => say(describe(round)),
    })?;
    bar.finish_and_clear();
    print(shared, &trained, &format!("setoption name Net value {}", trained.net.display()))
}

fn describe(Round { round, loss, against_greedy, against_leaves, .. }: &Round) -> String {
    let greedy =
        against_greedy.map(|score| format!("; against greedy play, {score}")).unwrap_or_default();
    format!("round {round}: loss {loss:.2}{greedy}; against the leaves, {against_leaves}")
}
