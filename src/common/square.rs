//! The squares of a board, and their names.

use std::fmt::{self, Display};

/// A square, counted from 0 at the top left. It displays as players name it, such as `H8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    fmt::from_fn(|f| write_column(number, f)).to_string()
}

fn write_column(number: usize, out: &mut impl fmt::Write) -> fmt::Result {
    if number >= 26 {
        write_column(number / 26 - 1, out)?;
    }
    out.write_char(char::from(b'A' + (number % 26) as u8))
}

impl Square {
    /// Where a play starts: `8D` across, `D8` down.
    pub(crate) fn start(self, direction: Direction) -> String {
        fmt::from_fn(|f| self.write_start(direction, f)).to_string()
    }

    /// The same, without making a string.
    pub(crate) fn write_start(
        self,
        direction: Direction,
        out: &mut impl fmt::Write,
    ) -> fmt::Result {
        let row = self.row.saturating_add(1);
        match direction {
            Direction::Across => write!(out, "{row}").and_then(|()| write_column(self.column, out)),
            Direction::Down => write_column(self.column, out).and_then(|()| write!(out, "{row}")),
        }
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_start(Direction::Down, f)
    }
}
