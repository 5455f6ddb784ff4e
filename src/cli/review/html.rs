//! A review as one page, with no scripts and nothing to fetch.

use maud::{Markup, html};

use super::plot;
use super::report::Report;
use super::season::{self, Row, Table};
use super::verdicts::{comment, label, loss, remarks};
use crate::cli::{draw, explanation};
use crate::common::Seat;
use crate::record::publish::{self, Annotation, anchor, diagram};
use crate::tools::explain::Explanation;
use crate::tools::review::{Review, Turn};

fn table(Table { title, heading, rows, footnote }: &Table) -> Markup {
    let columns = draw::used_columns(heading.len(), rows.iter().map(|row| &row.cells));
    let is_number = |column: usize| heading[column].starts_with('>');
    let cell = |Row { cells, about }: &Row, column: usize| {
        html! {
            td.number[is_number(column)] {
                @if let Some((game, turn)) = about.filter(|_| column == 0) {
                    a href={ "#" (anchor(game, turn)) } { (cells[0]) }
                } @else { (cells[column]) }
            }
        }
    };
    html! {
        h2 { (title) }
        div.wide { table.figures {
            tr { @for &column in &columns { th.number[is_number(column)] { (heading[column].trim_start_matches('>')) } } }
            @for row in rows { tr { @for &column in &columns { (cell(row, column)) } } }
        } }
        @if let Some(footnote) = footnote { p.note { (footnote) } }
    }
}

fn explained(explanation: &Explanation, turn: &Turn) -> Markup {
    let rows = explanation::figures(explanation, turn.player);
    let is_crossword = turn.position.crossword().is_some();
    html! {
        div.boards {
            @for one in &explanation.moves {
                figure {
                    (diagram(&explanation::view_after(&turn.position, &one.rated.action), &[], &one.heat))
                    figcaption { "After " (draw::spoken(&one.rated.action)) ": where the reply is likely to go" }
                }
            }
        }
        ul { @for reason in &explanation.reasons { li { (reason) } } }
        div.wide { table.figures {
            tr { @for name in &rows[0] { th { (name) } } }
            @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } }
        } }
        @if let Some(parts) = explanation::parts(explanation).filter(|_| is_crossword) { p.note { (parts) } }
    }
}

fn annotation(turn: &Turn, review: &Review) -> Annotation {
    let explanation = turn.grade.as_ref().and_then(|grade| grade.explanation.as_ref());
    let player = review.game.called(turn.player);
    let mistake =
        turn.mistake().map(|kind| format!("{player}: {}", loss(turn).unwrap_or(label(&kind))));
    let body = html! {
        p.comment { (comment(turn, review)) }
        @if let Some(explanation) = explanation { (explained(explanation, turn)) }
    };
    Annotation { mistake, body }
}

pub fn game(place: usize, review: &Review, seat: Option<Seat>) -> String {
    let annotate = |number: usize| {
        let turn = review.turns.iter().find(|turn| turn.turn == number);
        turn.map(|turn| annotation(turn, review)).unwrap_or_default()
    };
    let section = html! {
        section #(anchor(place, None)) {
            h2 { (review.game.result()) }
            p { "Graded with " (review.lexicon_in_words()) ". " (remarks(review).join(" ")) }
            (plot::chances(place, review, seat.unwrap_or(Seat::FIRST)))
            (publish::section(&review.game, place, &annotate))
        }
    };
    section.into_string()
}

/// What stands above the games.
pub fn opening(report: &Report) -> String {
    let Report { player, season, .. } = report;
    let top = html! {
        h1 { "Game review" @if let Some(player) = player { " for " (player) } }
        @if !season.summary.is_empty() { ul { @for sentence in &season.summary { li { (sentence) } } } }
        @if player.is_some() && report.players.len() > 1 { (plot::losses(season)) (plot::luck(season)) }
        @for one in season::tables(report) { (table(&one)) }
    };
    publish::opening("Game review") + &top.into_string()
}
