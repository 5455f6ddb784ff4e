//! The program: arguments in, results and progress out.

mod analyse;
mod arguments;
mod board;
mod draw;
mod drill;
mod explanation;
mod flags;
mod grids;
mod hangup;
mod input;
mod interrupt;
mod lexicons;
mod matches;
mod output;
mod progress;
#[cfg(feature = "repl")]
mod repl;
mod review;
mod scan;
mod suite;
#[cfg(feature = "training")]
mod train;

use std::ffi::OsString;
use std::io::{self, BufReader, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::error::counted;
use crate::session::Session;
use crate::tools;
#[cfg(feature = "server")]
use crate::web;
use arguments::{Arguments, Command};
use flags::Shared;
use output::{Failure, Status, complain, pass_on_notes, prepared, print};

/// The whole of the `cazique` program.
pub fn main() -> ExitCode {
    ExitCode::from(obey(Arguments::parse()) as u8)
}

/// The same inside another program, which `launcher` starts again. Returns the exit status.
pub fn main_with(launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    tools::launcher::set(launcher);
    let status = obey(Arguments::parse_from(["cazique".into()].into_iter().chain(arguments)));
    let _ = io::stdout().flush();
    status as u8
}

fn obey(Arguments { command, mut shared }: Arguments) -> Status {
    let copies = shared.copy_streams().map_err(Failure::from);
    match copies.and_then(|_kept| run(command.unwrap_or_else(usual_command), &shared)) {
        Ok(status) => status,
        // Whoever was reading has seen enough.
        Err(Failure::Stream(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Passed,
        Err(failure) => complain(&failure),
    }
}

/// The REPL for a person, and the protocol for a program.
fn usual_command() -> Command {
    #[cfg(feature = "repl")]
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Command::Repl;
    }
    Command::Protocol
}

fn run(command: Command, shared: &Shared) -> Result<Status, Failure> {
    match command {
        Command::Protocol => {
            let (mut session, input) =
                (Session::new(shared.engine()?), BufReader::new(io::stdin()));
            session.serve_while_reading(input, io::stdout(), Some(hangup::wait))?
        }
        #[cfg(feature = "repl")]
        Command::Repl => repl::run(shared.personal_engine()?)?,
        #[cfg(feature = "server")]
        Command::Serve { port, no_open } => {
            serve(port, !no_open && io::stdout().is_terminal(), shared)?
        }
        Command::Suite { files, limits } => return suite::run(&files, &limits, shared),
        Command::Review(arguments) => return review::run(&arguments, shared),
        Command::Analyse(arguments) => return analyse::run(&arguments, shared),
        Command::Drill(arguments) => return drill::run(&arguments, shared),
        Command::Solve { file } => grids::solve(file.as_deref(), shared)?,
        Command::Score { file } => return grids::score(file.as_deref(), shared),
        Command::Scan { picture } => scan::run(&picture, shared)?,
        Command::Lexicon(command) => lexicons::run(command, shared)?,
        Command::Selfplay { games, save } => selfplay(games, save.as_deref(), shared)?,
        Command::Match(arguments) => return matches::run(arguments, shared),
        #[cfg(feature = "training")]
        Command::Train(command) => train::run(command, shared)?,
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it is given no stream.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cazique", &mut script);
            io::stdout().write_all(&script)?;
        }
        Command::Bench => {
            let bench = tools::bench()?;
            print(shared, &bench, &format!("{} nodes {} nps", bench.nodes, bench.nps))?;
        }
    }
    Ok(Status::Passed)
}

fn selfplay(games: u32, folder: Option<&std::path::Path>, shared: &Shared) -> Result<(), Failure> {
    let mut engine = prepared(shared.personal_engine()?)?;
    let bar = progress::of(games.into(), "games");
    let summary = tools::selfplay(&mut engine, games as usize, folder, || bar.inc(1))?;
    bar.finish_and_clear();
    let tools::Summary { turns, mean_score, seconds, .. } = summary;
    let games = counted(games as usize, "game");
    let text = format!("{games}, {turns} turns, mean score {mean_score:.1}, {seconds:.2} s");
    print(shared, &summary, &text)
}

#[cfg(feature = "server")]
fn serve(port: Option<u16>, opens_browser: bool, shared: &Shared) -> Result<(), Failure> {
    let refuse =
        |error: io::Error| refusal!(BadOption, "port {}: {error}", port.unwrap_or_default());
    let mut engine = shared.personal_engine()?;
    let listener = web::listen(port).map_err(refuse)?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "{address}")?;
    engine.prepare()?;
    pass_on_notes(&mut engine);
    if opens_browser && open::that_detached(&address).is_err() {
        writeln!(io::stderr(), "note: no browser could be started; open that address in one")?;
    }
    Ok(web::serve(listener, engine).map_err(refuse)?)
}
