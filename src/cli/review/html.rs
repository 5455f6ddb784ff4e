//! A review as one page, with no scripts and nothing to fetch.

use maud::{Markup, PreEscaped, html};

use super::season::{self, Row, Table};
use super::{Report, comment, plot, remarks};
use crate::cli::{draw, explanation};
use crate::common::{Cell, Seat, View, column_name};
use crate::tools::explain::Explanation;
use crate::tools::review::{Review, Turn};

/// A square is fully red if the reply covers it in this share of worlds.
const HOTTEST: f64 = 0.35;

pub fn anchor(game: usize, turn: Option<usize>) -> String {
    turn.map_or(format!("g{game}"), |turn| format!("g{game}t{turn}"))
}

fn class(cell: &Cell) -> Option<String> {
    match (&cell.tile, cell.premium) {
        (Some(_), _) => {
            let owner =
                cell.owner.map(|seat| format!(" owner{}", seat.index())).unwrap_or_default();
            Some(format!("tile{}{owner}", if cell.fresh { " fresh" } else { "" }))
        }
        (_, Some((_, word @ 2..))) => Some(format!("w{}", word.min(3))),
        (_, premium) => premium.map(|(letter, _)| format!("l{}", letter.min(3))),
    }
}

/// `heat` may have no rows.
fn board(view: &View, heat: &[Vec<f64>]) -> Markup {
    let square = |cell: &Cell, heat: Option<f64>| {
        let size = heat.map(|heat| format!("--heat:{:.2}", (heat / HOTTEST).min(1.0).sqrt()));
        let title = heat.map(|heat| format!("{:.0}%", 100.0 * heat));
        html! { td class=[class(cell)] style=[size] title=[title] { @if let Some(tile) = &cell.tile { (tile.letters()) } } }
    };
    let heat = |row: usize, column: usize| {
        heat.get(row)?.get(column).copied().filter(|&heat| heat >= 0.02)
    };
    html! {
        table.board {
            tr { th {} @for column in 0..view.board.first().map_or(0, Vec::len) { th { (column_name(column)) } } }
            @for (row, cells) in view.board.iter().enumerate() {
                tr { th { (row + 1) } @for (column, cell) in cells.iter().enumerate() { (square(cell, heat(row, column))) } }
            }
        }
    }
}

fn table(Table { title, heading, rows, footnote }: &Table) -> Markup {
    let is_used = |column: &usize| rows.iter().any(|row| !row.cells[*column].is_empty());
    let columns: Vec<usize> = (0..heading.len()).filter(is_used).collect();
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
                    (board(&explanation::view_after(&turn.position, &one.rated.action), &one.heat))
                    figcaption { "After " (draw::spoken(&one.rated.action)) ": where the reply goes" @if explanation.worlds > 1 { ", in " (explanation.worlds) " worlds" } }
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

fn article(game: usize, turn: &Turn, review: &Review) -> Markup {
    let grade = turn.grade.as_ref();
    let explanation = grade.and_then(|grade| grade.explanation.as_ref());
    let player = &review.game.players()[turn.player.index()].nickname;
    html! {
        article #(anchor(game, Some(turn.turn))) .mistake[grade.is_some_and(|grade| grade.mistake.is_some())] .explained[explanation.is_some()] {
            @if explanation.is_none() { (board(&explanation::view_after(&turn.position, &turn.action), &[])) }
            div {
                h3 { (turn.turn) ". " (player) ": " (draw::spoken(&turn.action)) (format!(" {:+}", turn.score)) }
                p { (turn.rack) @if turn.is_withdrawn { ", challenged off" } }
                p { (comment(turn, review)) }
                @for note in review.game.events_of(turn.turn).flat_map(|event| event.notes()) { blockquote { (note) } }
                @if let Some(explanation) = explanation { (explained(explanation, turn)) }
            }
        }
    }
}

fn section(game: usize, review: &Review, seat: Option<Seat>, is_alone: bool) -> Markup {
    let result = review.result().map(|(player, score)| format!("{} {score}", player.called()));
    html! {
        section #(anchor(game, None)) {
            h2 { (result.collect::<Vec<_>>().join(", ")) }
            p { "Graded with " (review.lexicon()) ". " (remarks(review).join(" ")) }
            (plot::chances(game, review, seat.unwrap_or(Seat::FIRST)))
            details open[is_alone] {
                summary { "Turn by turn" }
                @for turn in &review.turns { (article(game, turn, review)) "\n" }
            }
        }
    }
}

pub fn page(report: &Report) -> String {
    let Report { reviews, player, season } = report;
    let page = html! {
        (PreEscaped("<!doctype html>\n"))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { "Game review" }
                style { (PreEscaped(include_str!("review.css"))) }
            }
            body {
                h1 { "Game review" @if let Some(player) = player { " for " (player) } }
                @if !season.summary.is_empty() { ul { @for sentence in &season.summary { li { (sentence) } } } }
                @if player.is_some() && reviews.len() > 1 { (plot::losses(season)) (plot::luck(season)) }
                @for one in season::tables(report) { (table(&one)) }
                @for (game, (_, review, seat)) in reviews.iter().enumerate() { (section(game, review, *seat, reviews.len() == 1)) }
            }
        }
    };
    page.into_string() + "\n"
}
