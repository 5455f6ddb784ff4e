//! A board as text.

use console::{Alignment, Color, Style, measure_text_width, pad_str, style};
use itertools::Itertools;

use super::draw::wrapped;
use crate::common::{Cell, Face, Family, Seat, View, column_name};
use crate::games::Position;

/// Three characters wide. Each kind of square also differs without colour.
fn cell(cell: &Cell, family: Family) -> String {
    let on = |ink, paper| Style::new().fg(Color::Color256(ink)).bg(Color::Color256(paper));
    let letters = cell.tile.as_ref().map_or("", Face::letters);
    let is_new = cell.fresh && cell.tile.is_some();
    let (text, colours) = match (cell.owner.map(Seat::index), cell.premium) {
        (Some(0), _) if cell.defended => (format!("({letters})"), on(231, 26)),
        (Some(0), _) => (format!("({})", letters.to_lowercase()), on(16, 153)),
        (Some(_), _) if cell.defended => (format!("[{letters}]"), on(231, 160)),
        (Some(_), _) => (format!("[{}]", letters.to_lowercase()), on(16, 217)),
        _ if family == Family::Letterpress => (letters.into(), on(16, 254)),
        _ if is_new && console::colors_enabled() => (letters.into(), on(16, 220).bold()),
        _ if is_new => (format!("<{letters}>"), Style::new()),
        _ if cell.tile.is_some() => (letters.into(), on(16, 223).bold()),
        (_, Some((letter @ 2.., word @ 2..))) => (format!("{letter}×{word}"), on(224, 167)),
        (_, Some((_, 2))) => ("2W".into(), on(95, 217)),
        (_, Some((_, word @ 3..))) => (format!("{word}W"), on(224, 167)),
        (_, Some((2, _))) => ("2L".into(), on(24, 153)),
        (_, Some((letter, _))) => (format!("{letter}L"), on(153, 32)),
        (_, None) => ("·".into(), on(247, 254)),
    };
    colours.apply_to(pad_str(&text, 3, Alignment::Center, Some(""))).to_string()
}

fn grid(view: &View) -> Vec<String> {
    let columns = (0..view.board.first().map_or(0, Vec::len))
        .map(|column| format!("{:^3}", column_name(column)));
    let row = |(number, row): (usize, &Vec<Cell>)| {
        format!("{number:>2} {}", row.iter().map(|square| cell(square, view.family)).join(""))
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
    let line = |(left, right): (String, String)| {
        format!("{}{right}", pad_str(&left, width, Alignment::Left, None)).trim_end().to_owned()
    };
    grid.into_iter().zip_longest(panel.to_vec()).map(|both| line(both.or_default())).collect()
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
