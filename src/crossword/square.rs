//! Squares, and the rows and columns that plays lie in.

use crate::common::Direction;
pub use crate::common::{Square, column_name};

/// The most squares along a side. A lane's squares then fit 32 bits, with one to spare.
pub const MAX_SIZE: usize = 31;

/// A row or a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane(pub(super) u8);

impl Lane {
    const DOWN: u8 = 32;

    pub const fn row(number: usize) -> Self {
        Self(number as u8)
    }

    pub const fn column(number: usize) -> Self {
        Self(number as u8 | Self::DOWN)
    }

    /// The rows, then the columns.
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size).map(Self::row).chain((0..size).map(Self::column))
    }

    pub const fn is_down(self) -> bool {
        self.0 & Self::DOWN != 0
    }

    /// Which row or column it is.
    pub const fn number(self) -> usize {
        (self.0 % Self::DOWN) as usize
    }

    /// A different number below 64 for each lane.
    pub const fn id(self) -> usize {
        self.0 as usize % 64
    }

    /// Its place in a set of lanes.
    pub const fn bit(self) -> u64 {
        1 << self.id()
    }

    pub const fn of_id(id: usize) -> Self {
        Self(id as u8)
    }

    /// The lane that crosses this one at a place.
    pub const fn crossing(self, place: usize) -> Self {
        Self(place as u8 | !self.0 & Self::DOWN)
    }

    pub const fn square(self, place: usize) -> Square {
        if self.is_down() {
            Square { row: place, column: self.number() }
        } else {
            Square { row: self.number(), column: place }
        }
    }

    pub const fn direction(self) -> Direction {
        if self.is_down() { Direction::Down } else { Direction::Across }
    }

    /// The lane that runs through a square in a direction, and the square's place in it.
    pub const fn through(Square { row, column }: Square, direction: Direction) -> (Self, usize) {
        match direction {
            Direction::Across => (Self::row(row), column),
            Direction::Down => (Self::column(column), row),
        }
    }

    /// How a play that starts at this place is written: `8D` across, `D8` down.
    pub fn coordinates(self, place: usize) -> String {
        self.square(place).start(self.direction())
    }

    /// Undoes `coordinates`, in either case.
    pub fn read_coordinates(text: &str, size: usize) -> Option<(Self, usize)> {
        let is_down = !text.starts_with(|c: char| c.is_ascii_digit());
        let (first, second) = text.split_at(text.find(|c: char| c.is_ascii_digit() == is_down)?);
        let (row, column) = if is_down { (second, first) } else { (first, second) };
        let row = row.parse::<usize>().ok()?.checked_sub(1).filter(|&row| row < size)?;
        let column = (0..size).find(|&number| column_name(number).eq_ignore_ascii_case(column))?;
        Some(if is_down { (Self::column(column), row) } else { (Self::row(row), column) })
    }
}
