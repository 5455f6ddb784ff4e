//! The program: arguments in, results and progress out.

mod arguments;
mod progress;

use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::process::ExitCode;

use clap::Parser;
use serde::Serialize;

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::tools;
use arguments::{Arguments, Command, Shared, Train};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("standard input or output: {0}")]
    Stream(#[from] io::Error),
}

/// The whole of the `cazique` program.
pub fn main() -> ExitCode {
    let Arguments { command, shared } = Arguments::parse();
    match run(command.unwrap_or(Command::Protocol), &shared) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(Failure::Stream(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command, shared: &Shared) -> Result<(), Failure> {
    match command {
        Command::Protocol => {
            Ok(shared.engine()?.serve(BufReader::new(io::stdin()), io::stdout())?)
        }
        Command::Selfplay { games } => {
            let (mut engine, bar) = (prepared(shared)?, progress::of(games.into(), "games"));
            let summary = tools::selfplay(&mut engine, games as usize, || bar.inc(1))?;
            bar.finish_and_clear();
            let (turns, score, seconds) = (summary.turns, summary.mean_score, summary.seconds);
            let text =
                format!("{games} games, {turns} turns, mean score {score:.1}, {seconds:.2} s");
            print(shared, &summary, &text)
        }
        Command::Train(Train::Leaves { games, out }) => {
            let (mut engine, bar) = (prepared(shared)?, progress::of(games.into(), "games"));
            let trained = tools::train_leaves(&mut engine, games as usize, &out, || bar.inc(1))?;
            bar.finish_and_clear();
            let text = format!(
                "setoption name Leaves value {}\nsetoption name WinPctTable value {}",
                trained.leaves.display(),
                trained.win_table.display()
            );
            print(shared, &trained, &text)
        }
        Command::Bench => {
            let bench = tools::bench()?;
            print(shared, &bench, &format!("{} nodes {} nps", bench.nodes, bench.nps))
        }
        Command::Train(Train::Other(words)) => Err(unsupported("train ", &words).into()),
        Command::Other(words) => Err(unsupported("", &words).into()),
    }
}

fn unsupported(parent: &str, words: &[OsString]) -> Error {
    let name = words.first().map(|word| word.to_string_lossy()).unwrap_or_default();
    let name = quoted(&format!("{parent}{name}"));
    ErrorKind::Unsupported.because(format!("unsupported command {name}; see cazique --help"))
}

/// An engine with its data loaded, and any remarks on that data passed on.
fn prepared(shared: &Shared) -> Result<Engine, Failure> {
    let mut engine = shared.engine()?;
    engine.prepare()?;
    engine.take_notes().iter().try_for_each(|note| writeln!(io::stderr(), "note: {note}"))?;
    Ok(engine)
}

fn print(shared: &Shared, result: &impl Serialize, text: &str) -> Result<(), Failure> {
    let json = serde_json::to_string(result).map_err(io::Error::from);
    Ok(writeln!(io::stdout(), "{}", if shared.json { json? } else { text.into() })?)
}
