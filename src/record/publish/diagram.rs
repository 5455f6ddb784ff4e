//! A position as SVG, which needs no style sheet.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;
use maud::{Markup, html};

use crate::common::{Cell, Face, View, column_name};
use crate::games::Position;
use crate::record::game::Game;

/// The side of a square, and the room for the coordinates.
const SIDE: usize = 30;
const MARGIN: usize = 20;
/// A square's mark is largest if the reply covers it in this share of worlds.
const HOTTEST: f64 = 0.35;
const TILE: &str = "#f3dcab";
const INK: &str = "#1d1d1d";
const BLANK_INK: &str = "#b3261e";

fn colour(cell: &Cell) -> &'static str {
    match (cell.owner.map(|seat| seat.index()), cell.premium) {
        (Some(0), _) if cell.defended => "#4fa3e0",
        (Some(0), _) => "#a9d5f5",
        (Some(_), _) if cell.defended => "#f07b72",
        (Some(_), _) => "#f8bdb8",
        _ if cell.tile.is_some() && cell.fresh => "#ffc933",
        _ if cell.tile.is_some() => TILE,
        (_, Some((_, 2))) => "#f5c2c7",
        (_, Some((_, 3..))) => "#ea8c84",
        (_, Some((2, _))) => "#c3e0f5",
        (_, Some(_)) => "#86b6ea",
        (_, None) => "#eceeea",
    }
}

/// Where a text is, and what it says.
type Text = (usize, usize, String);

/// Squares and texts by how they look, so that each look takes one element.
#[derive(Default)]
struct Drawing {
    squares: BTreeMap<&'static str, String>,
    /// By size and colour.
    texts: BTreeMap<(usize, &'static str), Vec<Text>>,
}

impl Drawing {
    fn square(&mut self, (x, y): (usize, usize), colour: &'static str) {
        let _ = write!(self.squares.entry(colour).or_default(), "M{x} {y}h{0}v{0}h-{0}z", SIDE - 1);
    }

    fn text(&mut self, (x, y): (usize, usize), look: (usize, &'static str), text: impl ToString) {
        self.texts.entry(look).or_default().push((x, y, text.to_string()));
    }

    fn tile(&mut self, (x, y): (usize, usize), face: &Face, has_value: bool) {
        let size = if face.letters().chars().count() > 1 { 13 } else { 19 };
        self.text(
            (x + 14, y + 21),
            (size, if face.blank { BLANK_INK } else { INK }),
            face.letters(),
        );
        if has_value && !face.blank {
            self.text((x + 24, y + 27), (8, INK), face.value);
        }
    }

    fn render(&self) -> Markup {
        let lettering = |texts: &[Text]| {
            // One element can place many single characters, unless they run from right to left.
            let (single, whole): (Vec<_>, Vec<_>) =
                texts.iter().partition(|text| text.2.chars().count() == 1 && *text.2 < *"\u{590}");
            let list = |of: fn(&Text) -> String, gap| single.iter().map(|text| of(text)).join(gap);
            html! {
                @if !single.is_empty() {
                    text x=(list(|text| text.0.to_string(), " ")) y=(list(|text| text.1.to_string(), " ")) { (list(|text| text.2.clone(), "")) }
                }
                @for (x, y, text) in whole { text x=(x) y=(y) { (text) } }
            }
        };
        html! {
            @for (colour, squares) in &self.squares { path fill=(colour) d=(squares) {} }
            @for ((size, colour), texts) in &self.texts { g font-size=(size) fill=(colour) { (lettering(texts)) } }
        }
    }
}

/// The board, with a `rack` below it. `heat` marks the squares where a reply goes, and may have no rows.
pub fn diagram(view: &View, rack: &[Face], heat: &[Vec<f64>]) -> Markup {
    let (rows, columns) = (view.board.len(), view.board.first().map_or(0, Vec::len));
    let corner = |row: usize, column: usize| (MARGIN + SIDE * column, MARGIN + SIDE * row);
    let (mut drawing, label) = (Drawing::default(), (11, "#555"));
    for (row, cells) in view.board.iter().enumerate() {
        drawing.text((MARGIN / 2, corner(row, 0).1 + 19), label, row + 1);
        for (column, cell) in cells.iter().enumerate() {
            let (x, y) = corner(row, column);
            drawing.square((x, y), colour(cell));
            match (&cell.tile, cell.premium) {
                (Some(face), _) => drawing.tile((x, y), face, view.rack_size > 0),
                // The commonest premiums are told by their colours alone.
                (_, Some((letter, word))) if letter.max(word) > 3 || letter.min(word) > 1 => {
                    let factors =
                        [(letter, 'L'), (word, 'W')].into_iter().filter(|factor| factor.0 > 1);
                    let name: String =
                        factors.map(|(factor, kind)| format!("{factor}{kind}")).collect();
                    drawing.text((x + 15, y + 19), (10, INK), name)
                }
                _ => {}
            }
        }
    }
    (0..columns).for_each(|column| {
        drawing.text((corner(0, column).0 + 15, 14), label, column_name(column))
    });
    let (width, top) = corner(rows, columns.max(rack.len()).max(1));
    for (nth, face) in rack.iter().enumerate() {
        let at = ((width + MARGIN - SIDE * rack.len()) / 2 + SIDE * nth, top + 8);
        drawing.square(at, TILE);
        drawing.tile(at, face, true);
    }
    let (width, height) = (width + 4, top + if rack.is_empty() { 4 } else { SIDE + 14 });
    let spots = heat.iter().enumerate().flat_map(|(row, shares)| {
        let hot = shares.iter().enumerate().filter(|(_, share)| **share >= 0.02);
        hot.map(move |(column, share)| (corner(row, column), *share))
    });
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox=(format!("0 0 {width} {height}")) role="img" aria-label="The board"
            font-family="system-ui,sans-serif" font-weight="600" text-anchor="middle" {
            rect width=(width) height=(height) rx="6" fill="#fff" {}
            (drawing.render())
            @for ((x, y), share) in spots {
                circle cx=(x + 15) cy=(y + 15) r=(format!("{:.1}", 13.0 * (share / HOTTEST).min(1.0).sqrt())) fill="#d00" opacity=".75" {
                    title { (format!("{:.0}%", 100.0 * share)) }
                }
            }
        }
    }
}

/// With the one rack that the view is from.
fn file_of(view: &View, position: &Position) -> String {
    let mut racks = position.round().map(|seat| &view.racks[seat.index()][..]);
    diagram(view, racks.find(|rack| !rack.is_empty()).unwrap_or_default(), &[]).into_string() + "\n"
}

impl Position {
    /// The board and the mover's rack, as an SVG file.
    pub fn to_svg(&self) -> String {
        let mut view = self.view();
        self.round().skip(1).for_each(|seat| view.racks[seat.index()].clear());
        file_of(&view, self)
    }
}

impl Game {
    /// The position in view as an SVG file, with the last move marked. It never shows a computer's rack.
    pub fn to_svg(&self) -> String {
        let mut view = self.view();
        let is_hidden = |&seat: &_| {
            self.is_computer(seat)
                || !self.is_computer(self.position().mover()) && seat != self.position().mover()
        };
        self.position().seats().filter(is_hidden).for_each(|seat| view.racks[seat.index()].clear());
        file_of(&view, self.position())
    }
}
