//! The tables of a season, which the text and the page both show.

use super::report::Report;
pub use super::report::Row;
use super::verdicts::label;
use crate::cli::draw::{percent, plain, spoken};
use crate::tools::review::{Losses, Totals};
use crate::tools::season::{GameRow, SeasonTurn};

/// A heading in the form of `draw::table`, and rows.
pub struct Table {
    pub title: &'static str,
    pub heading: &'static [&'static str],
    pub rows: Vec<Row>,
    pub footnote: Option<&'static str>,
}

/// The player's name, where the report is about everybody.
fn whose(report: &Report, game: usize, seat: crate::common::Seat) -> String {
    if report.player.is_some() { String::new() } else { plain(&report.players[game][seat.index()]) }
}

fn games(report: &Report) -> Table {
    let games = &report.season.games;
    let is_partial = |row: &GameRow| row.luck.is_some() && !row.is_luck_whole;
    let row = |row: &GameRow| {
        let luck = row.luck.map(|luck| luck.round() as i32);
        let mark = if is_partial(row) { "*" } else { "" };
        let count = |count: usize| if count == 0 { String::new() } else { count.to_string() };
        let cells = vec![
            plain(report.short(&row.name)),
            whose(report, row.game, row.player),
            plain(&row.opponents.join(", ")),
            label(&row.result),
            format!("{}-{}", row.score, row.opponent_score),
            luck.map(|luck| format!("{mark}{luck:+}")).unwrap_or_default(),
            luck.map(|luck| format!("{:+}", row.spread - luck)).unwrap_or_default(),
            format!("{}/{}", row.mistakes, row.graded),
            row.loss_per_turn().map(|lost| format!("{lost:.1}")).unwrap_or_default(),
            count(row.bingos),
            count(row.missed_bingos),
        ];
        Row { cells, about: Some((row.game, None)) }
    };
    Table {
        title: "Games",
        heading: &[
            "Game",
            "Player",
            "Against",
            "Result",
            ">Score",
            ">Luck",
            ">Play",
            ">Mistakes",
            ">Lost a turn",
            ">Bingos",
            ">Missed",
        ],
        rows: games.iter().map(row).collect(),
        footnote: (games.iter().any(is_partial)).then_some(
            "* The record lacks an opponent's racks, so their luck is counted under play.",
        ),
    }
}

pub fn turn_row(
    SeasonTurn { game, name, turn }: &SeasonTurn,
    names_kind: bool,
    report: &Report,
) -> Option<Row> {
    let grade = turn.grade.as_ref()?;
    let cells = vec![
        plain(report.short(name)),
        turn.turn.to_string(),
        whose(report, *game, turn.player),
        turn.rack.to_string(),
        format!("{} {:+}", spoken(&turn.action), turn.score),
        format!("{} {:+}", spoken(&grade.best.action), grade.best.score),
        percent(grade.played.rating.chance.map(|_| grade.chance_lost)),
        format!("{:.1}", grade.equity_lost),
        grade.mistake.filter(|_| names_kind).map(|kind| label(&kind)).unwrap_or_default(),
    ];
    Some(Row { cells, about: Some((*game, Some(turn.turn))) })
}

fn turns(title: &'static str, rows: Vec<Row>) -> Table {
    Table {
        title,
        heading: &[
            "Game",
            ">Turn",
            "Player",
            "Rack",
            "Move",
            "Better",
            ">Win lost",
            ">Equity lost",
            "Mistake",
        ],
        rows,
        footnote: None,
    }
}

/// All mistakes, those of each kind, and those of each stage.
fn totals(totals: &Totals) -> Table {
    let kinds = totals.by_kind.iter().map(|(kind, losses)| (label(kind), losses));
    let stages =
        totals.by_stage.iter().map(|(stage, losses)| (format!("in the {}", label(stage)), losses));
    let row = |(name, losses): (String, &Losses)| {
        let chance = percent(Some(losses.chance_lost).filter(|&lost| lost > 0.0));
        let cells =
            vec![name, losses.mistakes.to_string(), chance, format!("{:.1}", losses.equity_lost)];
        Row { cells, about: None }
    };
    Table {
        title: "Mistakes by kind and by stage",
        heading: &["", ">Mistakes", ">Win lost", ">Equity lost"],
        rows: [("all".into(), &totals.all)]
            .into_iter()
            .chain(kinds)
            .chain(stages)
            .map(row)
            .collect(),
        footnote: None,
    }
}

/// Those that have rows. One game that is reviewed for everybody is no season, and has none.
pub fn tables(report: &Report) -> Vec<Table> {
    let season = &report.season;
    let mut tables = vec![
        games(report),
        turns(
            "The worst mistakes",
            season.worst.iter().filter_map(|turn| turn_row(turn, true, report)).collect(),
        ),
        turns("Missed bingos", report.missed_bingos.clone()),
        totals(&season.totals),
    ];
    let is_season = report.player.is_some() || report.players.len() > 1;
    tables.retain(|table| is_season && !table.rows.is_empty());
    tables
}
