//! A review as text.

use std::path::Path;

use console::style;
use serde::Serialize;

use crate::cli::draw;
use crate::error::counted;
use crate::tools::review::{Grade, Losses, Review, Totals, Turn};

pub const TOTALS_HEADING: [&str; 4] = ["", ">Mistakes", ">Win lost", ">Equity lost"];

/// A kind of mistake or a stage of the game, in words.
pub fn label(name: &impl Serialize) -> String {
    serde_json::to_string(name).unwrap_or_default().trim_matches('"').replace("missed-", "missed ")
}

fn verdict(turn: &Turn) -> Vec<String> {
    let Some(Grade { played, best, chance_lost, equity_lost, mistake, .. }) = &turn.grade else {
        let why = format!(
            "ungraded: {}",
            turn.ungraded.iter().map(ToString::to_string).collect::<String>()
        );
        return [vec![String::new(); 4], vec![why]].concat();
    };
    if played.action == best.action {
        return vec![draw::percent(played.chance)];
    }
    vec![
        draw::percent(played.chance),
        draw::percent(played.chance.map(|_| *chance_lost)),
        format!("{equity_lost:.1}"),
        draw::spoken(&best.action),
        mistake.map(|kind| style(label(&kind)).red().to_string()).unwrap_or_default(),
    ]
}

pub fn game(review: &Review) -> String {
    let row = |turn: &Turn| {
        let played = draw::spoken(&turn.action) + if turn.withdrawn { " (off)" } else { "" };
        let player = draw::plain(&review.game.players()[turn.player.index()].nickname);
        let facts = vec![
            turn.turn.to_string(),
            player,
            turn.rack.to_string(),
            played,
            turn.score.to_string(),
        ];
        [facts, verdict(turn)].concat()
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
    format!(
        "{}, graded with {}\n{}",
        result.collect::<Vec<_>>().join(", "),
        draw::plain(review.lexicon()),
        draw::table(&heading, review.turns.iter().map(row))
    )
}

/// All mistakes, those of each kind, and those of each stage.
pub fn totals_rows(totals: &Totals) -> impl Iterator<Item = Vec<String>> {
    let kinds = totals.by_kind.iter().map(|(kind, losses)| (label(kind), losses));
    let stages =
        totals.by_stage.iter().map(|(stage, losses)| (format!("in the {}", label(stage)), losses));
    let row = |(name, losses): (String, &Losses)| {
        vec![
            name,
            losses.mistakes.to_string(),
            draw::percent(Some(losses.chance_lost).filter(|&lost| lost > 0.0)),
            format!("{:.1}", losses.equity_lost),
        ]
    };
    [("all".into(), &totals.all)].into_iter().chain(kinds).chain(stages).map(row)
}

fn player(name: &str, totals: &Totals) -> String {
    format!(
        "{}: {} graded, {} ungraded\n{}",
        draw::plain(name),
        counted(totals.graded, "turn"),
        totals.ungraded,
        draw::table(&TOTALS_HEADING, totals_rows(totals))
    )
}

pub fn page(reviews: &[(&Path, Review)], totals: Option<&(&str, Totals)>) -> String {
    let titled = |(file, review): &(&Path, Review)| {
        format!("{}\n{}", draw::plain(&file.display().to_string()), game(review))
    };
    let parts = reviews.iter().map(titled).chain(totals.map(|(name, totals)| player(name, totals)));
    parts.collect::<Vec<_>>().join("\n\n") + "\n"
}
