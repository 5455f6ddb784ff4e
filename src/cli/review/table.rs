//! A review as text.

use console::style;
use itertools::Itertools;

use super::report::Report;
use super::season::{self, Table};
use super::verdicts::{label, remarks};
use crate::cli::draw;
use crate::error::counted;
use crate::tools::review::{Grade, Review, Turn};

fn verdict(turn: &Turn, review: &Review) -> Vec<String> {
    let mistake = turn.mistake().map(|kind| label(&kind));
    let has_missed = review.missed_challenges.iter().any(|missed| missed.turn + 1 == turn.turn);
    let faults = mistake.into_iter().chain(has_missed.then(|| "missed challenge".into()));
    let faults = faults.map(|fault| style(fault).red().to_string());
    let ungraded = turn.ungraded.iter().map(|why| format!("ungraded: {why}"));
    let unproven = turn.grade.iter().filter(|grade| grade.is_unproven).map(|_| "unproven".into());
    let last = faults.chain(unproven).chain(ungraded).join(", ");
    let mut figures = match &turn.grade {
        Some(Grade { played, best, .. }) if played.action == best.action => {
            vec![draw::percent(played.rating.chance)]
        }
        Some(Grade { played, best, chance_lost, equity_lost, .. }) => vec![
            draw::percent(played.rating.chance),
            draw::percent(played.rating.chance.map(|_| *chance_lost)),
            format!("{equity_lost:.1}"),
            draw::spoken(&best.action),
        ],
        None => Vec::new(),
    };
    figures.resize(4, String::new());
    [figures, vec![last]].concat()
}

pub fn game(review: &Review) -> String {
    let row = |turn: &Turn| {
        let played = if turn.is_lost { "lost turn".into() } else { draw::spoken(&turn.action) };
        let played = played + if turn.is_withdrawn { " (off)" } else { "" };
        let player = draw::plain(&review.game.players()[turn.player.index()].nickname);
        let (rack, score) = (turn.rack.to_string(), turn.score.to_string());
        let facts = vec![turn.turn.to_string(), player, rack, played, score];
        [facts, verdict(turn, review)].concat()
    };
    let result = review.game.players().iter().zip(review.game.position().scores());
    let result = result.map(|(player, score)| format!("{} {score}", player.nickname)).join(", ");
    let heading = [
        ">Turn",
        "Player",
        "Rack",
        "Move",
        ">Score",
        ">Win",
        ">Win lost",
        ">Equity lost",
        "Better",
        "Mistake",
    ];
    let remarks = remarks(review).into_iter().map(|remark| draw::plain(&remark));
    let title = draw::plain(&format!("{result}, graded with {}", review.lexicon_in_words()));
    let table = draw::table(&heading, review.turns.iter().map(row));
    [title, table].into_iter().chain(remarks).join("\n")
}

fn section(Table { title, heading, rows, footnote }: Table) -> String {
    let table = draw::sparse_table(heading, rows.into_iter().map(|row| row.cells).collect());
    format!("{}\n{table}\n{}", style(title).bold(), footnote.unwrap_or_default()).trim_end().into()
}

/// What follows the games.
pub fn season(report: &Report) -> String {
    let Report { player, season, .. } = report;
    let summary = player.map(|name| {
        let (graded, ungraded) = (counted(season.totals.graded, "turn"), season.totals.ungraded);
        let summary = draw::paragraphs(&season.summary, 100);
        format!("{}: {graded} graded, {ungraded} ungraded\n{summary}", draw::plain(name))
    });
    let advice = (player.is_none() && report.players.len() > 1)
        .then(|| "--player NAME gives one player's season, with its trend.".into());
    let parts = season::tables(report).into_iter().map(section).chain(summary).chain(advice);
    parts.map(|part| format!("\n\n{part}")).collect()
}
