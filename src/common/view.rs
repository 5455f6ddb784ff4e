//! A position laid out for a client that draws it, and knows no rules.

use serde::Serialize;

use crate::games::Family;

#[derive(Clone, Debug, Default, Serialize)]
pub struct View {
    pub family: Family,
    pub game: String,
    /// Row by row.
    pub board: Vec<Vec<Cell>>,
    /// By seat: the tiles that each player is known to hold, and how many they hold.
    pub racks: [Vec<Face>; 2],
    pub held: [usize; 2],
    pub rack_size: usize,
    pub bag: usize,
    /// Every kind of tile, with how many of it are neither on the board nor on the mover's rack.
    pub unseen: Vec<(Face, usize)>,
    pub may_exchange: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Face {
    /// As a move or a rack writes it: `A`, `[CH]`, `?`, or in lowercase for a played blank.
    pub label: String,
    pub value: i32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blank: bool,
}

impl Face {
    /// As it is printed on the tile.
    pub fn letters(&self) -> &str {
        self.label.trim_matches(['[', ']'])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<Face>,
    /// What the square multiplies a letter by, and a word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub premium: Option<(u8, u8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub defended: bool,
    /// Whether the last move changed it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fresh: bool,
}

impl View {
    /// Shows it from the other side, to the player who holds `rack` while `mover` is on turn.
    pub fn turn_around(&mut self, mover: usize, rack: &[Face]) {
        let hidden = std::mem::take(&mut self.racks[mover]);
        for (face, count) in &mut self.unseen {
            let copies = |faces: &[Face]| faces.iter().filter(|&other| other == face).count();
            *count = (*count + copies(&hidden)).saturating_sub(copies(rack));
        }
        self.racks[1 - mover] = rack.into();
    }

    /// Marks the squares that have changed since an earlier position.
    pub fn mark_changes(&mut self, earlier: &Self) {
        for (cell, old) in self.board.iter_mut().flatten().zip(earlier.board.iter().flatten()) {
            cell.fresh = (&cell.tile, cell.owner) != (&old.tile, old.owner);
        }
    }
}

/// The tiles of a rack, as one word.
pub fn write(faces: &[Face]) -> String {
    faces.iter().map(|face| face.label.as_str()).collect()
}
