//! From what a picture shows to a position.

use super::grid::neighbours;
use super::letterpress::SIDE;
use super::{Scan, apps, premiums};
use crate::common::{Cell, Face, Family, Seat, Square, View, split_labels};
use crate::crossword::{
    Variant,
    cgp::{self, Cgp},
};
use crate::error::Error;
use crate::games::{Header, rules_with};

impl Scan {
    /// The rack with any tiles that are laid back on it.
    pub(super) fn whole_rack(&self) -> String {
        self.rack.clone().unwrap_or_default() + &self.laid
    }

    /// The rows of a random board. No play can use a premium that is under a tile.
    fn own_layout(&self) -> Option<String> {
        self.layout.as_ref().map(|rows| rows.join("/").replace('x', "."))
    }

    /// The position without opcodes. A missing rack is unknown, and missing scores are level.
    fn fields(&self) -> String {
        if let Some(owners) = &self.owners {
            let rows: Vec<_> =
                owners.as_bytes().chunks(SIDE).map(String::from_utf8_lossy).collect();
            return format!("{} {} 1 0 -", self.board.join("/"), rows.join("/"));
        }
        let rows = Vec::from_iter(self.board.iter().map(|row| Vec::from_iter(split_labels(row))));
        let label = |at: Square| rows[at.row].get(at.column).filter(|&&label| label != ".");
        let board = cgp::write_board((rows.len(), rows.first().map_or(0, Vec::len)), label);
        let [own, other] = self.scores.unwrap_or_default();
        format!("{board} {}/ {own}/{other} 0", self.whole_rack())
    }

    /// The start of a game that goes on from the picture.
    pub(crate) fn header(&self) -> Header {
        Header {
            game: self.game.into(),
            tiles: self.tiles.clone(),
            layout: self.own_layout(),
            start: Some(self.fields()),
            ..Header::default()
        }
    }

    /// The board as it was read, whether or not the rules allow it. Doubtful squares are `fresh`.
    pub(crate) fn view(&self) -> View {
        let own = self.layout.as_ref().map(|rows| rows.concat().into_bytes());
        let layout = own.unwrap_or_else(|| apps::layout(self.game));
        let owner = |at: usize| "12".find(*self.owners.as_ref()?.as_bytes().get(at)? as char);
        let cell = |square: Square, text: &str| {
            let at = square.row * self.board.len() + square.column;
            Cell {
                tile: (text != ".").then(|| Face { label: text.into(), ..Face::default() }),
                premium: layout.get(at).copied().and_then(premiums::factors),
                owner: owner(at).map(|seat| [Seat::FIRST, Seat::SECOND][seat]),
                defended: owner(at).is_some()
                    && neighbours(at, SIDE).all(|it| owner(it) == owner(at)),
                fresh: self.doubtful.contains(&square.to_string()),
            }
        };
        let row = |(row, text): (usize, &String)| {
            split_labels(text)
                .enumerate()
                .map(|(column, text)| cell(Square { row, column }, text))
                .collect()
        };
        let board = self.board.iter().enumerate().map(row).collect();
        View { family: Family::of(self.game), game: self.game.into(), board, ..View::default() }
    }

    /// The remarks, after one that names the doubtful squares.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let doubt = format!("check {}, where the picture was not clear", self.doubtful.join(", "));
        (!self.doubtful.is_empty()).then_some(doubt).into_iter().chain(self.remarks.iter().cloned())
    }

    /// The position with the opcodes that choose its game.
    pub(crate) fn text(&self) -> String {
        let opcodes = [
            ("game", Some(self.game.into())),
            ("ld", self.tiles.clone()),
            ("layout", self.own_layout()),
        ];
        let written =
            opcodes.into_iter().filter_map(|(name, it)| Some(format!(" {name} {};", it?)));
        self.fields() + &written.collect::<String>()
    }

    /// The text, unless a rack or a score is missing. It is refused if the rules forbid it.
    pub(super) fn whole_text(&self, tiles: Option<&Variant>) -> Result<Option<String>, Error> {
        let Some(game) = Variant::shipped_as(self.game) else { return Ok(Some(self.fields())) };
        Cgp::split(&self.fields())?.position(&rules_with(&game, tiles)?)?;
        Ok((self.rack.is_some() && self.scores.is_some()).then(|| self.text()))
    }
}
