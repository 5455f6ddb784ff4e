//! A game as text: its board, and the panel beside that.

use console::{Alignment, Color, Style, measure_text_width, pad_str, style};

use super::sheet::seen;
use crate::cli::draw::{plain, wrapped};
use crate::common::{Cell, Face, Family, Seat, View, column_name};
use crate::error::counted;
use crate::games::EventKind;
use crate::record::Game;

/// Three characters wide. Each kind of square also differs without colour.
fn cell(cell: &Cell, family: Family) -> String {
    let on = |ink, paper| Style::new().fg(Color::Color256(ink)).bg(Color::Color256(paper));
    let letters = cell.tile.as_ref().map_or("", Face::letters);
    let (text, colours) = match (cell.owner.map(Seat::index), cell.premium) {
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
        (_, Some((letter @ 2.., word @ 2..))) => (format!("{letter}×{word}"), on(224, 167)),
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
    let columns = (0..view.board.first().map_or(0, Vec::len))
        .map(|column| format!("{:^3}", column_name(column)));
    let row = |(number, row): (usize, &Vec<Cell>)| {
        format!(
            "{number:>2} {}",
            row.iter().map(|square| cell(square, view.family)).collect::<String>()
        )
    };
    let heading = (!view.board.is_empty()).then(|| format!("   {}", columns.collect::<String>()));
    heading.into_iter().chain((1..).zip(&view.board).map(row)).collect()
}

fn name(game: &Game, seat: Seat) -> String {
    plain(game.players()[seat.index()].called())
}

fn panel(game: &Game, view: &View) -> Vec<String> {
    let position = game.position();
    let title = format!("{} with {}", view.game, position.lexicon().name());
    let mut lines = vec![style(plain(&title)).dim().to_string()];
    for (seat, score) in position.seats().zip(position.scores()) {
        let marker = if seat == position.mover() && !position.is_over() { ">" } else { " " };
        let marks: String = match view.family {
            Family::Letterpress => ["( )", "[ ]"][seat.index()].into(),
            _ => view.racks[seat.index()].iter().map(|face| face.label.as_str()).collect(),
        };
        let name = name(game, seat);
        let name = pad_str(&name, 14, Alignment::Left, Some("…"));
        lines.push(format!("{marker} {name} {score:>4}  {}", style(marks).bold()));
    }
    let turn = game.turn();
    if let Some(last) = game.events_of(turn - 1).next() {
        let fate = if game.is_withdrawn(turn - 1) { ", withdrawn" } else { "" };
        lines.extend([
            String::new(),
            format!("Last: {} {:+}{fate}", seen(last, game), last.score()),
        ]);
    }
    if let Some(next) = game.events_of(turn).next() {
        lines.push(format!("Turn {turn} of {}: {}", game.turns(), seen(next, game)));
    }
    match game.variations().len() {
        _ if game.is_in_variation() => lines.push("Another line; `back` leaves it".into()),
        0 => {}
        count => lines.push(format!("{}; see `variations`", counted(count, "other line"))),
    }
    if view.family != Family::Letterpress {
        lines.extend(unseen(view));
    }
    lines
}

/// An empty line, and then the tiles that the mover cannot see.
pub fn unseen(view: &View) -> Vec<String> {
    let total: usize = view.unseen.iter().map(|(_, count)| count).sum();
    let mut lines = vec![String::new(), format!("{total} unseen, {} in the bag", view.bag)];
    lines.extend(wrapped(
        view.unseen
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(face, count)| face.label.repeat(*count)),
        30,
    ));
    lines
}

/// The board, with a panel to its right.
pub fn beside(view: &View, panel: &[String]) -> Vec<String> {
    let grid = grid(view);
    let width = grid.first().map_or(0, |line| measure_text_width(line) + 2);
    let part = |lines: &[String], at: usize| lines.get(at).cloned().unwrap_or_default();
    let line = |at| {
        format!("{}{}", pad_str(&part(&grid, at), width, Alignment::Left, None), part(panel, at))
            .trim_end()
            .to_owned()
    };
    (0..grid.len().max(panel.len())).map(line).collect()
}

/// The board with the scores, the racks and the unseen tiles beside it.
pub fn scene(game: &Game) -> String {
    let view = game.view();
    let mut lines = beside(&view, &panel(game, &view));
    let opening = game.notes().filter(|_| game.turn() == 1);
    let notes = opening.chain(game.events_of(game.turn() - 1).flat_map(|event| event.notes()));
    lines.extend(notes.flat_map(str::lines).map(|note| format!("Note: {}", plain(note))));
    lines.extend(game.position().is_over().then(|| ending(game, &view)));
    lines.join("\n")
}

fn ending(game: &Game, view: &View) -> String {
    let (position, scores) = (game.position(), game.position().scores());
    let has_resigned =
        game.events().next_back().is_some_and(|last| *last.kind() == EventKind::Resigned);
    match (view.family, position.winner()) {
        (Family::Backwords, _) if !has_resigned && view.held[0] == view.rack_size => {
            format!("Game over: {} points. The rack holds no word.", scores[0])
        }
        (Family::Backwords, _) => format!("Game over: {} points.", scores[0]),
        (_, Some(winner)) => {
            let how = if has_resigned { " by resignation" } else { "" };
            let mut others: Vec<Seat> = position.seats().filter(|&seat| seat != winner).collect();
            others.sort_by_key(|seat| -scores[seat.index()]);
            let scores: Vec<_> = [winner]
                .into_iter()
                .chain(others)
                .map(|seat| scores[seat.index()].to_string())
                .collect();
            format!("Game over: won by {}{how}, {}.", name(game, winner), scores.join(" to "))
        }
        (_, None) => format!("Game over: a draw at {}.", scores.iter().max().unwrap_or(&0)),
    }
}
