//! The squares of a board, and their names.

use std::fmt::{self, Display};

/// A square, counted from 0 at the top left. It displays as players name it, such as `H8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

/// Which way a word runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
}

/// A to Z, then AA and on.
pub fn column_name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{}{letter}", column_name(number / 26 - 1)) }
}

impl Square {
    /// Writes where a play starts: `8D` across, `D8` down.
    pub(crate) fn write_start(self, direction: Direction, f: &mut fmt::Formatter) -> fmt::Result {
        match direction {
            Direction::Across => {
                write!(f, "{}{}", self.row.saturating_add(1), column_name(self.column))
            }
            Direction::Down => self.fmt(f),
        }
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column), self.row.saturating_add(1))
    }
}
