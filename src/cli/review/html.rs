//! A review as one page, with no scripts and nothing to fetch.

use html_escape::encode_double_quoted_attribute as escaped;

use super::{comment, table};
use crate::cli::draw;
use crate::common::{Cell, View, column_name};
use crate::tools::review::{Review, Totals, Turn};

const PLOT: (f64, f64) = (720.0, 160.0);

fn board(view: &View) -> String {
    let cell = |cell: &Cell| match (&cell.tile, cell.premium) {
        (Some(tile), _) => {
            let owner =
                cell.owner.map(|seat| format!(" owner{}", seat.index())).unwrap_or_default();
            format!(
                "<td class=\"tile{}{owner}\">{}",
                if cell.fresh { " fresh" } else { "" },
                escaped(tile.letters())
            )
        }
        (_, Some((_, word @ 2..))) => format!("<td class=w{}>", word.min(3)),
        (_, Some((letter, _))) => format!("<td class=l{}>", letter.min(3)),
        _ => "<td>".into(),
    };
    let columns: String =
        (0..view.board.len()).map(|column| format!("<th>{}", column_name(column))).collect();
    let rows: String = (1..)
        .zip(&view.board)
        .map(|(number, row)| {
            format!("<tr><th>{number}{}", row.iter().map(cell).collect::<String>())
        })
        .collect();
    format!("<table class=board><tr><th>{columns}{rows}</table>")
}

/// The first player's chance of winning after each turn. Each point links to its turn.
fn plot(game: usize, review: &Review) -> String {
    let (width, height) = PLOT;
    let count = review.game.turns() as f64;
    let point = |turn: &Turn| {
        Some((turn.turn as f64 / (count + 1.0) * width, (1.0 - turn.chance()?) * height))
    };
    let line: String =
        review.turns.iter().filter_map(point).map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    let dot = |turn: &Turn| {
        let (x, y) = point(turn)?;
        let is_mistake = turn.grade.as_ref()?.mistake.is_some();
        let title = format!("{}. {}", turn.turn, escaped(&draw::spoken(&turn.action)));
        Some(format!(
            "<a href=\"#g{game}t{}\"><circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\" class=\"{}\"><title>{title}</title></circle></a>",
            turn.turn,
            if is_mistake { "mistake" } else { "" }
        ))
    };
    let dots: String = review.turns.iter().filter_map(dot).collect();
    let name = escaped(&review.game.players()[0].nickname);
    format!(
        "<figure><svg viewBox=\"0 -8 {width} {}\" role=img aria-label=\"Winning chance\"><rect width=\"{width}\" height=\"{height}\"/>\
         <line x2=\"{width}\" y1=\"{half}\" y2=\"{half}\"/><polyline points=\"{line}\"/>{dots}</svg>\
         <figcaption>The chance that {name} wins, from 0 to 100%. Mistakes are red.</figcaption></figure>",
        height + 16.0,
        half = height / 2.0
    )
}

fn section(game: usize, review: &Review) -> String {
    let turn = |turn: &Turn| {
        let notes: String = (review.game.events_of(turn.turn))
            .flat_map(|event| event.notes())
            .map(|note| format!("<blockquote>{}</blockquote>", escaped(note)))
            .collect();
        let verdict = comment(turn).unwrap_or_else(|| {
            format!(
                "ungraded: {}",
                turn.ungraded.iter().map(ToString::to_string).collect::<String>()
            )
        });
        let heading = format!(
            "{}. {}: {} {:+}",
            turn.turn,
            review.game.players()[turn.player.index()].nickname,
            draw::spoken(&turn.action),
            turn.score
        );
        let class = if turn.grade.as_ref().is_some_and(|grade| grade.mistake.is_some()) {
            "mistake"
        } else {
            ""
        };
        let rack = escaped(&turn.rack.to_string()).into_owned();
        let fate = if turn.withdrawn { ", challenged off" } else { "" };
        format!(
            "<article id=g{game}t{} class=\"{class}\">{}<div><h3>{}</h3><p>{rack}{fate}<p>{}</p>{notes}</div></article>\n",
            turn.turn,
            board(&turn.view),
            escaped(&heading),
            escaped(&verdict)
        )
    };
    let result =
        review.result().map(|(player, score)| format!("{} {score}", escaped(player.called())));
    let turns = review.turns.iter().map(turn).collect::<String>();
    format!(
        "<h2>{}</h2><p>Graded with {}.</p>{}\n{turns}",
        result.collect::<Vec<_>>().join(", "),
        escaped(review.lexicon()),
        plot(game, review)
    )
}

pub fn page<'r>(
    reviews: impl Iterator<Item = &'r Review>,
    totals: Option<&(&str, Totals)>,
) -> String {
    let summary = totals.map(|(name, totals)| {
        let heading: String = table::TOTALS_HEADING
            .iter()
            .map(|name| format!("<th>{}", name.trim_start_matches('>')))
            .collect();
        let rows: String =
            table::totals_rows(totals).map(|row| format!("<tr><td>{}", row.join("<td>"))).collect();
        format!("<h2>{}</h2><table class=totals><tr>{heading}{rows}</table>", escaped(name))
    });
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\
         <title>Game review</title><style>\n{}</style><h1>Game review</h1>\n{}{}</html>\n",
        include_str!("review.css"),
        summary.unwrap_or_default(),
        reviews.enumerate().map(|(game, review)| section(game, review)).collect::<String>()
    )
}
