//! `cazique review`.

mod html;
mod json;
pub mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::arguments::{Limits, Shared};
use super::{Failure, Status, complain, draw, pass_on_notes, progress};
use crate::common::Seat;
use crate::engine::Engine;
use crate::engine::Go;
use crate::error::{Error, ErrorKind, quoted};
use crate::files;
use crate::record::{Game, Player};
use crate::search::Stop;
use crate::tools::review::{self, Review, Totals, Turn};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Gcg,
    Html,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// GCG files, or games saved by Cazique
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Grade only this player's turns, and total the mistakes over all files
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// What to write [default: by the extension of --out, or else a table]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

/// The seat of a player, by nickname or by name.
fn seat_of(name: &str, game: &Game) -> Option<Seat> {
    let simple = |name: &str| name.to_lowercase().replace('_', " ");
    let index = game.players().iter().position(|player| {
        [&player.nickname, &player.name].iter().any(|known| simple(known) == simple(name))
    });
    index.and_then(Seat::new)
}

/// What a turn's grade says, in a sentence.
fn comment(turn: &Turn) -> Option<String> {
    let grade = turn.grade.as_ref()?;
    let chance = grade.played.chance.map(|chance| format!("wins {}", draw::percent(Some(chance))));
    let loss = grade.mistake.map(|kind| {
        let better = draw::spoken(&grade.best.action);
        let lost = grade.played.chance.map(|_| draw::percent(Some(grade.chance_lost)) + " and ");
        format!(
            "{better} is better by {}{:.1} of equity ({})",
            lost.unwrap_or_default(),
            grade.equity_lost,
            table::label(&kind)
        )
    });
    Some(chance.into_iter().chain(loss).collect::<Vec<_>>().join("; "))
}

/// Whether a review wrote this note.
fn is_ours(note: &str) -> bool {
    note.starts_with("Cazique: ")
}

/// Whether a file starts as a table, a page or the JSON of a review does.
fn is_review(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let mut lines = start.lines().skip(1);
    let is_table = lines.next().is_some_and(|line| line.contains(", graded with "))
        && lines.next().is_some_and(|line| line.starts_with("Turn  Player"));
    let is_page =
        start.starts_with("<!doctype html>") && start.contains("<title>Game review</title>");
    is_table || is_page || start.starts_with(r#"{"games":[{"file":"#)
}

/// The game with a note on each turn, in place of those of any earlier review.
fn annotated(review: &Review) -> Game {
    let mut game = review.game.clone();
    let note = |turn: &Turn| {
        let text = comment(turn).or(turn.ungraded.as_ref().map(|why| format!("ungraded; {why}")));
        (turn.turn, text.filter(|text| !text.is_empty()).map(|text| format!("Cazique: {text}")))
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
    fn check_output(&self, format: Format, engine: &Engine) -> Result<(), Error> {
        let refuse = |problem| Err(ErrorKind::BadOption.because(problem));
        if format == Format::Gcg && self.files.len() > 1 {
            return refuse("a GCG holds one game; give one file at a time");
        }
        let Some(out) = self.out.as_ref().filter(|out| !out.exists() || out.is_file()) else {
            return Ok(());
        };
        // An annotated game may replace only a copy of the game that it annotates.
        let plain = |path: &Path| {
            let mut game = engine.sibling().read_game_file(path).ok()?;
            game.replace_notes(is_ours, (1..=game.turns()).map(|turn| (turn, None)));
            // Written and read again, a game is as an earlier review of it would have it.
            Some(engine.sibling().read_game(&game.to_gcg().ok()?).ok()?.sheet())
        };
        if format == Format::Gcg {
            files::check_replaceable(out, "a GCG of the game under review", |start| {
                !start.starts_with(b"{")
                    && plain(out)
                        .zip(plain(&self.files[0]))
                        .is_some_and(|(old, new)| old.is_within(&new))
            })?;
        } else {
            files::check_replaceable(out, "a review", is_review)?;
        }
        Ok(files::check_writable(files::folder_of(out))?)
    }
}

/// The review of a file, or else its players if `player` is neither of them.
fn review_file(
    engine: &mut Engine,
    file: &Path,
    player: Option<&str>,
    go: &Go,
) -> Result<Result<Review, Vec<Player>>, Error> {
    let mut game = engine.read_game_file(file)?;
    game.take_remarks()
        .iter()
        .for_each(|remark| engine.note(format!("{}: {remark}", file.display())));
    pass_on_notes(engine);
    let seat = player.and_then(|name| seat_of(name, &game));
    if player.is_some() && seat.is_none() {
        engine.note(format!("{} is skipped, as that player is not in it", file.display()));
        return Ok(Err(game.players().into()));
    }
    let is_wanted = |mover| seat.is_none_or(|seat| seat == mover);
    let bar = progress::of(review::count_turns(&game, is_wanted) as u64, "turns");
    bar.set_message(draw::plain(&file.display().to_string()));
    Ok(Ok(review::review(engine, game, is_wanted, go, &Stop::default(), || bar.inc(1))))
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<Status, Failure> {
    let format = arguments.format(shared);
    let player = arguments.player.as_deref();
    let mut engine = shared.personal_engine()?;
    arguments.check_output(format, &engine)?;
    let go = arguments.limits.go()?;
    let mut status = Status::Passed;
    let (mut reviews, mut others) = (Vec::new(), Vec::new());
    for file in &arguments.files {
        match review_file(&mut engine, file, player, &go) {
            Ok(Ok(review)) => reviews.push((file.as_path(), review)),
            Ok(Err(players)) => others.extend(players.into_iter().map(|player| player.nickname)),
            // One bad file must not cost the work on the others.
            Err(error) => status = complain(&error),
        }
        pass_on_notes(&mut engine);
    }
    if reviews.is_empty() {
        let Some(name) = player.filter(|_| !others.is_empty()) else { return Ok(status) };
        let problem = format!(
            "{} is in none of these games, whose players are {}",
            quoted(name),
            others.join(", ")
        );
        return Err(ErrorKind::BadOption.because(problem).into());
    }

    let games = || reviews.iter().map(|(_, review)| review);
    let totals = player.map(|name| (name, Totals::of(games().flat_map(|review| &review.turns))));
    if arguments.out.is_some() {
        console::set_colors_enabled(false);
    }
    let text = match format {
        Format::Table => table::page(&reviews, totals.as_ref()),
        Format::Json => json::page(&reviews, totals.as_ref()).map_err(io::Error::from)?,
        Format::Gcg => annotated(&reviews[0].1).to_gcg()?,
        Format::Html => html::page(games(), totals.as_ref()),
    };
    match &arguments.out {
        Some(path) => files::save(path, text).map_err(Error::from)?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(status)
}
