//! `cazique review`.

mod html;
mod json;
mod plot;
mod reviewer;
mod season;
pub mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;

pub use reviewer::{Players, Reviewer};

use super::arguments::{Limits, Shared};
use super::{Failure, Status, draw, input};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::files;
use crate::record::Game;
use crate::tools::review::{MissedChallenge, Review, ReviewOptions, Turn};
use crate::tools::season::Season;
use crate::tools::wording;
use reviewer::Reviewed;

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

/// All that a review writes out.
pub struct Report<'r> {
    reviews: &'r [Reviewed],
    player: Option<&'r str>,
    season: Season,
}

/// A kind of mistake, a stage of the game or a result, in words.
fn label(name: &impl Serialize) -> String {
    serde_json::to_string(name).unwrap_or_default().trim_matches('"').replace("missed-", "missed ")
}

/// What a turn's grade says, in a sentence, which may be empty.
fn comment(turn: &Turn, review: &Review) -> String {
    let grade = turn.grade.as_ref();
    let chance = grade.and_then(|grade| grade.played.rating.chance);
    let loss =
        grade.filter(|grade| grade.chance_lost + grade.equity_lost > 0.0).and_then(|grade| {
            let better = draw::spoken(&grade.best.action);
            let lost = chance.map(|_| draw::percent(Some(grade.chance_lost)) + " and ");
            let (lost, kind) = (lost.unwrap_or_default(), label(&grade.mistake?));
            Some(format!("{better} is better by {lost}{:.1} of equity ({kind})", grade.equity_lost))
        });
    let has_stood = !turn.phonies.is_empty() && !turn.is_withdrawn;
    let unknown = wording::unknown(&turn.phonies, review.lexicon());
    let missed = review.missed_challenges.iter().find(|missed| missed.turn == turn.turn);
    let parts = [
        chance.map(|chance| format!("wins {}", draw::percent(Some(chance)))),
        loss,
        has_stood.then(|| format!("a phony that stood: {unknown}")),
        missed.map(|missed| {
            format!(
                "a missed challenge by {}",
                review.game.players()[missed.player.index()].called()
            )
        }),
        turn.ungraded.as_ref().map(|why| format!("ungraded; {why}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// What is said of a game as a whole: the challenges that were missed, and the luck of the draws.
fn remarks(review: &Review) -> Vec<String> {
    let (players, end) = (review.game.players(), review.game.position());
    let missed = |MissedChallenge { turn, player, action, words, score }: &MissedChallenge| {
        let (player, action) = (players[player.index()].called(), draw::spoken(action));
        let unknown = wording::unknown(words, review.lexicon());
        format!(
            "A missed challenge by {player}: the phony {action} stood for {score} on turn {turn}, though {unknown}."
        )
    };
    // Until the end, a player's luck could give away what they hold.
    let luck = players.iter().zip(&review.luck).filter(|_| end.is_over());
    let luck =
        luck.filter_map(|(player, luck)| Some(format!("{:+.0} to {}", (*luck)?, player.called())));
    let luck = wording::listed(&luck.collect::<Vec<_>>(), "and");
    let luck =
        (!luck.is_empty()).then(|| format!("Against average draws, the tiles were worth {luck}."));
    review.missed_challenges.iter().map(missed).chain(luck).collect()
}

/// Whether a review wrote this note.
fn is_ours(note: &str) -> bool {
    note.starts_with("Cazique: ")
}

/// Whether a file starts as a table, a page or the JSON of a review does.
pub fn is_review(start: &[u8]) -> bool {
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
        let text = Some(comment(turn, review)).filter(|text| !text.is_empty());
        (turn.turn, text.map(|text| format!("Cazique: {text}")))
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
        let refuse = |problem| Err(ErrorKind::BadOption.because(problem));
        if format == Format::Gcg && games.len() > 1 {
            return refuse("a GCG holds one game; give one file at a time");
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
                !start.starts_with(b"{")
                    && plain(out)
                        .zip(plain(&games[0]))
                        .is_some_and(|(old, new)| old.is_within(&new))
            })?;
        } else {
            files::check_replaceable(out, "a review", is_review)?;
        }
        Ok(files::check_writable(files::folder_of(out))?)
    }
}

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<Status, Failure> {
    let (format, games) = (arguments.format(shared), input::games(&arguments.files)?);
    let mut engine = shared.personal_engine()?;
    arguments.check_output(format, &games, &engine)?;
    let limits = arguments.limits.go()?.bare_limits();
    let mut reviewer = Reviewer::new(&mut engine, &arguments.players);
    reviewer.is_fresh = arguments.fresh;
    let reviews = reviewer.review(&games, &ReviewOptions { limits, ..ReviewOptions::default() })?;
    let status = reviewer.status;
    if reviews.is_empty() {
        return Ok(status);
    }

    let player = arguments.players.names.first().map(String::as_str);
    let own = reviews.iter().filter_map(|(name, review, seat)| Some((&**name, review, (*seat)?)));
    let all = reviews.iter().map(|(name, review, _)| (&**name, review));
    let season = match player {
        Some(_) => Season::of(&own.collect::<Vec<_>>()),
        None => Season::of_everyone(&all.collect::<Vec<_>>()),
    };
    let report = Report { reviews: &reviews, player, season };
    if arguments.out.is_some() {
        console::set_colors_enabled(false);
    }
    let text = match format {
        Format::Table => table::page(&report),
        Format::Json => json::page(&report).map_err(io::Error::from)?,
        Format::Gcg => annotated(&reviews[0].1).to_gcg()?,
        Format::Html => html::page(&report),
    };
    match &arguments.out {
        Some(path) => files::save(path, text).map_err(Error::from)?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(status)
}
