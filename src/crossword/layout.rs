//! The shape of a board and its premiums, and their text in a rules file, a CGP or a record.

use std::fmt::{self, Display, Write};

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::square::{MAX_SIZE, Square};
use crate::error::{counted, quoted};
use crate::random::Rng;

/// The most that one square multiplies by.
pub const MOST_FACTOR: u8 = 99;
/// The marks of the factors from 1 on, for a letter and for a word.
const MARKS: [&str; 2] = [".dtq", ".DTQ"];

/// Why some text is no layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error("layout has {}, but a board has 2 to {MAX_SIZE}", counted(*count, side))]
    Size { count: usize, side: &'static str },
    #[error("row {row} of layout has {}, but needs {columns}", counted(*squares, "square"))]
    RowLength { row: usize, squares: usize, columns: usize },
    #[error(
        "row {row} of layout has {mark:?}, not one of . d t q D T Q, or a premium such as [5W]"
    )]
    Mark { row: usize, mark: char },
    #[error(
        "row {row} of layout has {}, not a premium such as [5L] or [2L3W], from 1 to {MOST_FACTOR}",
        quoted(text)
    )]
    Premium { row: usize, text: String },
}

/// What a square multiplies a new tile, and its words, by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Premium {
    pub letter: u8,
    pub word: u8,
}

impl Premium {
    pub const NONE: Self = Self { letter: 1, word: 1 };

    pub fn new(letter: u8, word: u8) -> Option<Self> {
        let is_factor = |factor| (1..=MOST_FACTOR).contains(&factor);
        (is_factor(letter) && is_factor(word)).then_some(Self { letter, word })
    }

    /// Reads `5L`, `3W` or `2L3W`, in either case.
    pub fn read(text: &str) -> Option<Self> {
        let (letter, rest) = text.split_once(['L', 'l']).unwrap_or(("1", text));
        let word = match rest {
            "" if !text.is_empty() => "1",
            _ => rest.strip_suffix(['W', 'w'])?,
        };
        Self::new(letter.parse().ok()?, word.parse().ok()?)
    }

    fn of_mark(mark: char) -> Option<Self> {
        let [letter, word] = MARKS.map(|marks| marks.find(mark).map(|at| at as u8 + 1));
        letter.or(word).map(|_| Self { letter: letter.unwrap_or(1), word: word.unwrap_or(1) })
    }

    fn mark(self) -> Option<char> {
        MARKS.iter().flat_map(|marks| marks.chars()).find(|&mark| Self::of_mark(mark) == Some(self))
    }
}

/// Its mark, or else its factors in brackets.
impl Display for Premium {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.mark(), self.letter, self.word) {
            (Some(mark), ..) => f.write_char(mark),
            (None, letter, 1) => write!(f, "[{letter}L]"),
            (None, 1, word) => write!(f, "[{word}W]"),
            (None, letter, word) => write!(f, "[{letter}L{word}W]"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.rows().join("/"))]
pub struct Layout {
    rows: usize,
    columns: usize,
    /// Row by row, for a square of the longer side, so that every lane can be read to one length.
    premiums: Vec<Premium>,
    stride: usize,
}

impl Layout {
    /// A board with no premium.
    pub fn plain(rows: usize, columns: usize) -> Result<Self, LayoutError> {
        for (count, side) in [(rows, "row"), (columns, "column")] {
            if !(2..=MAX_SIZE).contains(&count) {
                return Err(LayoutError::Size { count, side });
            }
        }
        let stride = rows.max(columns);
        Ok(Self { rows, columns, premiums: vec![Premium::NONE; stride * stride], stride })
    }

    /// A square board, given row by row.
    pub fn square(premiums: Vec<Premium>) -> Self {
        let size = premiums.len().isqrt();
        invariant!(size * size == premiums.len() && size <= MAX_SIZE);
        Self { rows: size, columns: size, premiums, stride: size }
    }

    pub fn of_rows(rows: &[impl AsRef<str>]) -> Result<Self, LayoutError> {
        Self::plain(rows.len(), 2)?;
        let read = |(number, row): (usize, &_)| read_row(number, AsRef::as_ref(row));
        let rows: Vec<Vec<Premium>> = (1..).zip(rows).map(read).collect::<Result<_, _>>()?;
        // The row that differs from most of the others is the one with the slip.
        let alike = |length: &usize| rows.iter().filter(|row| row.len() == *length).count();
        let columns = rows.iter().map(Vec::len).rev().max_by_key(alike).unwrap_or(0);
        let mut layout = Self::plain(rows.len(), columns)?;
        for (row, premiums) in rows.iter().enumerate() {
            if premiums.len() != columns {
                return Err(LayoutError::RowLength {
                    row: row + 1,
                    squares: premiums.len(),
                    columns,
                });
            }
            layout.premiums[row * layout.stride..][..columns].copy_from_slice(premiums);
        }
        Ok(layout)
    }

    /// Reads rows with `/` or white space between them, or `ROWSxCOLUMNS` for a plain board.
    pub fn parse(text: &str) -> Result<Self, LayoutError> {
        let sides = text.trim().split_once(['x', 'X', '×']);
        match sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok())) {
            Some((rows, columns)) => Self::plain(rows, columns),
            None => {
                Self::of_rows(&text.split('/').flat_map(str::split_whitespace).collect::<Vec<_>>())
            }
        }
    }

    /// How many rows and columns it has.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn longer_side(&self) -> usize {
        self.stride
    }

    pub fn contains(&self, square: Square) -> bool {
        square.row < self.rows && square.column < self.columns
    }

    #[inline]
    pub fn premium(&self, square: Square) -> Premium {
        self.premiums[square.row * self.stride + square.column]
    }

    pub fn set(&mut self, square: Square, premium: Premium) {
        invariant!(self.contains(square));
        self.premiums[square.row * self.stride + square.column] = premium;
    }

    /// The same premiums in random places.
    pub fn shuffled(&self, rng: &mut Rng) -> Self {
        let squares = (0..self.rows)
            .flat_map(|row| (0..self.columns).map(move |column| Square { row, column }));
        let mut premiums: Vec<Premium> =
            squares.clone().map(|square| self.premium(square)).collect();
        premiums.shuffle(rng);
        let mut layout = self.clone();
        squares.zip(premiums).for_each(|(square, premium)| layout.set(square, premium));
        layout
    }

    /// Whether the rows have the same premiums as the columns.
    pub fn is_symmetric(&self) -> bool {
        let at = |row, column| self.premium(Square { row, column });
        self.rows == self.columns
            && (0..self.rows).all(|row| (0..row).all(|column| at(row, column) == at(column, row)))
    }

    /// Each row, with a mark for each square.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let write = |row: &[Premium]| row[..self.columns].iter().map(Premium::to_string).collect();
        self.premiums.chunks(self.stride).take(self.rows).map(write)
    }
}

/// A number stands for so many plain squares, as it does for empty ones in a CGP.
fn read_row(row: usize, mut text: &str) -> Result<Vec<Premium>, LayoutError> {
    let mut premiums = Vec::new();
    while let Some(mark) = text.chars().next() {
        let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let (premium, count, length) = match mark {
            '1'..='9' => (Premium::NONE, text[..digits].parse().unwrap_or(usize::MAX), digits),
            '[' => {
                let whole = text.split_inclusive(']').next().unwrap_or(text);
                let premium = whole[1..].strip_suffix(']').and_then(Premium::read);
                (
                    premium.ok_or_else(|| LayoutError::Premium { row, text: whole.into() })?,
                    1,
                    whole.len(),
                )
            }
            _ => (Premium::of_mark(mark).ok_or(LayoutError::Mark { row, mark })?, 1, 1),
        };
        let columns = premiums.len().saturating_add(count);
        if columns > 2 * MAX_SIZE {
            return Err(LayoutError::Size { count: columns, side: "column" });
        }
        premiums.resize(columns, premium);
        text = &text[length..];
    }
    Ok(premiums)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_square_reads_back() {
        let layout = Layout::parse("T2[5l]/ d[2L3W]Q. \n [12W]3").unwrap();
        assert_eq!(layout.to_string(), "T..[5L]/d[2L3W]Q./[12W]...");
        assert_eq!(Layout::parse(&layout.to_string()).as_ref(), Ok(&layout));
        assert_eq!(layout.premium(Square { row: 1, column: 1 }), Premium { letter: 2, word: 3 });
        assert_eq!(Layout::parse("2x3").unwrap().to_string(), ".../...");
    }

    #[test]
    fn a_faulty_layout_is_refused_with_its_row() {
        for (text, problem) in [
            ("../.../...", "row 1 of layout has 2 squares, but needs 3"),
            ("../.[0W]", "row 2 of layout has \"[0W]\""),
            ("../.[5", "row 2 of layout has \"[5\""),
            ("../.[]", "row 2 of layout has \"[]\""),
            ("../é.", "row 2 of layout has 'é'"),
            ("../99999999999999999999999", "columns, but a board has 2 to 31"),
            ("...", "layout has 1 row"),
            ("3x32", "layout has 32 columns"),
        ] {
            let error = Layout::parse(text).unwrap_err().to_string();
            assert!(error.contains(problem), "{error}");
        }
    }
}
