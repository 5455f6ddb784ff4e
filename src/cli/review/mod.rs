//! `cazique review`.

mod html;
mod json;
mod plot;
mod report;
mod reviewer;
mod season;
pub mod table;
mod verdicts;

use std::io::{self, Seek, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use itertools::Itertools;
use tempfile::spooled_tempfile;

pub use reviewer::{Players, Reviewer};

use super::flags::{Limits, Shared};
use super::output::{Failure, Status, note};
use super::{draw, input};
use crate::engine::Engine;
use crate::error::Error;
use crate::files;
use crate::record::Game;
use crate::record::publish;
use crate::tools::review::{Review, ReviewOptions, Turn};
use report::Report;
use verdicts::comment;

/// Finished games wait in memory up to so many bytes, and then in a temporary file.
const SPOOLED: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Gcg,
    Html,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// GCG files, games saved by Cazique, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    players: Players,
    /// What to write [default: by the extension of --out, or else a table]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Grade every turn again, even if a grade is stored for it
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    limits: Limits,
}

/// Whether a review wrote this note.
fn is_ours(note: &str) -> bool {
    note.starts_with("Cazique: ")
}

/// The game with a note on each turn, in place of those of any earlier review.
fn annotated(review: &Review) -> Game {
    let mut game = review.game.clone();
    let note = |turn: &Turn| {
        let is_first = review.asked_lexicon.is_some() && turn.turn == review.turns[0].turn;
        let list = is_first.then(|| format!("graded with {}", review.lexicon_in_words()));
        let parts = list.into_iter().chain([comment(turn, review)]);
        let text = parts.filter(|part| !part.is_empty()).join("; ");
        (turn.turn, (!text.is_empty()).then(|| format!("Cazique: {text}")))
    };
    game.replace_notes(is_ours, review.turns.iter().map(note));
    game
}

impl Arguments {
    fn format(&self, shared: &Shared) -> Format {
        let by_name = || Format::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.format
            .or(shared.json.then_some(Format::Json))
            .or_else(by_name)
            .unwrap_or(Format::Table)
    }

    /// Finds out before long work whether its result could be written.
    fn check_output(
        &self,
        format: Format,
        games: &[PathBuf],
        engine: &Engine,
    ) -> Result<(), Error> {
        if format == Format::Gcg && games.len() > 1 {
            bail!(BadOption, "a GCG holds one game; give one file at a time");
        }
        let Some(out) = self.out.as_ref().filter(|out| !out.exists() || out.is_file()) else {
            return Ok(());
        };
        // An annotated game may replace only a copy of the game that it annotates.
        let plain = |path: &PathBuf| {
            let mut game = engine.sibling().read_game_file(path).ok()?;
            game.replace_notes(is_ours, (1..=game.turns()).map(|turn| (turn, None)));
            // Written and read again, a game is as an earlier review of it would have it.
            Some(engine.sibling().read_game(&game.to_gcg().ok()?).ok()?.sheet())
        };
        if format == Format::Gcg {
            files::check_replaceable(out, "a GCG of the game under review", |start| {
                let is_copy = || Some(plain(out)?.is_within(&plain(&games[0])?));
                !start.starts_with(b"{") && is_copy() == Some(true)
            })?;
        } else {
            files::check_replaceable(out, "a review", input::is_review)?;
        }
        Ok(files::check_writable(files::folder_of(out))?)
    }
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<Status, Failure> {
    let (format, games) = (arguments.format(shared), input::games(&arguments.files)?);
    let mut engine = shared.personal_engine()?;
    arguments.check_output(format, &games, &engine)?;
    let limits = arguments.limits.go()?.limits;
    let mut reviewer = Reviewer::new(&mut engine, &arguments.players);
    reviewer.is_fresh = arguments.fresh;
    if arguments.out.is_some() {
        console::set_colors_enabled(false);
    }
    let mut report = Report::new(arguments.players.names.first().map(String::as_str), &games);
    let (mut written, mut missed_bingos) = (spooled_tempfile(SPOOLED), spooled_tempfile(SPOOLED));
    let options = ReviewOptions { limits, ..ReviewOptions::default() };
    reviewer.for_each(&games, &options, |(name, review, seat)| {
        let place = report.players.len();
        report.players.push(review.game.names());
        if report.season.add(place, &name, &review, seat).is_some() {
            note(&format!("{name} repeats an earlier game, which the season counts once"));
        }
        for turn in std::mem::take(&mut report.season.missed_bingos) {
            if format == Format::Json {
                let comma = if report.missed_bingos.is_empty() { "" } else { "," };
                write!(missed_bingos, "{comma}{}", serde_json::to_string(&turn)?)?;
            }
            report.missed_bingos.extend(season::turn_row(&turn, false, &report));
        }
        let (gap, text) = match format {
            Format::Table => ("\n\n", format!("{}\n{}", draw::plain(&name), table::game(&review))),
            Format::Json => (",", json::game(&name, &review)?),
            Format::Gcg => ("", annotated(&review).to_gcg()?),
            Format::Html => ("\n", html::game(place, &review, seat)),
        };
        Ok::<_, Failure>(write!(written, "{}{text}", if place > 0 { gap } else { "" })?)
    })?;
    if report.players.is_empty() {
        return Ok(reviewer.status);
    }
    if report.player.is_some() {
        report.season.sum_up();
    }
    let (opening, middle, closing) = match format {
        Format::Table => (String::new(), table::season(&report), "\n"),
        Format::Json => (json::OPENING.into(), json::middle(&report)?, json::CLOSING),
        Format::Gcg => Default::default(),
        Format::Html => (html::opening(&report), String::new(), publish::closing()),
    };
    let mut write = |out: &mut dyn Write| {
        for (text, spool) in [(&opening, &mut written), (&middle, &mut missed_bingos)] {
            out.write_all(text.as_bytes()).and_then(|()| spool.rewind())?;
            io::copy(spool, out)?;
        }
        out.write_all(closing.as_bytes())
    };
    match &arguments.out {
        Some(path) => files::write_atomically(path, write).map_err(Error::from)?,
        None => write(&mut io::stdout().lock())?,
    }
    Ok(reviewer.status)
}
