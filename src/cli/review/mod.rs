//! `cazique review`.

mod html;
pub mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;

use super::arguments::{Limits, Shared};
use super::{Failure, Status, complain, draw, pass_on_notes, progress};
use crate::error::{Error, ErrorKind, quoted};
use crate::files;
use crate::games::{Player, Record};
use crate::search::Stop;
use crate::tools::Study;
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

#[derive(Serialize)]
struct Game<'r> {
    file: &'r PathBuf,
    game: &'r str,
    lexicon: &'r str,
    players: &'r [Player; 2],
    scores: [i32; 2],
    turns: &'r [Turn],
}

#[derive(Serialize)]
struct Report<'r> {
    games: Vec<Game<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<&'r Totals>,
}

/// The seat of a player, by nickname or by name.
fn seat_of(name: &str, record: &Record) -> Option<usize> {
    let simple = |name: &str| name.to_lowercase().replace('_', " ");
    record.players.iter().position(|player| {
        [&player.nickname, &player.name].iter().any(|known| simple(known) == simple(name))
    })
}

/// What a turn's grade says, in a sentence.
fn comment(turn: &Turn) -> Option<String> {
    let grade = turn.grade.as_ref()?;
    let chance = grade.played.chance.map(|chance| format!("wins {}", draw::percent(Some(chance))));
    let loss = grade.mistake.map(|kind| {
        let better = draw::spoken(&grade.best.action);
        let chance = draw::percent(Some(grade.chance_lost));
        format!(
            "{better} is better by {chance} and {:.1} of equity ({})",
            grade.equity_lost,
            table::label(&kind)
        )
    });
    Some(chance.into_iter().chain(loss).collect::<Vec<_>>().join("; "))
}

fn annotated(review: &Review) -> Record {
    let mut record = review.record.clone();
    let places: Vec<usize> = record.moves().map(|(at, _)| at).collect();
    for turn in &review.turns {
        let notes = &mut record.events[places[turn.turn - 1]].notes;
        notes.retain(|note| !note.starts_with("Cazique: "));
        notes.extend(
            comment(turn)
                .or(turn.ungraded.as_ref().map(|why| format!("ungraded; {why}")))
                .map(|text| format!("Cazique: {text}")),
        );
    }
    record
}

pub fn run(
    Arguments { files, player, format, out, limits }: Arguments,
    shared: &Shared,
) -> Result<Status, Failure> {
    let by_name =
        out.as_ref().and_then(|out| Format::from_str(out.extension()?.to_str()?, true).ok());
    let format =
        format.or(shared.json.then_some(Format::Json)).or(by_name).unwrap_or(Format::Table);
    let refuse = |problem: String| Failure::from(ErrorKind::BadOption.because(problem));
    if format == Format::Gcg && files.len() > 1 {
        return Err(refuse("a GCG holds one game; give one file at a time".into()));
    }
    let is_input = |out: &PathBuf| {
        out.canonicalize().is_ok_and(|out| {
            files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == out))
        })
    };
    if format != Format::Gcg && out.as_ref().is_some_and(is_input) {
        return Err(refuse(
            "--out names a game that is being reviewed, which would be lost".into(),
        ));
    }
    if let Some(out) = out.as_ref().filter(|out| !out.exists() || out.is_file()) {
        files::check_writable(files::folder_of(out)).map_err(Error::from)?;
    }

    let mut engine = shared.engine()?;
    let go = limits.go()?;
    let mut status = Status::Passed;
    let (mut reviews, mut others) = (Vec::new(), Vec::new());
    for file in &files {
        let mut review_file = || -> Result<(), Error> {
            let mut study = Study::open(&mut engine, file)?;
            pass_on_notes(&mut engine);
            let seat = player.as_ref().map(|name| seat_of(name, &study.record));
            if seat == Some(None) {
                engine.note(format!("{} is skipped, as that player is not in it", file.display()));
                others.extend(study.record.players.map(|player| player.nickname));
                return Ok(());
            }
            let is_wanted = |mover| seat.is_none_or(|seat| seat == Some(mover));
            let bar = progress::of(
                study.record.moves().filter(|(_, event)| is_wanted(event.player)).count() as u64,
                "turns",
            );
            bar.set_message(draw::plain(&file.display().to_string()));
            let review =
                review::review(&mut engine, &mut study, is_wanted, &go, &Stop::default(), || {
                    bar.inc(1)
                });
            review.map(|review| reviews.push((file, review)))
        };
        // One bad file must not cost the work on the others.
        if let Err(error) = review_file() {
            status = complain(&error);
        }
        pass_on_notes(&mut engine);
    }
    if reviews.is_empty() {
        let missing = |name| {
            Err(refuse(format!(
                "{} is in none of these games, whose players are {}",
                quoted(name),
                others.join(", ")
            )))
        };
        return player.as_deref().filter(|_| !others.is_empty()).map_or(Ok(status), missing);
    }

    let totals = player
        .as_deref()
        .map(|name| (name, Totals::of(reviews.iter().flat_map(|(_, review)| &review.turns))));
    if out.is_some() {
        console::set_colors_enabled(false);
    }
    let text = match format {
        Format::Table => {
            let games = reviews.iter().map(|(file, review)| {
                format!("{}\n{}", draw::plain(&file.display().to_string()), table::game(review))
            });
            games
                .chain(totals.as_ref().map(|(name, totals)| table::totals(name, totals)))
                .collect::<Vec<_>>()
                .join("\n\n")
                + "\n"
        }
        Format::Json => {
            let games =
                reviews.iter().map(|(file, Review { record, lexicon, scores, turns })| Game {
                    file,
                    game: &record.game,
                    lexicon,
                    players: &record.players,
                    scores: *scores,
                    turns,
                });
            let report = Report {
                games: games.collect(),
                player: player.as_deref(),
                totals: totals.as_ref().map(|totals| &totals.1),
            };
            serde_json::to_string(&report).map_err(io::Error::from)? + "\n"
        }
        Format::Gcg => engine.write_gcg(&annotated(&reviews[0].1))?,
        Format::Html => html::page(reviews.iter().map(|(_, review)| review), totals.as_ref()),
    };
    match out {
        Some(path) => files::save(&path, text).map_err(Error::from)?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(status)
}
