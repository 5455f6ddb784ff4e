//! A review as text.

use console::style;

use super::season::{self, Table};
use super::{Report, label, remarks};
use crate::cli::draw;
use crate::error::counted;
use crate::tools::review::{Grade, Review, Turn};

fn verdict(turn: &Turn, review: &Review) -> Vec<String> {
    let mistake = turn.grade.as_ref().and_then(|grade| grade.mistake).map(|kind| label(&kind));
    let phony = (!turn.phonies.is_empty()).then(|| "phony".into());
    let has_missed = review.missed_challenges.iter().any(|missed| missed.turn + 1 == turn.turn);
    let faults = mistake.or(phony).into_iter().chain(has_missed.then(|| "missed challenge".into()));
    let faults = faults.map(|fault| style(fault).red().to_string());
    let ungraded = turn.ungraded.iter().map(|why| format!("ungraded: {why}"));
    let last = faults.chain(ungraded).collect::<Vec<_>>().join(", ");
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
        let played = draw::spoken(&turn.action) + if turn.is_withdrawn { " (off)" } else { "" };
        let player = draw::plain(&review.game.players()[turn.player.index()].nickname);
        let facts = vec![
            turn.turn.to_string(),
            player,
            turn.rack.to_string(),
            played,
            turn.score.to_string(),
        ];
        [facts, verdict(turn, review)].concat()
    };
    let result =
        review.result().map(|(player, score)| format!("{} {score}", draw::plain(&player.nickname)));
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
    let remarks = remarks(review).into_iter().map(|remark| format!("\n{}", draw::plain(&remark)));
    format!(
        "{}, graded with {}\n{}{}",
        result.collect::<Vec<_>>().join(", "),
        draw::plain(review.lexicon()),
        draw::table(&heading, review.turns.iter().map(row)),
        remarks.collect::<String>()
    )
}

fn section(Table { title, heading, rows, footnote }: Table) -> String {
    let table = draw::sparse_table(heading, rows.into_iter().map(|row| row.cells).collect());
    format!("{}\n{table}\n{}", style(title).bold(), footnote.unwrap_or_default()).trim_end().into()
}

pub fn page(report: &Report) -> String {
    let Report { reviews, player, season } = report;
    let games =
        reviews.iter().map(|(name, review, _)| format!("{}\n{}", draw::plain(name), game(review)));
    let summary = player.map(|name| {
        let (graded, ungraded) = (counted(season.totals.graded, "turn"), season.totals.ungraded);
        let summary = draw::paragraphs(&season.summary, 100);
        format!("{}: {graded} graded, {ungraded} ungraded\n{summary}", draw::plain(name))
    });
    let advice = (player.is_none() && reviews.len() > 1)
        .then(|| "--player NAME gives one player's season, with its trend.".into());
    let parts =
        games.chain(season::tables(report).into_iter().map(section)).chain(summary).chain(advice);
    parts.collect::<Vec<_>>().join("\n\n") + "\n"
}
