//! A review as text.

use console::style;
use serde::Serialize;

use crate::cli::draw;
use crate::tools::review::{Losses, Review, Totals, Turn};

pub const TOTALS_HEADING: [&str; 4] = ["", ">Mistakes", ">Win lost", ">Equity lost"];

/// A kind of mistake or a stage of the game, in words.
pub fn label(name: &impl Serialize) -> String {
    serde_json::to_string(name).unwrap_or_default().trim_matches('"').replace("missed-", "missed ")
}

pub fn game(Review { record, lexicon, scores, turns }: &Review) -> String {
    let row = |turn: &Turn| {
        let played = draw::spoken(&turn.action) + if turn.withdrawn { " (off)" } else { "" };
        let mut row = vec![
            turn.turn.to_string(),
            draw::plain(&record.players[turn.player].nickname),
            draw::plain(&turn.rack),
            played,
            turn.score.to_string(),
        ];
        row.extend(match &turn.grade {
            Some(grade) if grade.played.action == grade.best.action => {
                vec![draw::percent(grade.played.chance)]
            }
            Some(grade) => {
                let kind = grade
                    .mistake
                    .map(|kind| style(label(&kind)).red().to_string())
                    .unwrap_or_default();
                let lost = draw::percent(grade.played.chance.map(|_| grade.chance_lost));
                vec![
                    draw::percent(grade.played.chance),
                    lost,
                    format!("{:.1}", grade.equity_lost),
                    draw::spoken(&grade.best.action),
                    kind,
                ]
            }
            None => [""; 4]
                .map(String::from)
                .into_iter()
                .chain([format!("ungraded: {}", turn.ungraded.as_deref().unwrap_or_default())])
                .collect(),
        });
        row
    };
    let [first, second] = record.players.each_ref().map(|player| draw::plain(&player.nickname));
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
        "{first} {}, {second} {}, graded with {lexicon}\n{}",
        scores[0],
        scores[1],
        draw::table(&heading, turns.iter().map(row))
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
            draw::percent(Some(losses.chance_lost)),
            format!("{:.1}", losses.equity_lost),
        ]
    };
    [("all".into(), &totals.all)].into_iter().chain(kinds).chain(stages).map(row)
}

pub fn totals(name: &str, totals: &Totals) -> String {
    format!(
        "{name}: {} turns graded, {} ungraded\n{}",
        totals.graded,
        totals.ungraded,
        draw::table(&TOTALS_HEADING, totals_rows(totals))
    )
}
