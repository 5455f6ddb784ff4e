//! A position laid out for a client that draws it, and knows no rules.

use serde::Serialize;

use super::{Family, Seat};

/// A position, laid out for drawing.
///
/// ```
/// let mut position = cazique::Engine::new().start_position()?;
/// position.play("8G QUIZ")?;
/// let view = position.view();
/// let row: String = view.board[7].iter().flat_map(|cell| &cell.tile).map(|tile| tile.letters()).collect();
/// assert_eq!((row.as_str(), view.bag), ("QUIZ", 82));
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct View {
    /// The kind of board.
    pub family: Family,
    /// The name of the game.
    pub game: String,
    /// The squares, row by row from the top. Backwords has none.
    pub board: Vec<Vec<Cell>>,
    /// By seat, the tiles that each player is known to hold. Backwords has an empty second list.
    pub racks: Vec<Vec<Face>>,
    /// By seat, how many tiles each player holds, known or not.
    pub held: Vec<usize>,
    /// How many tiles a full rack has.
    pub rack_size: usize,
    /// How many tiles are in the bag.
    pub bag: usize,
    /// Every kind of tile, with how many of it are neither on the board nor on the mover's rack.
    pub unseen: Vec<(Face, usize)>,
    /// Those of them that the mover threw back, and that nobody can have drawn since.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Face>>"))]
    pub in_bag: Vec<Face>,
    /// In a game that ends on last turns, how many are left once the bag is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns_left: Option<usize>,
    /// Whether the bag allows an exchange.
    pub may_exchange: bool,
}

/// What is printed on a tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Face {
    /// As a move or a rack writes it: `A`, `[CH]`, `?`, or in lowercase for a played blank.
    pub label: String,
    /// Its points.
    pub value: i32,
    /// Whether it is a blank.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub blank: bool,
}

impl Face {
    /// The label without brackets.
    pub fn letters(&self) -> &str {
        self.label.trim_matches(['[', ']'])
    }
}

/// One square of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Cell {
    /// The tile on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<Face>,
    /// What the square multiplies a letter by, and a word, unless both are 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub premium: Option<(u8, u8)>,
    /// In Letterpress, whose it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Seat>,
    /// In Letterpress, whether its owner has all its neighbours too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub defended: bool,
    /// In the view of a game, whether the last move changed it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub fresh: bool,
}

impl View {
    /// Shows it to a player who holds `rack` and is not on turn, without the mover's tiles.
    pub(crate) fn turn_to(&mut self, seat: Seat, rack: Vec<Face>, mover: Seat) {
        let hidden = std::mem::take(&mut self.racks[mover.index()]);
        for (face, count) in &mut self.unseen {
            let copies = |faces: &[Face]| faces.iter().filter(|&other| other == face).count();
            *count = (*count + copies(&hidden)).saturating_sub(copies(&rack));
        }
        self.racks[seat.index()] = rack;
        self.in_bag.clear();
    }

    /// Marks the squares that have changed since an earlier position.
    pub(crate) fn mark_changes(&mut self, earlier: &Self) {
        for (cell, old) in self.board.iter_mut().flatten().zip(earlier.board.iter().flatten()) {
            cell.fresh = (&cell.tile, cell.owner) != (&old.tile, old.owner);
        }
    }
}
