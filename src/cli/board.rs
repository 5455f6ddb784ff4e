//! A board as text.

use console::{Alignment, Color, Style, measure_text_width, pad_str, style};

use super::draw::wrapped;
use crate::common::{Cell, Face, Family, Seat, View, column_name};
use crate::games::Position;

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

/// The tiles that the mover cannot see, after an empty line. Letterpress has none.
pub fn unseen(view: &View) -> Vec<String> {
    if view.family == Family::Letterpress {
        return Vec::new();
    }
    let total: usize = view.unseen.iter().map(|(_, count)| count).sum();
    let tiles = view.unseen.iter().filter(|(_, count)| *count > 0);
    let tiles = wrapped(tiles.map(|(face, count)| face.label.repeat(*count)), 30);
    [vec![String::new(), format!("{total} unseen, {} in the bag", view.bag)], tiles].concat()
}

/// The lines of the board, with those of a panel on its right.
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

/// A position that is set as a question, with nothing of the game around it.
pub fn problem(position: &Position) -> String {
    let (view, mover, scores) = (position.view(), position.mover(), position.scores());
    let others = position.seats().filter(|&seat| seat != mover);
    let others = others.map(|seat| format!(" to {}", scores[seat.index()]));
    let marks = match view.family {
        Family::Letterpress => format!("You are {}", ["( )", "[ ]"][mover.index()]),
        _ => format!("Your rack: {}", style(position.rack(mover)).bold()),
    };
    let score = format!("Score: {}{}", scores[mover.index()], others.collect::<String>());
    beside(&view, &[vec![marks, score], unseen(&view)].concat()).join("\n")
}
