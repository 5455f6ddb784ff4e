//! A game as text: its board, the panel beside that, and its scoresheet.

use console::{Alignment, Color, Style, measure_text_width, pad_str, style};

use crate::cli::draw::{plain, spoken, table, wrapped};
use crate::common::{Cell, Face, View, view};
use crate::crossword::column_name;
use crate::games::{Deed, Event, Family, Record};
use crate::tools::Scene;

/// Three characters wide. Each kind of square also differs without colour.
fn cell(cell: &Cell, family: Family) -> String {
    let on = |ink, paper| Style::new().fg(Color::Color256(ink)).bg(Color::Color256(paper));
    let letters = cell.tile.as_ref().map_or("", Face::letters);
    let (text, colours) = match (cell.owner, cell.premium) {
        (Some(owner), _) => {
            let marks = [["(", ")"], ["[", "]"]][owner];
            let letter = if cell.defended { letters.into() } else { letters.to_lowercase() };
            (
                format!("{}{letter}{}", marks[0], marks[1]),
                [[on(16, 153), on(231, 26)], [on(16, 217), on(231, 160)]][owner]
                    [usize::from(cell.defended)]
                .clone(),
            )
        }
        _ if family == Family::Letterpress => (letters.into(), on(16, 254)),
        _ if cell.fresh && cell.tile.is_some() => (
            if console::colors_enabled() { letters.into() } else { format!("<{letters}>") },
            on(16, 220).bold(),
        ),
        _ if cell.tile.is_some() => (letters.into(), on(16, 223).bold()),
        (_, Some((_, word @ 2..))) => {
            (format!("{word}W"), if word == 2 { on(95, 217) } else { on(224, 167) })
        }
        (_, Some((letter, _))) => {
            (format!("{letter}L"), if letter == 2 { on(24, 153) } else { on(153, 32) })
        }
        (_, None) => ("·".into(), on(247, 254)),
    };
    colours.apply_to(pad_str(&text, 3, Alignment::Center, Some(""))).to_string()
}

fn grid(view: &View) -> Vec<String> {
    let columns = (0..view.board.len()).map(|column| format!("{:^3}", column_name(column)));
    let row = |(number, row): (usize, &Vec<Cell>)| {
        format!(
            "{number:>2} {}",
            row.iter().map(|square| cell(square, view.family)).collect::<String>()
        )
    };
    let heading = (!view.board.is_empty()).then(|| format!("   {}", columns.collect::<String>()));
    heading.into_iter().chain((1..).zip(&view.board).map(row)).collect()
}

fn name(record: &Record, seat: usize) -> String {
    plain(record.players[seat].called())
}

/// Whether an event is the computer's in a game that goes on, so that its tiles are not shown.
fn is_hidden(event: &Event, scene: &Scene) -> bool {
    !scene.over && scene.record.computer() == Some(event.player)
}

/// A move as it is seen from across the table.
fn seen(event: &Event, scene: &Scene) -> String {
    match event.action().unwrap_or_default() {
        action if action.starts_with("ex.") && is_hidden(event, scene) => "exchange".into(),
        action => spoken(action),
    }
}

fn panel(scene: &Scene) -> Vec<String> {
    let Scene { view, record, .. } = scene;
    let mut lines =
        vec![style(plain(&format!("{} with {}", view.game, scene.lexicon))).dim().to_string()];
    for seat in 0..if view.family == Family::Backwords { 1 } else { 2 } {
        let marker = if seat == scene.mover && !scene.over { ">" } else { " " };
        let marks = if view.family == Family::Letterpress {
            ["( )", "[ ]"][seat].into()
        } else {
            view::write(&view.racks[seat])
        };
        lines.push(format!(
            "{marker} {} {:>4}  {}",
            pad_str(&name(record, seat), 14, Alignment::Left, Some("…")),
            scene.scores[seat],
            style(marks).bold()
        ));
    }
    let count = record.moves().count();
    if let Some((at, last)) = scene.turn.checked_sub(1).and_then(|turn| record.moves().nth(turn)) {
        let fate = if record.is_withdrawn(at) { ", withdrawn" } else { "" };
        lines
            .extend([String::new(), format!("Last: {} {:+}{fate}", seen(last, scene), last.score)]);
    }
    if let Some((_, next)) = record.moves().nth(scene.turn) {
        lines.push(format!("Turn {} of {count}: {}", scene.turn + 1, seen(next, scene)));
    }
    lines.extend(scene.is_other_line.then(|| "Another line; `back` leaves it".into()));
    if view.family != Family::Letterpress {
        let total: usize = view.unseen.iter().map(|(_, count)| count).sum();
        lines.extend([String::new(), format!("{total} unseen, {} in the bag", view.bag)]);
        lines.extend(wrapped(
            view.unseen
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(face, count)| face.label.repeat(*count)),
            30,
        ));
    }
    lines
}

/// The board with the scores, the racks and the unseen tiles beside it.
pub fn scene(scene: &Scene) -> String {
    let grid = grid(&scene.view);
    let panel = panel(scene);
    let width = grid.first().map_or(0, |line| measure_text_width(line) + 2);
    let part = |lines: &[String], at: usize| lines.get(at).cloned().unwrap_or_default();
    let line = |at| {
        format!("{}{}", pad_str(&part(&grid, at), width, Alignment::Left, None), part(&panel, at))
            .trim_end()
            .to_owned()
    };
    let mut lines: Vec<String> = (0..grid.len().max(panel.len())).map(line).collect();
    let shown =
        scene.record.moves().nth(scene.turn).map_or(scene.record.events.len(), |(at, _)| at);
    let since = scene.record.moves().take(scene.turn).last().map_or(0, |(at, _)| at);
    lines.extend(
        scene.record.events[since..shown]
            .iter()
            .flat_map(|event| &event.notes)
            .flat_map(|note| note.lines())
            .map(|note| format!("Note: {}", plain(note))),
    );
    if scene.over {
        let how = if scene.record.resigned.is_some() { " by resignation" } else { "" };
        lines.push(match (scene.view.family, scene.winner) {
            (Family::Backwords, _)
                if how.is_empty() && scene.view.held[0] == scene.view.rack_size =>
            {
                format!("Game over: {} points. The rack holds no word.", scene.scores[0])
            }
            (Family::Backwords, _) => format!("Game over: {} points.", scene.scores[0]),
            (_, Some(seat)) => format!(
                "Game over: won by {}{how}, {} to {}.",
                name(&scene.record, seat),
                scene.scores[seat],
                scene.scores[1 - seat]
            ),
            (_, None) => format!("Game over: a draw at {}.", scene.scores[0]),
        });
    }
    lines.join("\n")
}

pub fn scoresheet(scene: &Scene) -> String {
    let record = &scene.record;
    let mut turn = 0;
    let rows = record.events.iter().map(|event| {
        turn += usize::from(event.action().is_some());
        let (number, deed) = match &event.deed {
            Deed::Move(_) => (turn.to_string(), seen(event, scene)),
            Deed::Withdrawn => (String::new(), "withdrawn".into()),
            Deed::Bonus => (String::new(), "challenge bonus".into()),
            Deed::Leftover(tiles) => (String::new(), format!("tiles left: {}", plain(tiles))),
            Deed::Time => (String::new(), "overtime".into()),
        };
        let rack = if is_hidden(event, scene) { String::new() } else { plain(event.own_rack()) };
        vec![
            number,
            name(record, event.player),
            rack,
            deed,
            format!("{:+}", event.score),
            event.total.to_string(),
        ]
    });
    table(&[">Turn", "Player", "Rack", "Move", ">Score", ">Total"], rows)
}
