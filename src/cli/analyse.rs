//! `cazique analyse`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::flags::{Limits, Shared};
use super::input::{self, Contents, Lines};
use super::output::{Failure, Status, note, prepared, print};
use super::{draw, explanation, progress};
use crate::error::{Error, ErrorKind};
use crate::tools::batch::{Analysed, Batch, Job, Outcome};
use crate::tools::explain::Basis;
use crate::tools::suite::Case;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files with a position on each line, screenshots, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many moves to list for each position; 0 is all [default: 10]
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    #[command(flatten)]
    limits: Limits,
}

/// Hands on each position of a file, and returns whether more are wanted.
fn read_file(
    path: &Path,
    scan: &dyn Fn(&[u8]) -> Result<String, Error>,
    take: &mut dyn FnMut(Job) -> bool,
) -> bool {
    let name = input::name(path);
    let mut read = || {
        let (mut lines, mut count) = match Contents::open(path)? {
            Contents::Picture(file) => {
                let case = scan(&file).map(|text| Case { place: name.clone(), text });
                return Ok(take(case.map_err(|error| (name.clone(), error))));
            }
            Contents::Other(stream) => (Lines::new(stream)?, 0u64),
        };
        for number in 1u64.. {
            let Some(line) = lines.read()? else { break };
            let place = || format!("{name}:{number}");
            let job =
                line.map(|line| Case::of_line(&line, place)).map_err(|error| (place(), error));
            let Some(job) = job.transpose() else { continue };
            count += 1;
            if !take(job) {
                return Ok(false);
            }
        }
        if count == 0 { Err(io::Error::other("it holds no position")) } else { Ok(true) }
    };
    read().unwrap_or_else(|error| take(Err((name, ErrorKind::BadPosition.because(error)))))
}

/// How many answers there will be, if the files can be read twice and anybody would see a bar.
fn count(files: &[PathBuf]) -> Option<u64> {
    if !io::stderr().is_terminal() || files.iter().any(|file| input::is_stream(file)) {
        return None;
    }
    let mut count = 0;
    let mut add = |_| {
        count += 1;
        true
    };
    files.iter().for_each(|file| _ = read_file(file, &|_| Ok(String::new()), &mut add));
    Some(count)
}

fn describe(Analysed { place, id, position, outcome, .. }: &Analysed) -> String {
    let title = draw::plain(&format!("{place} {}", id.as_deref().unwrap_or_default()));
    let body = match outcome {
        Outcome::Refused { error } => format!("error: {}", draw::plain(error)),
        Outcome::Ranked { best: None, .. } => "The game is over.".into(),
        Outcome::Ranked { moves, basis, worth_a_try, .. } => {
            let doubt = if *basis == Basis::Unproven { "\nThese values are unproven." } else { "" };
            let table = vec![explanation::ranking((1..).zip(moves)) + doubt];
            [table, explanation::worth_a_try(worth_a_try)].concat().join("\n")
        }
    };
    format!("{}\n{}\n{body}\n", title.trim_end(), draw::plain(position))
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<Status, Failure> {
    let (files, go) = (input::position_files(&arguments.files)?, arguments.limits.go()?);
    let engine = prepared(shared.personal_engine()?)?;
    let game = shared.game.clone().unwrap_or("scrabble".into());
    let bar = count(&files)
        .map_or_else(|| progress::counting("positions"), |count| progress::of(count, "positions"));
    let (reader, app) = (engine.sibling(), shared.game.clone());
    let read = move |take: &mut dyn FnMut(Job) -> bool| {
        let scan = |file: &[u8]| {
            let scan = reader.scan(file, app.as_deref())?;
            scan.warnings().for_each(|warning| note(&warning));
            Ok(scan.text())
        };
        files.iter().all(|file| read_file(file, &scan, take));
    };
    let mut status = Status::Passed;
    for analysed in (Batch { game, go, lines: arguments.moves }).run(&engine, read)? {
        if matches!(analysed.outcome, Outcome::Refused { .. }) {
            status = Status::BadInput;
        }
        let text = if shared.json { String::new() } else { describe(&analysed) };
        bar.inc(1);
        bar.suspend(|| {
            analysed.remarks.iter().for_each(|remark| note(remark));
            print(shared, &analysed, &text)
        })?;
    }
    Ok(status)
}
